import { ask } from "@/testing/plain-http";
import { onModel, TWO_PATIENTS } from "@/testing/small-studies";
import { expect, expectAccessible, test } from "./support/fixtures";
import { callAction } from "./support/server-actions";

test("batches and cohorts are deleted from the page, the command and the API, after saying what goes", async ({
  page,
  product,
}) => {
  const api = (path: string, asked = {}) => ask(`${product.url}/api/v1${path}`, asked);
  const addCohort = async (name: string) =>
    (await callAction(product.url, "saveCohortAction", [{ ...TWO_PATIENTS, name }])).result.value;
  const launch = async (name: string, cohort: string) =>
    (await api("/batches", { body: onModel(1, { name, cohorts: { ids: [cohort] } }) })).json();
  const [ward, other] = [await addCohort("Closed ward"), await addCohort("Other closed ward")];
  const [byPage, byCommand, withCohort] = [
    await launch("By page", ward),
    await launch("By command", ward),
    await launch("With its cohort", ward),
  ];
  expect(byPage.sharing).toBe("Each patient’s id, age, survival chance and needs go to standin at 127.0.0.1.");

  await page.goto(`/batches/${byPage.id}`);
  await page.getByRole("button", { name: "Delete By page" }).click();
  await expect(page.getByRole("alertdialog")).toContainText("the batch “By page”, with 1 debate, every reply");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Yes, delete it" }).click();
  await expect(page).toHaveURL("/batches");
  await expect(page.getByRole("link", { name: "By command" })).toBeVisible();
  await expect(page.getByRole("link", { name: "By page" })).toHaveCount(0);

  const unconfirmed = await product.command("delete", byCommand.id).ended;
  expect(unconfirmed).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("This deletes the batch “By command”"),
  });
  expect((await product.command("delete", byCommand.id, "--yes").ended).status).toBe(0);

  await page.goto(`/cohorts/${ward}`);
  await page.getByRole("button", { name: "Delete Closed ward" }).click();
  await expect(page.getByRole("alertdialog")).toContainText("what used it: the batch “With its cohort”");
  await page.getByRole("button", { name: "Yes, delete it" }).click();
  await expect(page).toHaveURL("/cohorts");

  const byApi = await launch("By the API", other);
  const refused = await api(`/cohorts/${other}`, { method: "DELETE" });
  expect([refused.status, refused.json().error.message]).toEqual([409, expect.stringContaining("“By the API”")]);
  const deleted = await api(`/cohorts/${other}?withBatches=yes`, { method: "DELETE" });
  expect(deleted.json()).toMatchObject({ batchIds: [byApi.id], cohortIds: [other] });

  for (const { id } of [byPage, byCommand, withCohort, byApi]) expect((await api(`/batches/${id}`)).status).toBe(404);
  expect((await api("/cohorts?q=closed")).json().total).toBe(0);
});
