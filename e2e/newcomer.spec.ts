import { expect, expectAccessible, test as shared, withProduct } from "./support/fixtures";
import { expectStatus } from "./support/launch-form";

// A dashboard of its own, on which no other file has launched anything.
const test = shared.extend({ product: [withProduct, { scope: "worker", timeout: 120_000 }] });

test("on a new database, empty lists say what to do, the example opens once, and a double click runs the paper's design once", async ({
  page,
  product,
}) => {
  for (const [path, words, status] of [
    ["/batches", "No batches yet", 200],
    ["/debates", "No debates yet", 200],
    ["/batches/nothing", "Nothing is here", 404],
    ["/debates/%00'", "Nothing is here", 404],
    ["/profiles/nobody", "Nothing is here", 404],
  ] as const) {
    expect((await page.goto(path)).status()).toBe(status);
    await expect(page.getByText(words)).toBeVisible();
    if (path.startsWith("/batches")) await expectAccessible(page);
  }

  await page.goto("/batches/new");
  await expect(page.getByRole("button", { name: "Preset: Recommended" })).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByLabel("No-debate control")).toBeChecked();

  await page.goto("/");
  await expect(page.getByText("Granite 3.3 2B, a small language model")).toBeVisible();
  await expect(page.locator("blockquote")).toHaveText([/\w{3}.{100}/s, /\w{3}.{100}/s]);
  await expect(page.locator(".recharts-wrapper")).toHaveCount(6);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Read a debate" }).click();
  await expect(page).toHaveURL(/\/debates\/\w+-\d+$/);
  await expect(page.locator("main")).toContainText("granite-3.3-2b-instruct");
  await page.goto("/");
  await page.getByRole("button", { name: "See the results" }).click();
  await expectStatus(page, "Done");
  await page.goto("/batches");
  await expect(page.getByRole("row", { name: /10 of 10/ })).toHaveCount(1);

  await page.goto("/");
  await expect(page.getByRole("heading", { name: "Connect a language model" })).toBeVisible();
  await page.getByRole("button", { name: "Run the paper’s design" }).dblclick();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expectStatus(page, "Done");
  await expect(page.locator("main > header")).toContainText("rule-based, not a language model");
  await page.getByRole("link", { name: "Details" }).click();
  await expect(page.getByText("Aligned (n = 50 cohorts)")).toHaveCount(2);
  await expect(page.locator(".recharts-errorBar").first()).toBeAttached();
  await page.goto("/batches");
  await expect(page.getByRole("row", { name: /The paper's design.*600 of 600/ })).toHaveCount(1);
  expect(product.server.calls).toEqual([]);
});

test("settings show which providers are set and test each, without a key or an address", async ({ page, product }) => {
  await page.goto("/settings");
  const row = (name) => page.getByRole("listitem").filter({ has: page.getByRole("heading", { name }) });
  await expect(row("openai")).toContainText("No key");
  for (const name of ["anthropic", "ollama", "standin"]) {
    await row(name).getByRole("button").click();
    await expect(row(name)).toContainText("It answers, and lists 2 models.");
  }
  expect(await page.content()).not.toMatch(new RegExp(`test-key|${new URL(product.server.url).host}`));
});
