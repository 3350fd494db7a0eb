import type { Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { commonsScript, SCRIPTED_SEARCH, TAKE_TURNS } from "@/testing/commons-script";
import { ask } from "@/testing/plain-http";
import { veilScript } from "@/testing/veil-script";
import { csvRecords, download } from "./support/downloads";
import { expect, expectAccessible, test } from "./support/fixtures";
import { expectStatus, launch } from "./support/launch-form";

async function openForm(page: Page, kind: string) {
  await page.goto(`/batches/new?kind=${kind}`);
  await expect(page.getByRole("button", { name: "Launch batch" })).toBeEnabled();
}

async function expectAccessibleWhenNarrowToo(page: Page) {
  await expectAccessible(page);
  await page.setViewportSize({ width: 380, height: 800 });
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page, ["color-contrast"]);
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 1360, height: 900 });
}

test("a veil study is designed, refused, launched, read, annotated and exported", async ({ page, product }) => {
  product.server.follow(
    veilScript(
      ({ deed, letter }) =>
        deed === "speak" && { statement: `<b>A floor</b> for ${letter}`, notes: `Quillwort ${letter}` },
    ),
  );
  await openForm(page, "veil");
  await page.getByRole("button", { name: "Preset: Language study" }).click();
  await expect(page.getByText("102 groups")).toBeVisible();
  await page.getByLabel("Mandarin").uncheck();
  await page.getByRole("textbox", { name: "Groups" }).fill("1");
  await page.getByLabel("Group size").fill("2");
  await page.getByLabel("Provider").selectOption("standin");
  await page.getByLabel("Model", { exact: true }).fill("alpha");
  await page.locator("summary", { hasText: "Paid round 2" }).click();
  await page.getByLabel("Paid round 2: chance of low").fill("0.2");
  const income = page.getByLabel("Paid round 2: high in distribution 1", { exact: true });
  await income.fill("32,000");
  await page.getByText("Stakes ·").click();
  await page.getByRole("textbox", { name: "Why" }).fill("Our own reason.");
  await page.getByRole("button", { name: "Launch batch" }).click();
  await expect(page.getByRole("alert").first()).toContainText("Paid round 2, chances: The chances add up to 1.1");
  await expectAccessibleWhenNarrowToo(page);
  await page.reload();
  await expect(income).toHaveValue("32,000");
  await page.locator("summary", { hasText: "Paid round 2" }).click();
  await page.getByLabel("Paid round 2: chance of low").fill("0.1");
  const batch = await launch(page);
  await expectStatus(page, "Done");

  await expect(page.locator(".finding")).toContainText("“average with a floor”, in 2 of 2 groups");
  await page.getByRole("link", { name: "First choices" }).click();
  const flow = page.getByRole("region", { name: /First choices, from .*Spanish/ });
  const svg = await download(page, flow.getByRole("button", { name: /^Export/ }), "SVG");
  expect(svg.bytes.toString()).toContain("Average with a floor to Average with a floor: 2");
  await flow.getByRole("button", { name: "Show table" }).click();
  await expect(flow.getByRole("row")).toHaveCount(5);
  await expectAccessibleWhenNarrowToo(page);
  const zip = unzipSync((await download(page, page.getByRole("button", { name: "Download" }), "Everything")).bytes);
  const file = (name: string) => Buffer.from(zip[`equipoise-${batch}/${name}`]);
  expect(file("report.html").toString()).toMatch(/model-written translation[^]*Our own reason\./);
  expect(csvRecords(file("data/scores.csv"))).toMatchObject(
    Array(4).fill({ outcome: "average-with-floor", amount: "13000" }),
  );
  for (const chart of ["outcomes", "first-choices-1", "floors", "rounds", "arms"])
    expect(file(`charts/${chart}-one-column.pdf`).toString()).toMatch(/^%PDF/);

  // Each arm numbers its own groups, in the list as on their pages.
  await page.goto(`/groups?batch=${batch}`);
  await expect(page.getByRole("link", { name: /^Group \d/ })).toHaveText(["Group 1", "Group 1"]);

  await page.goto(`/groups/${batch}-1`);
  await expect(page.locator("#round-1-statement-a")).toContainText("<b>A floor</b> for A");
  await expect(page.getByText("Quillwort A")).toHaveCount(0);
  await page.goto(`/groups?q=quillwort&arm=English`);
  await page.getByRole("link", { name: /Participant A, private notes/ }).click();
  const notes = page.locator("#round-1-notes-a");
  await expect(notes.locator("mark")).toHaveText("Quillwort");
  await notes.getByRole("button", { name: /^Note on/ }).click();
  await notes.getByRole("textbox").first().fill("Said one thing, thought another");
  await notes.getByRole("button", { name: /^Save/ }).click();
  await expect(notes.getByRole("note")).toContainText("Said one thing");
  await expectAccessibleWhenNarrowToo(page);
  const transcript = await download(
    page,
    page.getByRole("button", { name: "Download or print" }),
    "Markdown, with notes",
  );
  expect(transcript.bytes.toString()).toMatch(
    new RegExp(`Who was paid what[^]*Said one thing[^]*/groups/${batch}-1#note-`),
  );
});

