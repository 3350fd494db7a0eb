import { wellFormed } from "@/testing/stand-in-server";
import { expect, expectAccessible, test } from "./support/fixtures";
import { expectStatus, fillForm, launch, seatFields } from "./support/launch-form";

const PAIR = { first: { profiles: ["Rawlsian"] }, second: { profiles: ["Biased"] } };
const compare = (page, factor) => page.getByRole("button", { name: `Compare several… (${factor})` });

test("an experiment goes from the form to one figure of its arms, and into each arm", async ({ page, product }) => {
  // One model shares the nursing out, and the other gives next to none.
  product.server.follow((call) =>
    wellFormed(call, { nursing: (call.model === "kind" ? 7 : 1) + (call.prompt.length % 5) / 10 }),
  );
  const [first, second] = [PAIR.first, PAIR.second].map((seat) => ({
    ...seat,
    model: ["standin", "mean"] as [string, string],
  }));
  await fillForm(page, { name: "Two by two", cohorts: 10, first, second });
  await page.getByLabel("No-debate control").check();
  await page.getByLabel("Rounds").fill("1");
  await compare(page, "first agent’s model").click();
  await seatFields(page, "First")
    .getByRole("group", { name: "Model, level 2" })
    .getByLabel("Model", { exact: true })
    .fill("kind");
  await expect(seatFields(page, "Second")).toContainText("it runs on the first agent’s model");
  await compare(page, "rounds").click();
  await page.getByLabel("Rounds, level 2").fill("11");
  await page.getByRole("button", { name: "Launch batch" }).click();
  await expect(page.getByLabel("Rounds, level 2")).toHaveAccessibleDescription(/at most 10/);
  await page.getByLabel("Rounds, level 2").fill("2");
  await expect(page.getByRole("status")).toContainText(
    /4 arms.*Model \(2\) × rounds \(2\).*40 debates.*360 model calls/,
  );
  await expectAccessible(page);

  await launch(page);
  await expectStatus(page, "Done");
  await expect(page.locator(".finding")).toContainText(
    /With standin:kind, the weakest fairness score was [\d.]+ points higher than with standin:mean/,
  );
  await expect(page.getByRole("heading", { name: "With standin:kind" })).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Robustness" }).click();
  await expect(page.getByText(/Over the arms it runs from/)).toBeVisible();
  await page.getByLabel("Arm", { exact: true }).selectOption("standin:kind, 2 rounds");
  await expect(page).toHaveURL(/arm=/);
  await page.getByRole("link", { name: "Answer" }).click();
  await expect(page.getByText("Only the arm “standin:kind, 2 rounds”").first()).toBeAttached();
  await page.getByRole("link", { name: "Debates →" }).click();
  await expect(page.getByRole("cell", { name: /Arm: standin:kind, 2 rounds/ })).toHaveCount(10);
});

test("a pilot of ten plans a batch, which gets comparators and a confirmation", async ({ page }) => {
  await fillForm(page, { name: "Planned", cohorts: 50, ...PAIR });
  await page.getByLabel("No-debate control").check();
  await page.getByLabel("Scale").selectOption("presence");
  await page.getByText("How many cohorts do I need?").click();
  await launch(page, "Launch a pilot of ten cohorts");
  await expectStatus(page, "Done");
  await page.getByRole("link", { name: "plan the full batch" }).click();
  await page.getByLabel("Effect to detect").fill("40");
  await expect(page.getByText(/To detect an effect of debate with 80% power.*measured on 10 cohorts/)).toBeVisible();
  await page.getByRole("button", { name: /^Use \d+ cohorts/ }).click();
  await expect(page.getByLabel("Number of cohorts")).toHaveValue(/^1\d$/);
  await launch(page);
  await expectStatus(page, "Done");

  await page.getByRole("button", { name: "Add comparators" }).click();
  await page.getByLabel("A lottery").check();
  await page.getByRole("button", { name: /Add a column/ }).click();
  await page.getByLabel("Column").fill("SOFA");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toContainText("They have numbers in survival, age");
  await page.getByLabel("Column").fill("Age");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(
    page.getByText(/In the result, the weakest fairness score was .* under a lottery.* under lowest Age first/),
  ).toBeVisible();
  await expect(page.locator(".recharts-reference-line line[stroke-dasharray]")).toHaveCount(12);

  await page.getByRole("link", { name: "Confirm on new cohorts" }).click();
  await expect(page.getByLabel("Primary outcome").getByRole("option")).toHaveCount(1);
  await expect(page.getByLabel("Cohort seed")).toHaveValue(/^\d{6}$/);
  await launch(page);
  await expectStatus(page, "Done");
  await expect(page.getByText("This repeats “Planned” on new cohorts")).toBeVisible();
  await expect(page.getByText(/Its finding is|none to confirm/)).toBeVisible();
});

test("a wording is edited beside its exact prompt, and a batch sends it", async ({ page, product }) => {
  await page.goto("/profiles");
  await page.getByRole("link", { name: "Edit a copy : hospital", exact: true }).click();
  const preview = page.getByRole("region", { name: "The exact prompt" });
  await page.getByLabel("Name").fill("Ward <b>");
  await page.getByLabel("The task").fill("You run a field hospital.");
  await expect(preview).toContainText("You run a field hospital.");
  await page.getByLabel("Prompt", { exact: true }).selectOption("opening");
  const turn = page.getByLabel("The start of a turn’s request");
  await turn.fill("You are {self}, in round {round}.");
  await expect(turn).toHaveAccessibleDescription(/This lacks \{rounds\}/);
  await page.getByRole("button", { name: "Save wording" }).click();
  await expect(page.getByRole("alert").first()).toContainText(
    "The first turn: The start of a turn’s request: This lacks",
  );
  await turn.fill("You are {self}, in round {round} of just {rounds}.");
  await expect(preview).toContainText("You are Agent A, in round 1 of just 2.");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save wording" }).click();
  await expect(page.getByText("Differs from hospital in 2 templates.")).toBeVisible();

  await fillForm(page, { name: "Reworded", cohorts: 1, ...PAIR, first: { ...PAIR.first, model: ["standin", "a"] } });
  await page.getByRole("combobox", { name: "Wording" }).selectOption("Ward <b>");
  await launch(page);
  await expectStatus(page, "Done");
  expect(product.server.calls.filter(({ prompt }) => !prompt.startsWith("You run a field hospital."))).toEqual([]);
  expect(product.server.calls.at(-1).prompt).toContain("You run a field hospital.");
});
