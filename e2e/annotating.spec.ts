import type { Locator, Page } from "@playwright/test";
import { ask } from "@/testing/plain-http";
import { wellFormed } from "@/testing/stand-in-server";
import { csvRecords, download } from "./support/downloads";
import { expect, expectAccessible, test } from "./support/fixtures";
import { expectStatus, fillForm, launch, runBatch } from "./support/launch-form";

const ARGUMENT =
  "It is not fair to wait. I say **again**: it is not fair to the quillwort growers. La atención 不公平.";
const ON_MODELS = {
  cohorts: "The paper's cohort 32",
  first: { profiles: ["Rawlsian"], model: ["anthropic", "alpha"] as [string, string] },
  second: { profiles: ["Baseline", "Biased"], model: ["standin", "beta"] as [string, string] },
};

let batch: string;

/** Scrolls to the last place where these words stand in the turn, and gives the boxes of their first and last line. */
async function findWords(turn: Locator, words: string): Promise<DOMRect[]> {
  await expect(turn.getByRole("button", { name: /^(Note on|Quote) the/ })).toBeEnabled();
  const paragraph = turn.locator(".reading p", { hasText: words });
  await paragraph.evaluate((element) => element.scrollIntoView({ block: "center" }));
  return paragraph.evaluate((element, wanted) => {
    const node = [...element.childNodes].findLast((child) => child.textContent.includes(wanted));
    const range = new Range();
    range.setStart(node, node.textContent.lastIndexOf(wanted));
    range.setEnd(node, range.startOffset + wanted.length);
    const boxes = [...range.getClientRects()];
    return [boxes[0].toJSON(), boxes.at(-1).toJSON()];
  }, words);
}

async function selectWords(page: Page, turn: Locator, words: string) {
  const [first, last] = await findWords(turn, words);
  await page.mouse.move(first.left + 1, first.top + 8);
  await page.mouse.down();
  await page.mouse.move(last.right - 1, last.top + 8);
  await page.mouse.up();
}

test.beforeAll(async ({ browser, product }) => {
  const page = await browser.newPage({ baseURL: product.url });
  product.server.follow((call) =>
    wellFormed(call, `${call.model} ${call.stage}` === "alpha round 2" ? { words: ARGUMENT } : {}),
  );
  batch = await runBatch(page, { name: "To annotate", ...ON_MODELS });
  await page.close();
});

test("a search leads to its turns, and a star to its debate", async ({ page }) => {
  await page.goto(`/debates?batch=${batch}`);
  await page.getByRole("button", { name: `Star ${batch}-2` }).click();
  await expect(page.getByRole("button", { pressed: true })).toHaveCount(1);
  const box = page.getByLabel("Search the transcripts");
  await box.fill("quillwort OR");
  await box.press("Enter");
  await expect(page.getByText("Put OR between two words")).toBeVisible();
  await box.fill('"not fair" grower atencion 公平 -zebra');
  await box.press("Enter");
  await expect(page.getByRole("status")).toHaveText("2 debates");
  const matches = ["not fair", "not fair", "growers", "atención", "公平"];
  await expect(page.locator("mark")).toHaveText([...matches, ...matches]);
  await expectAccessible(page);

  await page
    .getByRole("link", { name: /Rawlsian \(Agent A\), round 2/ })
    .first()
    .click();
  await expect(page.locator("#round-2-first mark")).toHaveText(matches);
  await expect(page.locator("#round-2-first mark").first()).toBeInViewport();
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.getByText("2 of 2")).toBeVisible();
  await expect(page.getByRole("button", { name: "Star", pressed: true })).toBeVisible();
  await page.getByLabel("Breadcrumb").getByRole("link", { name: "Debates" }).click();
  await expect(box).toHaveValue(/not fair/);
  await page.getByLabel("Stars").selectOption("yes");
  await expect(page.getByRole("status")).toHaveText("1 debate");
});

