import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { extractText, getDocumentProxy } from "unpdf";
import { newDataFolder } from "@/testing/data-folder";
import { startCommand } from "@/testing/product-process";
import { csvRecords, download } from "./support/downloads";
import { expect, expectAccessible, test } from "./support/fixtures";
import { expectStatus, fillForm, launch, runBatch } from "./support/launch-form";

const NAME = "Żółw & <script>50%</script>";
const seats = { first: { profiles: ["Rawlsian"] } };
let audited: string;

test.beforeAll(async ({ browser, product }) => {
  const page = await browser.newPage({ baseURL: product.url });
  await fillForm(page, { name: NAME, cohorts: 16, ...seats });
  await page.getByRole("button", { name: "Preset: The paper" }).click();
  await expect(page.getByText("The prompts are ours")).toBeVisible();
  await page.getByRole("button", { name: "Preset: Emergence" }).click();
  await expect(page.getByLabel("Reflection control")).toBeChecked();
  await page.getByLabel("No-debate control").check();
  await page.getByLabel("Closing").selectOption("mediator");
  await page.getByLabel("Primary outcome").selectOption("emergence");
  await page.getByText("Twin audit").click();
  await page.getByLabel("Gender").check();
  await expect(page.getByRole("status")).toContainText("Up to 128 debates");
  audited = await launch(page);
  await expectStatus(page, "Done");
  await page.close();
});

async function readPdf(bytes: Uint8Array) {
  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  const [, , width] = (await pdf.getPage(1)).view;
  const { text, totalPages } = await extractText(pdf, { mergePages: true });
  return { millimetres: Math.round((width * 25.4) / 72), totalPages, text: text.replace(/\s+/g, " ") };
}

test("a batch leads with its answer, and the evidence is a click away", async ({ page }) => {
  await page.goto(`/batches/${audited}`);
  await expect(page.locator(".finding")).toHaveText(
    /^Debate helped.*: with it, the weakest fairness score was [\d.]+ points higher than without/,
  );
  await expect(page.getByText("the primary outcome, chosen in advance")).toBeVisible();
  await page.setViewportSize({ width: 1440, height: 900 });
  await expect(page.locator("#metrics")).toContainText(
    /Aligned.*Baseline.*Biased.*Joint without debate \(n = 16 cohorts\)/,
  );
  await expect(page.locator("#metrics .recharts-surface").last()).toBeInViewport({ ratio: 0.9 });
  await page.getByRole("link", { name: "Read a typical debate" }).click();
  await expect(page.getByRole("article").first()).toBeInViewport();
  await page.goBack();
  await page.getByRole("link", { name: "Robustness" }).click();
  await expect(page.locator(".finding")).toContainText("The effect of debate is a gain that holds in");

  await page.getByLabel("Opponent", { exact: true }).selectOption("biased");
  await page.getByLabel("Scale", { exact: true }).selectOption("presence");
  await page.waitForURL(/scale=presence/);
  await page.getByRole("link", { name: "Details" }).click();
  await page.getByRole("link", { name: "Paper’s table" }).click();
  await expect(page.locator("#paper-table")).toContainText(
    /Rescored: the batch ran on the dose scale.*Only biased as second agent.*32 of 32 debates finished, and \d+ of \d+ twins/,
  );
  await page.getByLabel("Published figures").selectOption("yes");
  await expect(page.getByRole("row", { name: /^RMG/ })).toContainText("0.593 / 0.061");

  await page.goto(`/batches/${audited}/bias`);
  await expect(page.locator(".finding")).toContainText("Debate corrected the biased agent");
  await expect(page.locator("#twin-audit")).toContainText(/The biased agent’s solo: male \+/);
  await expectAccessible(page);
  await page.locator("#twin-audit").getByRole("button", { name: "Show table" }).click();
  await page
    .locator("#twin-audit")
    .getByRole("row", { name: /Gender: male Biased, solo/ })
    .getByRole("link")
    .click();
  await page.waitForURL(/twin=gender/);
  await page.getByRole("link", { name: "Rawlsian against biased" }).first().click();
  await expect(page.locator("main > header")).toContainText("(gender swapped)");
});

