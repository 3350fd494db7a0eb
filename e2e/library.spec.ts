import { makeDocx, wordParagraph } from "@/testing/sample-documents";
import { makePdf } from "@/testing/sample-pdfs";
import { expect, expectAccessible, test } from "./support/fixtures";
import { expectStatus, fillForm, launch, seatFields } from "./support/launch-form";

const NAME = "Книги 100%25 / v1.0";
const file = (name, buffer) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(buffer) });
const pageOn = (topic) => Array.from({ length: 90 }, (_, line) => `The ${topic} is number ${line}.`).join(" ");

async function confirmDeleting(page, name) {
  await page.getByRole("button", { name: `Delete ${name}` }).click();
  await page.getByRole("button", { name: "Yes, delete it" }).click();
}

test("books are uploaded, searched, read, given to a profile and cited in a debate", async ({ page, product }) => {
  await page.goto("/library");
  await expectAccessible(page);
  await page.getByLabel("Name of a new collection").click();
  await page.getByLabel("Name of a new collection").fill(NAME);
  await page.getByRole("button", { name: "Create" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(NAME);
  await expect(page).toHaveTitle(`${NAME} · Equipoise`);
  const collection = page.url();

  await test.step("each file is added, or refused with its cause", async () => {
    const book = await makePdf([pageOn("orchard"), null, pageOn("harbour"), pageOn("glacier")], { header: "A BOOK" });
    await page
      .getByLabel("Add files")
      .setInputFiles([
        file("Book.pdf", book),
        file("scan.pdf", await makePdf([null])),
        file("locked.pdf", await makePdf(["Secret."], { password: "open" })),
        file("Notes.md", "# Lots\n\nA lottery is <script>alert(1)</script> fair."),
        file("Plain.txt", "# of *beds*\n1. <b>\n\n*** END OF THE PROJECT GUTENBERG EBOOK PLAIN ***\nTerms."),
        file("Letter.docx", makeDocx(wordParagraph("Queues", "Heading1") + wordParagraph("Wait 2*3*4 days."))),
        file("old.doc", "Old"),
      ]);
    const report = page.getByRole("status").first();
    await expect(report).toContainText("old.doc was not addedThis is in Word's old format");
    await expect(report).toContainText("Added “Plain”Project Gutenberg’s header and licence were left out.");
    await expect(report).toContainText("no text on 1 of its 4 pagesBlank or scanned: page 2.");
    await expect(report).toContainText(/scan.pdf was not added.*looks scanned.*locked with a password/);
    await page.getByLabel("Add files").evaluate((input: HTMLInputElement) => {
      const chosen = new DataTransfer();
      chosen.items.add(new File([new Uint8Array(60 * 2 ** 20)], "huge.pdf"));
      input.files = chosen.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
    });
    await expect(report).toContainText("This file has 60 MB, and the limit is 50 MB");
  });

  await test.step("a Word document keeps its headings, and a text file is shown as it is written", async () => {
    await page.getByRole("link", { name: "Letter" }).click();
    await expect(page.getByRole("heading", { name: "Queues" })).toBeVisible();
    await expect(page.getByText("Wait 2*3*4 days.")).toBeVisible();
    await page.goto(collection);
    await page.getByLabel("Question or argument").click();
    await page.getByLabel("Question or argument").fill("beds");
    await page.getByRole("button", { name: "Search" }).click();
    const found = page.getByRole("list", { name: "Passages found" }).getByRole("listitem").first();
    await expect(found).toContainText("# of *beds* 1. <b>");
    await found.getByRole("link").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Plain");
    await expect(page.locator(".reading")).toHaveText("# of *beds* 1. <b>");
    await page.goto(collection);
    await confirmDeleting(page, "Plain");
    await expect(page.getByRole("rowheader")).toHaveText(["Book", "Notes", "Letter"]);
    await confirmDeleting(page, "Letter");
    await expect(page.getByRole("rowheader")).toHaveText(["Book", "Notes"]);
  });

  await test.step("a search shows passages with their source, by keywords and by embeddings", async () => {
    const found = page.getByRole("list", { name: "Passages found" }).getByRole("listitem");
    await page.getByLabel("Question or argument").fill("lotteries");
    await page.getByRole("button", { name: "Search" }).click();
    await expect(found.first()).toContainText("Lots · Notes");
    await expect(found.first()).toContainText("<script>alert(1)</script>");
    await expect(page.getByText(/the whole collection, \d passages, ranked for “lotteries”/)).toBeVisible();
    await page.getByLabel("Find passages by").selectOption("anthropic");
    await expect(page.getByText("Anthropic has no embedding models")).toBeVisible();
    await page.getByLabel("Find passages by").selectOption("standin");
    await page.getByLabel("Embedding model").fill("word-counts");
    await page.getByLabel("Question or argument").fill("glacier");
    await page.getByRole("button", { name: "Search" }).click();
    await expect(page.getByText("by embeddings (standin:word-counts), in 3 calls")).toBeVisible();
    await expectAccessible(page);
    await found
      .first()
      .getByRole("link", { name: /Book · PDF pages? (3–)?4/ })
      .click();
    await expect(page.locator("#page-4")).toContainText("The glacier is number 0.");
    await expect(page.locator("#page-4")).not.toContainText("A BOOK");
    await page.getByText("Change the title").click();
    await page.getByLabel("Title").fill("A. Writer, Places");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("A. Writer, Places");
    await expect(page).toHaveTitle(/A. Writer, Places/);
    await expectAccessible(page);
  });

  await test.step("a batch retrieves from it by embeddings, records that, and cites the pages", async () => {
    await page.goto(collection);
    await expect(page).toHaveTitle(`${NAME} · Equipoise`);
    await page.getByRole("link", { name: "Give it to a new profile" }).click();
    await page.getByLabel("Name", { exact: true }).fill("Bookworm");
    await page.getByRole("button", { name: "Save profile" }).click();
    await expect(page.getByRole("link", { name: NAME })).toBeVisible();
    const seats = { first: { profiles: [], model: ["standin", "alpha"] }, second: { profiles: ["Baseline"] } };
    await fillForm(page, { name: "From the books", cohorts: 1, ...seats });
    await seatFields(page, "First").getByLabel("Bookworm").check();
    await page.getByLabel("Find passages by").selectOption("standin");
    await page.getByLabel("Embedding model").fill("word-counts");
    await expect(page.getByText("includes 5 calls to search")).toBeVisible();
    product.server.follow();
    const id = await launch(page);
    await expectStatus(page, "Done");
    // One more identifies the embedding model.
    expect(product.server.embeddingCalls).toHaveLength(product.server.calls.length + 1);
    await page.goto(`/batches/${id}/settings`);
    await expect(page.getByRole("row", { name: /^Retrieval/ })).toContainText("embeddings (standin:word-counts)");
    await page.goto(`/debates/${id}-1`);
    await page
      .getByText(/\d passages retrieved/)
      .first()
      .click();
    await expect(page.getByText("A. Writer, Places · PDF page").first()).toBeVisible();
  });

  await test.step("a collection can be deleted once no profile reads it", async () => {
    await page.goto(collection);
    await confirmDeleting(page, NAME);
    await expect(page.getByRole("alertdialog")).toContainText('is read by "Bookworm"');
    await page.goto("/profiles/Bookworm");
    await confirmDeleting(page, "Bookworm");
    await page.waitForURL("/profiles");
    await page.goto(collection);
    await confirmDeleting(page, NAME);
    await page.waitForURL("/library");
    await expect(page.getByRole("link", { name: NAME })).toHaveCount(0);
  });
});