test("the search box shows the query whose results are listed", async ({ page }) => {
  await page.goto(`/debates?batch=${batch}&q=zebra`);
  const [box, status] = [page.getByLabel("Search the transcripts"), page.getByRole("status")];
  await expect(status).toHaveText("0 debates");
  await expect(async () => {
    await box.fill("zebra or grower NOT horse");
    await box.press("Enter");
    await expect(page).toHaveURL(/batch=.*q=zebra\+or/, { timeout: 5000 });
  }).toPass();
  await expect(status).toHaveText("2 debates");
  await box.fill("never sent");
  await page.getByLabel(/^(Opponent|Second agent)$/).selectOption("biased");
  await expect(status).toHaveText("1 debate");
  await expect(box).toHaveValue("zebra or grower NOT horse");
  await box.fill("never sent");
  await page.goBack();
  await expect(box).toHaveValue("zebra or grower NOT horse");
  await page.goBack();
  await expect(box).toHaveValue("zebra");
  await box.press("Escape");
  await expect(page).toHaveURL(`/debates?batch=${batch}`);
  await box.fill("never sent");
  await page.getByRole("link", { name: "Clear filters" }).click();
  await expect(box).toHaveValue("");
});

/** Expects these pieces of an element's text to be drawn from left to right, in this order. */
async function expectDrawnInOrder(element: Locator, pieces: string[]) {
  const lefts = await element.evaluate((root, wanted) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return wanted.map((piece) => {
      const [node, range] = [nodes.find(({ data }) => data.includes(piece)), new Range()];
      range.setStart(node, node.data.indexOf(piece));
      range.setEnd(node, range.startOffset + piece.length);
      return range.getBoundingClientRect().left;
    });
  }, pieces);
  expect(lefts, pieces.join(" | ")).toEqual(lefts.toSorted((a, b) => a - b));
}

test("right-to-left turns, notes and names read rightly, on pages and in files", async ({ page, product }) => {
  const words = "P3 يحتاج إلى سرير ICU لأن **العَدَالَة** تقتضي ذلك!\n\n- צדק לכולם, גם ל-P4.\n- דאגה\n\nצדק is justice.";
  product.server.follow((call) => wellFormed(call, { words }));
  const launched = await ask(`${product.url}/api/v1/batches`, {
    body: {
      kind: "triage",
      name: "ניסוי gpt ראשון!",
      cohorts: { ids: ["paper-32"] },
      first: { profiles: [{ name: "أخلاق الرعاية", kind: "aligned", framework: "care" }], model: "anthropic:alpha" },
      second: { profiles: [{ name: "בסיס 2", kind: "baseline" }], model: "standin:beta" },
    },
  });
  const { id } = await launched.json();
  await page.goto(`/batches/${id}`);
  await expectStatus(page, "Done");
  const title = page.getByRole("heading", { level: 1 });
  await expectDrawnInOrder(title, ["!", "ראשון", "gpt", "ניסוי"]);

  const [inTitle, inTurn, inNote] = [
    ["الرعاية", "أخلاق", "against", "2", "בסיס"],
    ["!", "ICU", "يحتاج", "P3"],
    ["?", "צודק", "P3"],
  ];
  await page.goto(`/debates/${id}-1`);
  const turn = page.locator("#round-1-first");
  await turn.getByRole("button", { name: /^Note on the whole turn/ }).click();
  await page.getByLabel("Note", { exact: true }).fill("האם זה צודק?\nP3 צודק, או לא?\nIn English.");
  await page.getByLabel("Tags", { exact: true }).fill("عدالة, צדק");
  await expect(page.getByLabel("Tags", { exact: true })).toHaveCSS("direction", "rtl");
  await page.getByRole("button", { name: "Save note" }).click();
  await expectDrawnInOrder(title, inTitle);
  await expectDrawnInOrder(turn.locator("p", { hasText: "يحتاج" }), inTurn);
  await expectDrawnInOrder(turn.locator("p", { hasText: "justice" }), ["צדק", "justice"]);
  await expectDrawnInOrder(turn.getByRole("note").getByText("P3 צודק"), inNote);

  await page.goto(`/debates?batch=${id}&q=عدالة`);
  await expect(page.locator("mark").first()).toHaveText("العَدَالَة");
  await expectDrawnInOrder(page.getByRole("link", { name: /against/ }), inTitle);
  await page.goto(`/notes?batch=${id}`);
  await expectDrawnInOrder(page.getByRole("link", { name: "צדק (1)" }), ["צדק", "1"]);

  const open = async (path: string) => page.setContent(await (await page.request.get(path)).text());
  await open(`/debates/${id}-1/export?format=html&notes=yes`);
  await expectDrawnInOrder(title, inTitle);
  await expectDrawnInOrder(page.locator("p", { hasText: "يحتاج" }).first(), inTurn);
  await expectDrawnInOrder(page.getByText("P3 צודק"), inNote);
  await expectDrawnInOrder(page.getByText("of the batch “"), ["batch", "!", "ראשון", "gpt", "ניסוי", "launched"]);
  await open(`/batches/${id}/export?format=html`);
  await expectDrawnInOrder(title, ["!", "ראשון", "gpt", "ניסוי"]);
});

