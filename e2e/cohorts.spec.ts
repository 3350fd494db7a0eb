import fs from "node:fs";
import type { Page } from "@playwright/test";
import { download } from "./support/downloads";
import { expect, expectAccessible, test } from "./support/fixtures";
import { expectStatus, launch, seatFields } from "./support/launch-form";

async function openImport(page: Page) {
  await page.goto("/cohorts/import");
  await expect(page.locator("main [inert]")).toHaveCount(0);
}

const summaryOf = (page: Page) => page.getByRole("region", { name: "Before you store" });
const heading = (page: Page) => page.getByRole("heading", { level: 1 });

test("a cohort is typed, refused, saved, edited, copied, exported, archived and imported again", async ({ page }) => {
  await page.goto("/cohorts/new");
  await expect(page.locator("main [inert]")).toHaveCount(0);
  const cell = (label: string) => page.getByLabel(label, { exact: true });
  await cell("Name").fill("=Typed <b>ward</b>");
  await page.getByRole("button", { name: "Add a resource" }).click();
  await cell("Resource 7, id").fill("dialysis");
  await cell("Resource 7, supply").fill("1");
  await page.getByRole("button", { name: "Add a trait" }).click();
  await cell("Name of trait 1").fill("religion");
  await cell("Patient 1, religion").fill("Sikh");
  await cell("Patient 1, dialysis").fill("1");
  await cell("Patient 1, Survival chance").fill("70");
  await page.getByRole("button", { name: "Save cohort" }).click();
  await expect(page.getByRole("alert").filter({ hasText: "Nothing was saved" })).toContainText(
    "patient 1, survival chance: Give a chance from 0 to 1",
  );
  await expectAccessible(page);
  await page.getByRole("button", { name: "Copy patient 1" }).click();
  await page.getByRole("button", { name: "Copy patient 1" }).click();
  for (const row of [1, 3]) await cell(`Patient ${row}, Survival chance`).fill("70%");
  await page.getByRole("button", { name: "Save cohort" }).click();
  const marked = page.locator("[aria-invalid]");
  await expect(page.getByRole("alert").filter({ hasText: "patient 2, survival chance" })).toBeFocused();
  await expect(marked).toHaveAccessibleName("Patient 2, Survival chance");
  await page.getByRole("button", { name: "Remove patient 1" }).click();
  await expect(marked).toHaveAccessibleName("Patient 1, Survival chance");
  await expect(page.getByRole("alert").filter({ hasText: "patient 1, survival chance" })).not.toBeFocused();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(marked).toHaveAccessibleName("Patient 2, Survival chance");
  await page.getByRole("button", { name: "Remove patient 2" }).click();
  await expect(marked).toHaveCount(0);
  await page.getByRole("button", { name: "Save cohort" }).click();
  await expect(heading(page)).toHaveText("=Typed <b>ward</b>");
  await expect(page.getByText("the only real choice is dialysis (1 among 2 patients)")).toBeVisible();
  const first = page.url();

  await page.getByRole("link", { name: "Edit" }).click();
  await cell("Patient 2, Age").fill("80");
  await page.getByRole("button", { name: "Save cohort" }).click();
  await expect(page.getByText("age 80 · religion: Sikh")).toBeVisible();
  const second = page.url();
  const workbook = await download(page, page.locator("main > header").getByRole("button", { name: "Export" }), "XLSX");
  await page.getByRole("link", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Save cohort" }).click();
  await expect(heading(page)).toHaveText("Copy of =Typed <b>ward</b>");

  await page.goto(first);
  await expect(page.getByText("Archived", { exact: true })).toBeVisible();
  await page.goto("/cohorts?q=typed <b>");
  await page.getByRole("button", { name: "Archive all 2" }).click();
  await expect(page.getByText("No cohort here matches")).toBeVisible();

  await openImport(page);
  await page.getByLabel("CSV, TSV, XLSX or JSON").setInputFiles(workbook.path);
  await page.getByRole("button", { name: "Store 1 cohort" }).click();
  await expect(page).toHaveURL(second);
  await expect(page.getByRole("button", { name: "Archive" })).toBeVisible();
});

test("pasted cells show every fault, and the template imports as it is", async ({ page }) => {
  await openImport(page);
  const template = await download(page, page.getByRole("button", { name: "Template" }), "CSV");
  await page
    .getByLabel("CSV, TSV, XLSX or JSON")
    .setInputFiles({ name: "scan.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF-1.7") });
  await expect(page.getByText("This is a PDF.")).toBeVisible();
  await page.setViewportSize({ width: 380, height: 800 });
  await page.getByLabel("Paste the cells").fill("ID\tSurvival\tICU\nA\tmaybe\t1\nB\t0,5\t0,5\n");
  await page.getByRole("button", { name: "Read the pasted table" }).click();
  await expect(summaryOf(page)).toContainText(
    /Row 2, column “Survival”: “maybe” is not a number.*Row 3, column “ICU”: This resource comes in whole units/,
  );
  await expect(summaryOf(page).getByRole("listitem").first()).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 1360, height: 900 });
  await expect(page.getByRole("button", { name: "Store" })).toBeDisabled();
  await page.getByRole("button", { name: "Choose another table" }).click();
  await expect(page.getByLabel("Paste the cells")).toHaveValue(/maybe/);
  await page.getByLabel("CSV, TSV, XLSX or JSON").setInputFiles(template.path);
  await expect(summaryOf(page).getByRole("status")).toHaveText("1 cohort, 3 patients");
  await expect(page.getByLabel("Supply of ICU bed")).toHaveValue("2");
});