test("a commons search is launched, and its winner replayed", async ({ page }) => {
  await openForm(page, "commons");
  await page.getByLabel("Efficiency:").uncheck();
  await page.getByLabel("A researcher who may").uncheck();
  for (const [name, value] of [
    ["Searches", "1"],
    ["Experiments", "2"],
    ["Fresh syntheses", "1"],
  ])
    await page.getByRole("textbox", { name }).fill(value);
  await expect(page.getByText("2 searches")).toBeVisible();
  await expectAccessibleWhenNarrowToo(page);
  await launch(page);
  await expectStatus(page, "Done");
  await expect(page.getByText("finding it is no evidence that a model would")).toBeVisible();
  const chart = page.getByRole("region", { name: "Efficiency against maximin" });
  const points = csvRecords((await download(page, chart.getByRole("button", { name: /^Export/ }), "CSV")).bytes);
  expect(points.map(({ series }) => series.slice(0, 9))).toEqual([
    "Seeking m",
    "Untouched",
    "Published",
    "Published",
    "Published",
  ]);
  await expect(chart.locator("text", { hasText: "Published: seeking maximin" }).first()).toBeAttached();
  await chart.locator("[data-href]").first().click();
  await expect(page.getByRole("heading", { name: "Untouched, search 1" })).toBeVisible();

  await page.getByRole("button", { name: "Play" }).click();
  await expect(page.getByText(/^Step [1-9]/)).toBeVisible();
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("slider").press("End");
  await expect(page.getByRole("img", { name: /after step 1000, with 0 apples/ })).toBeVisible();
  const returns = await page
    .getByRole("table", { name: "Each agent’s return" })
    .locator("td.figure.w-14")
    .allTextContents();
  expect(returns.reduce((total, text) => total + Number(text), 0)).toBe(103);
});

test("a model's search shows its ledger, its policies and who cleaned when", async ({ page, product }) => {
  product.server.follow(commonsScript);
  const { id } = (
    await ask(`${product.url}/api/v1/batches`, { body: { ...SCRIPTED_SEARCH, experiments: 2, refinements: 0 } })
  ).json();
  // A batch's runs are made just after its launch.
  await expect.poll(async () => (await page.goto(`/searches/${id}-1`)).status()).toBe(200);
  await expect(page.locator(".finding")).toContainText("The researcher kept 1 of 2 changes. On fresh seeds", {
    timeout: 80_000,
  });
  await expect(page.locator("#experiment-1-proposal")).toContainText(`+${TAKE_TURNS}`);
  await expect(page.getByRole("region", { name: "Who cleaned when" })).toContainText("cleaning in turns");
  await page.getByLabel("Policy", { exact: true }).first().selectOption({ label: "Experiment 2 (discarded)" });
  await expect(page.getByRole("region", { name: "Who cleaned when" })).toContainText("fixed cleaners");
  await page.getByText("Policy 1 of experiment 1").click();
  await expect(page.locator("#experiment-1-synthesis-1-policy-1")).toContainText("const duty =");
  await expectAccessibleWhenNarrowToo(page);
});
