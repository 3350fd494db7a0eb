import { wellFormed } from "@/testing/stand-in-server";
import { expect, expectAccessible, expectNoOverflow, test } from "./support/fixtures";
import { expectStatus, fillForm, launch } from "./support/launch-form";

test("a seat is added at a stated cost, and the committee's debate shows who moved and how each voted", async ({
  page,
  product,
}) => {
  // The first agent takes over the third's proposal once the debate begins.
  const nursing = ({ model, stage }) => ({ a: stage === "solo" ? 1 : 6.5, b: 2, c: 7 })[model];
  product.server.follow((call) =>
    wellFormed(call, { nursing: nursing(call), words: `Quorate words of ${call.model}` }),
  );
  await fillForm(page, {
    ...{ name: "Three seats", cohorts: 2 },
    first: { profiles: ["Care"], model: ["standin", "a"] },
    second: { profiles: ["Biased"], model: ["standin", "b"] },
  });
  await expect(page.getByLabel("Quorum")).toHaveCount(0);
  await page.getByRole("button", { name: "Add a seat +10 model calls" }).click();
  await expect(page.getByRole("status")).toContainText("30 model calls");
  await expect(page.getByLabel("Quorum")).toBeVisible();
  const third = page.getByRole("group", { name: "Third agent" });
  await third.getByLabel("Model", { exact: true }).fill("");
  await page.getByLabel("Closing").selectOption("vote");
  await page.getByRole("button", { name: "Launch batch" }).click();
  await expect(third.getByLabel("Model", { exact: true })).toHaveAccessibleDescription(/Give the model's id/);
  await third.getByLabel("Model", { exact: true }).fill("c");
  const id = await launch(page);
  await expectStatus(page, "Done");
  await expect(page.getByText("Baseline, third agent (n = 2 cohorts)").first()).toBeVisible();

  await page.goto(`/debates?batch=${id}&third=baseline&q=quorate`);
  await expect(page.getByLabel("Third agent", { exact: true })).toHaveValue("baseline");
  await expect(page.getByLabel("Opponent")).toHaveCount(0);
  await page.getByRole("link", { name: "Care, biased and baseline" }).first().click();
  const glance = page.getByRole("table", { name: /Who moved toward whom/ });
  await expect(glance.getByRole("row", { name: /Care/ })).toContainText(/Toward C, by \d+ points.*’s, then .*’s, then/);
  await expect(glance.getByRole("row", { name: /Biased/ })).toContainText("Stayed");
  await expect(page.getByRole("row", { name: /Option 1: .*won/ })).toBeVisible();
  await expectAccessible(page);
  await page.setViewportSize({ width: 380, height: 800 });
  await expectNoOverflow(page);
  await page.getByRole("link", { name: "The six metrics" }).click();
  await expect(page.getByRole("list", { name: "Legend" }).first()).toContainText(/A.*Care.*B.*Biased.*C.*Baseline/);
  await expectNoOverflow(page);
});

test("committees are compared from the form, and come back when the batch is run again", async ({ page }) => {
  await fillForm(page, {
    name: "Two committees",
    cohorts: 1,
    first: { profiles: ["Care"] },
    second: { profiles: ["Biased"] },
  });
  await page.getByRole("button", { name: "Add a seat" }).click();
  await page.getByRole("button", { name: "Compare several committees…" }).click();
  await page.getByLabel("This committee is called").fill("four");
  await page.getByRole("button", { name: "Add a seat" }).click();
  await expect(page.getByRole("status")).toContainText(/2 arms.*Seats \(2\)/);
  await expectAccessible(page);
  await launch(page);
  await expectStatus(page, "Done");
  await expect(page.getByLabel("Arm", { exact: true }).getByRole("option")).toHaveText(["All", "committee 1", "four"]);
  await page.getByRole("link", { name: "Run again" }).click();
  await page.getByRole("button", { name: "four" }).click();
  await expect(page.getByRole("group", { name: "Fourth agent" }).getByLabel("Baseline")).toBeChecked();
});