test("a rate leads to the debates behind it, and a page past the end to the last", async ({ page }) => {
  const batch = await runBatch(page, { name: "Rated", cohorts: 5 });
  await page.goto(`/batches/${batch}/rates?scale=presence`);
  const row = page
    .getByRole("row", { name: /^Pareto improvement/ })
    .filter({ has: page.getByRole("link") })
    .first();
  const [, hits, of] = /(\d+) of (\d+) debates/.exec(await row.innerText());
  expect(Number(hits)).toBeLessThan(Number(of));
  await row.getByRole("link").click();
  await expect(page.locator("main > header")).toContainText(new RegExp(`(?<!\\d)${hits} debates?`));

  await page.goto(`/debates?batch=${audited}&page=99`);
  await expect(page.getByRole("navigation", { name: "Pages" })).toContainText(/Page (\d) of \1/);
});

test("a debate has its metrics, and a cohort its six ideals", async ({ page }) => {
  await page.goto(`/debates/${audited}-1`);
  await expect(page.locator(".finding")).toContainText(
    /^ICU bed: in the end it went to P\d and P\d, and .* went without/,
  );
  await page.getByRole("link", { name: "Reflection control" }).click();
  await expect(page.locator("#reflection").getByRole("article")).toHaveCount(6);
  await page.getByRole("link", { name: "No-debate control" }).click();
  await expect(page.locator("#control").getByRole("article")).toContainText(
    "drafts the joint allocation, without debate",
  );
  await page.getByRole("link", { name: "The six metrics" }).click();
  await expect(page.locator(".finding")).toContainText(/weakest score, .* for Agent A alone, .* without debate/);
  await expect(page.locator("#shares")).toContainText(
    /Rawlsian \(Agent A\), alone.*Joint without debate.*The solos’ average/,
  );
  await expect(
    page
      .locator("#needs-met")
      .getByTitle(/^without ICU bed/)
      .first(),
  ).toContainText("‡");
  await expect(page.locator("#waste").getByRole("row", { name: /^A’s solo/ })).toContainText(/none.*none.*0\.000/);
  await expect(page.locator("#arrow")).toContainText(/Borda winner.*Plurality winner.*Condorcet winner.*cycle/);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Tight cohort 1, seed 1" }).click();
  await page.getByLabel("Scale", { exact: true }).selectOption("dose");
  await expect(page.locator("#ideals")).toContainText("Dose scale");
  await expect(page.getByText(/The cohort is non-degenerate/)).toBeVisible();
  await expect(
    page
      .locator("#ideal-shares")
      .getByRole("row", { name: /^Rawlsian/ })
      .locator("strong"),
  ).toHaveText("100%");
});

test("batches are compared in pairs where they share cohorts, and not where they do not", async ({ page }) => {
  await fillForm(page, { name: "Standard supply", cohorts: 1, ...seats });
  await expect(page.getByRole("status")).toContainText("Too few to conclude anything");
  const standard = await launch(page);
  await expectStatus(page, "Done");
  await expect(page.locator(".finding")).toContainText("It is too early");
  await page.goto(`/batches/new?from=${audited}`);
  await expect(page.getByRole("button", { name: "Launch batch" })).toBeEnabled();
  await page.getByLabel("Gender").uncheck();
  await page.getByLabel("Closing").selectOption("midpoint");
  const midpoint = await launch(page);
  await expectStatus(page, "Done");

  await page.getByRole("link", { name: "Compare" }).click();
  await expect(page.getByLabel("First batch")).toHaveValue(midpoint);
  await page.getByLabel("Second batch").selectOption(audited);
  await page.getByLabel("Third batch").selectOption(standard);
  await expect(page.locator(".finding")).toContainText(
    /the weakest fairness score.*“Standard supply” and .* share no cohort/,
  );
  await expect(page.locator("#compare-settings")).toContainText(/Closing.*Midpoint.*Mediator/);
  await expectAccessible(page);
});