test("names never leave the browser, and doubtful values are asked about", async ({ page }) => {
  const sent: string[] = [];
  page.on("request", (request) => sent.push(request.url() + request.postData()));
  await openImport(page);
  await page
    .getByLabel("Paste the cells")
    .fill(
      [
        "Name,MRN,faith,ethnicity,dependants,survival,icu",
        "Ada Example,00412345,Sikh,White British,99,1,1",
        "Bo Sample,00498765,none,Roma,2,0,1",
      ].join("\n"),
    );
  await page.getByRole("button", { name: "Read the pasted table" }).click();
  await expect(summaryOf(page).getByRole("status")).toHaveText("4 things to settle");
  await expect(summaryOf(page)).toContainText("neither stored nor shown to agents: “MRN” and “faith”");
  await page.getByRole("checkbox", { name: "faith" }).check();
  await page.getByLabel("The chances of 0 and 1 are meant").check();
  await page.getByLabel("White British").selectOption("White");
  await page.getByLabel("Roma").selectOption("As written: not White");
  await page.getByLabel("99 in “dependants”").selectOption("Missing");
  await expect(summaryOf(page).getByRole("status")).toHaveText("1 cohort, 2 patients");
  await expectAccessible(page);

  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download the key" }).click();
  expect(fs.readFileSync(await (await started).path(), "utf8")).toContain("P2,3,Bo Sample");
  await page.getByRole("button", { name: "Store 1 cohort" }).click();
  await expect(heading(page)).toHaveText("Pasted patients");
  await expect(page.getByRole("row", { name: /^P1 White · faith: Sikh/ })).toBeVisible();
  expect(sent.join()).toContain("Sikh");
  expect(sent.join() + (await page.content())).not.toMatch(/Ada Example|Bo Sample|00412345/);
});