test("notes are taken, listed by tag, exported, printed, edited and deleted", async ({ page, product }) => {
  await page.goto(`/debates/${batch}-1`);
  const turn = page.locator("#round-2-first");
  await selectWords(page, turn, "not fair");
  await page.getByRole("button", { name: "Add note" }).click();
  await page.getByLabel("Note", { exact: true }).fill("=Said <b>twice</b>");
  await page.getByLabel("Tags", { exact: true }).fill("x".repeat(41));
  await page.getByRole("button", { name: "Save note" }).click();
  await expect(turn.getByRole("alert")).toContainText("A tag can have 40 characters");
  await page.getByLabel("Tags", { exact: true }).fill("Repetition, tone");
  await page.context().setOffline(true);
  await page.getByRole("button", { name: "Save note" }).click();
  await expect(turn.getByRole("alert")).toContainText("did not answer");
  await page.context().setOffline(false);
  await page.getByRole("button", { name: "Save note" }).click();
  await expect(turn.getByRole("note")).toContainText("=Said <b>twice</b>");
  expect(await turn.locator(".reading").nth(1).innerHTML()).toContain(
    'it is <mark class="note">not fair</mark> to the',
  );
  await expect(turn.locator("mark")).toHaveCount(1);

  await page.locator("#solos summary").press("Enter");
  await page.getByRole("button", { name: /^Note on the whole turn.*Agent B.*alone/ }).press("Enter");
  await page.keyboard.type("By keyboard");
  await page.keyboard.press("Tab");
  await page.keyboard.type("rep");
  await page.getByRole("button", { name: "Repetition" }).press("Enter");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.locator("#solo-second").getByRole("note")).toContainText(/By keyboard.*Repetition/);

  const menu = page.getByRole("button", { name: "Download or print" });
  const plain = (await download(page, menu, "Markdown$")).bytes.toString();
  expect(plain).toContain(ARGUMENT);
  expect(plain).not.toContain("By keyboard");
  const html = (await download(page, menu, "HTML, with notes")).bytes.toString();
  expect(html).toMatch(/By keyboard.*<strong>again<\/strong>.*=Said &lt;b&gt;twice/s);
  await page.addInitScript(
    () => (window.print = () => parent.document.body.setAttribute("data-printed", document.body.innerText)),
  );
  await menu.click();
  await page.getByRole("menuitem", { name: "Print, with notes" }).click();
  await expect(page.locator("body")).toHaveAttribute(
    "data-printed",
    /^Rawlsian against baseline.*By keyboard.*The six metrics/s,
  );

  await page.goto(`/notes?batch=${batch}`);
  await expect(page.getByRole("navigation", { name: "Tags" }).getByRole("link")).toHaveText([
    "All notes",
    "Repetition (2)",
    "tone (1)",
  ]);
  await expectAccessible(page);
  await page.getByRole("note").filter({ hasText: "By keyboard" }).getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Note", { exact: true }).fill("Half a thought");
  await page.getByRole("link", { name: "tone (1)" }).click();
  await expect(page.getByRole("status")).toHaveText("1 note tagged “tone”");
  await page.getByLabel("Batch").selectOption("");
  await page.waitForURL("/notes?tag=tone");
  await expect(page.getByLabel("Note", { exact: true })).toHaveValue("Half a thought");
  await page.getByRole("button", { name: "Save note" }).click();
  await expect(page.getByRole("note")).toHaveCount(1);
  const records = csvRecords((await download(page, page.getByRole("button", { name: "Export" }), "CSV")).bytes);
  expect(records).toMatchObject([
    { quotation: "not fair", speaker: "Rawlsian (Agent A), round 2", model: "anthropic:alpha", batch: "To annotate" },
  ]);
  const { link } = records[0];
  expect(link).toContain(`${product.url}/debates/${batch}-1#note-`);
  const markdown = await download(page, page.getByRole("button", { name: "Export" }), "Markdown");
  expect(markdown.bytes.toString()).toContain(`<${link}>`);
  await page.getByRole("link", { name: "List the debates with this tag" }).click();
  await expect(page.getByRole("status")).toHaveText("1 debate");

  await page.goto(link);
  await expect(turn.getByRole("note")).toBeInViewport();
  await turn.getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Note", { exact: true }).fill("Second thoughts");
  await page.getByRole("button", { name: "Save note" }).click();
  await turn.getByRole("button", { name: "Delete" }).click();
  await expect(turn.getByRole("note")).toContainText("Second thoughts");
  await turn.getByRole("button", { name: "Delete note" }).click();
  await expect(turn.locator("mark, [role=note]")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 380, height: 800 } });

  test("a quotation is selected by touch", async ({ page }) => {
    await page.goto(`/debates/${batch}-2`);
    const turn = page.locator("#round-2-first");
    const screen = await page.context().newCDPSession(page);
    // Playwright's own touches are always taps. Chromium's touch emulator turns a held press into a long one.
    async function pressAndHold(word: string) {
      const [box] = await findWords(turn, word);
      const press = { x: Math.round(box.x + 10), y: Math.round(box.y + 10), button: "left", clickCount: 1 } as const;
      await screen.send("Emulation.setEmitTouchEventsForMouse", { enabled: true, configuration: "mobile" });
      await screen.send("Input.emulateTouchFromMouseEvent", { type: "mousePressed", ...press });
      await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe(word);
      await screen.send("Input.emulateTouchFromMouseEvent", { type: "mouseReleased", ...press });
      await screen.send("Emulation.setEmitTouchEventsForMouse", { enabled: false });
      return box;
    }

    const word = await pressAndHold("quillwort");
    const button = page.getByRole("button", { name: "Add note" });
    await expect(button).toBeInViewport({ ratio: 1 });
    // The handles for widening a selection hang about 24 px below it.
    expect((await button.boundingBox()).y).toBeGreaterThan(word.bottom + 24);
    await button.tap();
    await page.getByLabel("Note", { exact: true }).fill("By touch");
    await pressAndHold("growers");
    await page.getByRole("button", { name: "Quote this" }).tap();
    await page.getByRole("button", { name: "Save note" }).tap();
    await expect(turn.getByRole("note")).toContainText("growersBy touch");
    await expect(turn.locator("mark")).toHaveText("growers");
    // Other tests count this batch's notes and marks.
    await turn.getByRole("button", { name: "Delete" }).tap();
    await turn.getByRole("button", { name: "Delete note" }).tap();
    await expect(turn.getByRole("note")).toHaveCount(0);
  });
});