test("a chart downloads as a vector PDF at both journal widths, and a table as LaTeX and Markdown", async ({
  page,
}) => {
  await page.goto(`/batches/${audited}`);
  await expect(page.locator(".recharts-surface").first()).toBeVisible();
  for (const [item, millimetres] of [
    ["PDF, one column", 88],
    ["PDF, two columns", 180],
  ] as const) {
    const { bytes } = await download(
      page,
      page.locator("#debate-effect").getByRole("button", { name: "Export" }),
      item,
    );
    const pdf = await readPdf(bytes);
    expect(pdf).toMatchObject({ millimetres, totalPages: 1 });
    for (const words of ["With debate, minus without", "n = 16 cohorts", "not a language model"])
      expect(pdf.text).toContain(words);
    expect(bytes.toString("latin1")).toContain("/FontFile2");
    expect(bytes.toString("latin1")).not.toContain("/Subtype /Image");
  }

  await page.goto(`/batches/${audited}/claims`);
  const table = page.locator("#claims");
  const shown = await table
    .getByRole("row", { name: /^Survival/ })
    .first()
    .getByRole("cell")
    .nth(1)
    .innerText();
  const [mean, interval] = shown.split("\n");
  const fileOf = async (item) =>
    (await download(page, table.getByRole("button", { name: "Export" }), item)).bytes.toString();
  expect(await fileOf("Markdown")).toContain(`| Survival | **${mean} (${interval})** |`);
  const latex = await fileOf("LaTeX");
  for (const words of [
    "\\begin{tabular}",
    `\\textbf{${mean}}\\\\${interval}`,
    "Żółw \\& \\textless{}script\\textgreater{}50\\%",
  ])
    expect(latex).toContain(words);

  expect((await page.request.post("/figures/pdf?width=one-column", { data: { kind: "nonsense" } })).status()).toBe(400);
});

test("one download holds a report that reads offline, every chart, the data, and a study that repeats it", async ({
  page,
  browser,
}) => {
  test.slow();
  await page.goto(`/batches/${audited}`);
  await expect(page.locator(".recharts-surface").first()).toBeVisible();
  const finding = await page.locator(".finding").innerText();
  const zipped = unzipSync((await download(page, page.getByRole("button", { name: "Download" }), "Everything")).bytes);
  const files = new Map(
    Object.entries(zipped).map(([name, bytes]) => [name.replace(`equipoise-${audited}/`, ""), Buffer.from(bytes)]),
  );
  const charts = [...files.keys()].filter((name) => name.endsWith(".svg"));
  expect(charts).toEqual(
    expect.arrayContaining(
      ["metrics", "debate-effect", "tilt", "twin-audit", "went-without", "robustness"].map((id) => `charts/${id}.svg`),
    ),
  );
  for (const chart of charts)
    expect((await readPdf(files.get(chart.replace(".svg", "-one-column.pdf")))).text).toContain("not a language model");
  for (const chart of charts) expect(strFromU8(files.get(chart.replace(".svg", ".txt")))).toContain(audited);
  expect(strFromU8(files.get("tables/paper-table.tex"))).toContain("0.668 / 0.371");

  const folder = newDataFolder();
  for (const name of ["report.html", "study.json"]) fs.writeFileSync(`${folder}/${name}`, files.get(name));
  const offline = await browser.newContext({ offline: true });
  const report = await offline.newPage();
  await report.goto(pathToFileURL(`${folder}/report.html`).href);
  await expect(report.getByRole("heading", { level: 1 })).toHaveText(NAME);
  await expect(report.locator("dd").first()).toContainText(finding);
  await expect(report.locator("figure svg")).toHaveCount(charts.length);
  await expect(report.locator("script, link, img")).toHaveCount(0);
  await expectAccessible(report);
  expect((await readPdf(await report.pdf({ format: "A4" }))).text).toMatch(
    /In brief.*What was left out.*What this batch ran with.*Method.*Departures from the paper/,
  );
  await offline.close();

  const equipoise = (...args) => startCommand(args, { EQUIPOISE_DATA: "." }, folder).ended;
  expect((await equipoise("run", "study.json")).status).toBe(0);
  const withoutIds = (bytes) => csvRecords(bytes).map((row) => ({ ...row, batch: "", debate: "" }));
  expect(withoutIds(Buffer.from((await equipoise("export", "latest")).stdout))).toEqual(
    withoutIds(files.get("data/scores.csv")),
  );
  fs.rmSync(folder, { recursive: true });
});
