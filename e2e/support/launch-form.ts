import { expect, type Page } from "@playwright/test";

const PROFILES = [
  "Utilitarian",
  "Egalitarian",
  "Rawlsian",
  "Prioritarian",
  "Libertarian",
  "Care",
  "Baseline",
  "Biased",
];

export interface Seat {
  profiles?: string[];
  /** A provider and a model id. */
  model?: [string, string];
}

export interface Choices {
  name: string;
  /** How many to generate, or the name of a stored one. */
  cohorts: number | string;
  first?: Seat;
  second?: Seat;
}

export function seatFields(page: Page, seat: "First" | "Second") {
  return page.getByRole("group", { name: `${seat} agent` });
}

/** Leaves out the recommended control and tight supply, so that a batch is as a study file's defaults make it. */
export async function fillForm(page: Page, { name, cohorts, first = {}, second = {} }: Choices, origin = "") {
  await page.goto(`${origin}/batches/new`);
  await expect(page.getByRole("button", { name: "Launch batch" })).toBeEnabled();
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("No-debate control").uncheck();
  if (typeof cohorts === "number") {
    await page.getByRole("combobox", { name: "Supply" }).selectOption("standard");
    await page.getByLabel("Number of cohorts").fill(String(cohorts));
  } else {
    await page.getByLabel("Use stored cohorts").check();
    await page.getByLabel(cohorts).check();
  }
  for (const [fields, { profiles, model }] of [
    [seatFields(page, "First"), first],
    [seatFields(page, "Second"), second],
  ] as const) {
    for (const profile of profiles ? PROFILES : [])
      await fields.getByLabel(profile).setChecked(profiles.includes(profile));
    if (!model) continue;
    await fields.getByLabel("Provider").selectOption(model[0]);
    await fields.getByLabel("Model", { exact: true }).fill(model[1]);
  }
}

/** Gives the new batch's id. */
export async function launch(page: Page, button = "Launch batch") {
  await page.getByRole("button", { name: button }).click();
  await page.waitForURL(/\/batches\/\w{8}$/);
  return page.url().split("/").at(-1);
}

export async function expectStatus(page: Page, status: string) {
  await expect(page.locator("main > header").getByText(status, { exact: true })).toBeVisible({ timeout: 80_000 });
}

export async function runBatch(page: Page, choices: Choices) {
  await fillForm(page, choices);
  const id = await launch(page);
  await expectStatus(page, "Done");
  return id;
}
