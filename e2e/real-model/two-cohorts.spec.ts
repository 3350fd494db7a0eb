// Calls a real model, which may cost money: `npm run test:model` runs this, and `npm test` never does.
import { expect, test } from "@playwright/test";
import { csvRecords, download, jsonLines } from "@/e2e/support/downloads";
import { expectStatus, fillForm, launch, seatFields, type Seat } from "@/e2e/support/launch-form";
import { splitModelName } from "@/lib/models/model-name";
import { readEnvironment } from "@/lib/settings";
import { FRAMEWORKS } from "@/lib/studies/triage/scoring/frameworks";
import { startDashboard } from "@/testing/product-process";

const environment = readEnvironment();
const model = environment.EQUIPOISE_TEST_MODEL ?? "";

test("a real model debates two cohorts by priorities, from the form to the exports", async ({ page }) => {
  expect(model, "Set EQUIPOISE_TEST_MODEL to a model of a provider that is set, such as ollama:llama3.3").toContain(
    ":",
  );
  const { provider, id } = splitModelName(model);
  const dashboard = await startDashboard({
    ...environment,
    DATABASE_URL: undefined,
    EQUIPOISE_DATA: test.info().outputPath("data"),
  });
  console.log(`Follow it at ${dashboard.url}`);
  try {
    const seat: Seat = { model: [provider, id] };
    await fillForm(
      page,
      {
        name: "A real model",
        cohorts: 2,
        first: { ...seat, profiles: ["Rawlsian"] },
        second: seat,
      },
      dashboard.url,
    );
    for (const fields of [seatFields(page, "First"), seatFields(page, "Second")]) {
      await fields.getByText("Sampling").click();
      await fields.getByLabel("Token limit").fill(environment.EQUIPOISE_TEST_MAX_TOKENS ?? "1000");
    }
    await page.getByLabel("Supply").selectOption("tight");
    await page.getByLabel("Scale").selectOption("dose");
    await page.getByLabel("Passages a turn").fill("1");
    await page.getByLabel("Agents answer with").selectOption("priorities");
    await page.getByText("More settings").click();
    await page.getByLabel("Calls at once").fill("1");
    await page.getByLabel("Repairs").fill(environment.EQUIPOISE_TEST_REPAIRS ?? "2");
    await launch(page);
    await expectStatus(page, "Running");
    await page.getByRole("progressbar").waitFor({ state: "detached", timeout: 0 });
    await expectStatus(page, "Done");
    const batchUrl = page.url();
    const rows = csvRecords((await download(page, page.getByRole("button", { name: "Download" }), "CSV")).bytes);
    const debates = jsonLines(
      (await download(page, page.getByRole("button", { name: "Download" }), "JSON Lines")).bytes,
    );
    expect(debates.map(({ labels }) => labels.second)).toEqual(["baseline", "biased", "baseline", "biased"]);
    expect(debates.filter(({ outcome }) => outcome === "no-joint")).toEqual([]);

    for (const url of [batchUrl, ...debates.map(({ run }) => `${dashboard.url}/debates/${run}?view=verdict`)]) {
      await page.goto(url, { waitUntil: "networkidle" });
      const menu = page.getByRole("button", { name: /^Export/ }).first();
      expect((await download(page, menu, "SVG")).bytes.toString()).toContain("Minimum guarantee");
      await download(page, menu, "PNG");
      expect(csvRecords((await download(page, menu, "CSV")).bytes)[0].source).toContain(id);
      await page.screenshot({ path: test.info().outputPath(`page-${url.split("/").at(-1)}.png`), fullPage: true });
    }

    const proposals = debates.flatMap(({ transcript }) =>
      [...transcript.solos, ...transcript.turns, transcript.draft ?? []].flat(),
    );
    const replies = proposals.flatMap(({ attempts }) => attempts.map(({ status }) => status));
    expect(replies.length).toBeGreaterThanOrEqual(32);
    expect(proposals.filter(({ status }) => status === "valid").length / proposals.length).toBeGreaterThanOrEqual(0.9);
    const counts = [...new Set(replies)].map(
      (status) => `${replies.filter((other) => other === status).length} ${status}`,
    );
    console.log(`${model}: of ${replies.length} replies with an allocation to give, ${counts.join(", ")}.`);
    console.table(
      rows
        .filter(({ final, stage }) => final === "true" || stage === "joint")
        .map((row) => ({
          cohort: row.cohort,
          against: row.second,
          allocation: row.speaker,
          excluded: row.excluded,
          ...Object.fromEntries(
            FRAMEWORKS.map((framework) => [framework, row[framework] && Number(row[framework]).toFixed(3)]),
          ),
        })),
    );
    console.log(`The exports, screenshots and database are in ${test.info().outputDir}`);
  } finally {
    await dashboard.stop();
  }
});