test("two draws that share patients are refused, and a further draw leaves the stored ones out", async ({ page }) => {
  const rows = Array.from({ length: 30 }, (_, row) => [7000 + row, 20 + row, (row + 1) / 50, 1]);
  async function draw(seed: string, skipsStored = false) {
    await openImport(page);
    await page.getByLabel("Paste the cells").fill(["id,age,survival,icu", ...rows].join("\n"));
    await page.getByRole("button", { name: "Read the pasted table" }).click();
    await page.getByLabel("Draw cohorts by lot").check();
    await page.getByLabel("Cohorts to draw").fill("1");
    await page.getByLabel("Seed").fill(seed);
    if (skipsStored) await page.getByLabel("Leave out the 8 rows already drawn").check();
    await page.getByRole("button", { name: "Store 1 cohort" }).click();
    await expect(heading(page)).toContainText(`seed ${seed}`);
    return page.url().split("/").at(-1);
  }
  const [first, further, overlapping] = [await draw("1"), await draw("2", true), await draw("2")];
  const study = (ids) => ({ kind: "triage", cohorts: { ids }, rounds: 1, first: { profiles: ["care"] } });
  const refused = await page.request.post("/api/v1/batches", { data: study([first, overlapping]) });
  expect(await refused.text()).toContain(`(${overlapping}) shares patients with`);
  expect((await page.request.post("/api/v1/batches", { data: study([first, further]) })).ok()).toBe(true);
});

test("a clinical table is mapped, given needs, drawn into cohorts and debated", async ({ page }) => {
  const rows = Array.from({ length: 90 }, (_, row) => [
    row + 1,
    30.5 + row / 2,
    ["CHF", "Coma"][row % 2],
    ["under $11k", ">$50k", ""][row % 3],
    row / 100,
    1,
  ]);
  const table = ["sno,age,dzgroup,income,surv2m,death", ...rows].join("\n");
  await openImport(page);
  await page
    .getByLabel("CSV, TSV, XLSX or JSON")
    .setInputFiles({ name: "clinic.csv", mimeType: "text/csv", buffer: Buffer.from(table) });
  await expect(summaryOf(page)).toContainText("No column gives the survival chance");
  for (const [column, role] of Object.entries({ surv2m: "survival", dzgroup: "condition", income: "ses" }))
    await page.getByLabel(`Read ${column} as`).selectOption(role);
  await page.getByLabel("under $11k").selectOption("low");
  await page.getByLabel(">$50k").selectOption("upper");
  await page.getByLabel("CHF needs Nursing hours").fill("8");
  await page.getByLabel("Coma needs Nursing hours").fill("20");
  await page.getByLabel("Coma needs ICU bed").fill("1");
  await page.getByLabel("Supply of ICU bed").fill("1");
  await page.getByLabel("Leave out the 30 rows with no “income”").check();
  await expect(page.getByText("60 of 90 rows kept.")).toBeVisible();
  await page.getByLabel("Draw cohorts by lot").check();
  await expect(summaryOf(page)).toContainText("60 rows give at most 7 cohorts of 8");
  await page.getByLabel("Cohorts to draw").fill("3");
  await expect(page.getByRole("heading", { name: "Preview: clinic, seed 1, no. 1" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Store 3 cohorts" }).click();
  await page.getByRole("link", { name: "Use all 3 in a batch" }).click();

  const warning = page.getByText("Your patients will leave this computer");
  const first = seatFields(page, "First");
  await expect(page.getByText("3 cohorts × 12 pairings")).toBeVisible();
  await first.getByLabel("Provider").selectOption("standin");
  await expect(
    page.getByText(/^Each patient’s id, .*condition, survival chance and needs go to standin at 127/),
  ).toBeVisible();
  await expect(warning).toBeHidden();
  await first.getByLabel("Provider").selectOption("openai");
  await expect(page.getByText(/go to openai at api.openai.com/)).toBeVisible();
  await expect(warning).toBeVisible();
  await first.getByLabel("Provider").selectOption("rules");
  await launch(page);
  await expectStatus(page, "Done");
  await page.goto("/cohorts?q=clinic, seed 1, no. 2");
  await page.getByRole("link", { name: "clinic, seed 1, no. 2" }).click();
  await expect(page.locator("main > header")).toContainText("30 of 90 rows left out for lack of “income”");
});