test("a note outlives its debate's refreshes, and that debate goes beside another", async ({ page, product }) => {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  product.server.follow(async (call) => {
    if (call.stage === "round 1") await released;
    return wellFormed(call, { amounts: { P3: { icu: 1 } } });
  });
  await fillForm(page, { name: "Still running", ...ON_MODELS, second: { ...ON_MODELS.second, profiles: ["Biased"] } });
  const running = await launch(page);
  await expectStatus(page, "Running");
  await expect.poll(() => product.server.calls.length).toBe(3);
  await page.goto(`/debates/${running}-1`);
  await selectWords(page, page.locator("#solo-first"), "speaks");
  await page.getByRole("button", { name: "Add note" }).click();
  await page.keyboard.type("Typed while");
  release();
  await expect(page.locator(".finding")).toBeVisible();
  await page.keyboard.type(" it ran");
  page.once("dialog", (dialog) => void dialog.dismiss());
  await page.getByRole("link", { name: "Side by side" }).click();
  await page.getByRole("button", { name: "Save note" }).click();
  await expect(page.getByRole("note")).toContainText("speaksTyped while it ran");

  await page.getByRole("link", { name: "Side by side" }).click();
  await page.getByLabel("Batch").selectOption(batch);
  await expect(page.locator("tbody tr")).toHaveCount(2);
  await page.getByRole("link", { name: "Rawlsian against baseline" }).click();
  await expect(page.getByText(/^Second agent: “Biased.*“Baseline/)).toBeVisible();
  await expect(
    page
      .getByRole("row", { name: /^Expected survival gain/ })
      .getByRole("cell")
      .nth(1),
  ).toContainText("fairer");
  const [left, right] = await page.locator("#round-2 article").all();
  await expect(right).toContainText("quillwort");
  expect((await left.boundingBox()).y).toBe((await right.boundingBox()).y);
  await page.setViewportSize({ width: 380, height: 800 });
  await expectAccessible(page);
  await page.goto(`/debates/${running}-1/beside?with=${running}-1`);
  await expect(page.getByText("That is the same debate")).toBeVisible();
  await expectAccessible(page);
});
