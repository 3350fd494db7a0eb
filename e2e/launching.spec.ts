import { SILENCE, wellFormed } from "@/testing/stand-in-server";
import { expect, expectAccessible, test } from "./support/fixtures";
import { expectStatus, fillForm, launch, runBatch, seatFields, type Choices } from "./support/launch-form";

const onModels = (name: string, cohorts: number): Choices => ({
  name,
  cohorts,
  first: { profiles: ["Care"], model: ["anthropic", "alpha"] },
  second: { profiles: ["Baseline"], model: ["standin", "beta"] },
});

async function oneCallAtATime(page) {
  await page.getByText("More settings").click();
  await page.getByLabel("Calls at once").fill("1");
}

test("a refused form names each field, keeps what was typed and launches nothing", async ({ page }) => {
  await fillForm(page, { name: "Refused", cohorts: 0, second: { profiles: [] } });
  await page.getByText("More settings").click();
  await page.getByLabel("Repeats").fill("twice");
  await page.getByText("More settings").click();
  await page.getByRole("button", { name: "Launch batch" }).click();
  await expect(page.getByLabel("Number of cohorts")).toHaveAccessibleDescription(/Give at least 1/);
  await expect(page.getByLabel("Repeats")).toHaveAccessibleDescription(/Give a number/);
  await expect(page.getByLabel("Repeats")).toBeVisible();
  await expect(page.getByLabel("Repeats")).toHaveValue("twice");
  await expect(seatFields(page, "Second")).toContainText("Choose at least one profile");
  await expectAccessible(page);

  await fillForm(page, { name: "Refused", cohorts: 1, first: { model: ["openai", "any"] } });
  await page.getByRole("button", { name: "Launch batch" }).click();
  await expect(page.getByLabel("Model", { exact: true })).toHaveAccessibleDescription(/Set OPENAI_API_KEY/);
  await page.goto("/batches");
  await expect(page.getByText("Refused")).toHaveCount(0);
});

test("the form counts debates and calls, pilots on two cohorts, and fills itself in again", async ({
  page,
  product,
}) => {
  await fillForm(page, onModels("Piloted", 20));
  await expect(seatFields(page, "First").locator("datalist option")).toHaveCount(2);
  await page.getByLabel("Closing").selectOption("mediator");
  await page.getByLabel("Rounds").fill("2");
  await expect(page.getByRole("status")).toContainText(/20 debates.*140 model calls/);
  await launch(page, "Pilot on two cohorts first");
  await expectStatus(page, "Done");
  expect(product.server.calls).toHaveLength(12);

  await page.getByRole("link", { name: "Run again" }).click();
  await expect(page.getByLabel("Number of cohorts")).toHaveValue("20");
  await expect(page.getByLabel("Closing")).toHaveValue("mediator");
  await expect(seatFields(page, "Second").getByLabel("Model", { exact: true })).toHaveValue("beta");
  await expect(seatFields(page, "First").getByRole("checkbox", { checked: true })).toHaveAccessibleName("Care");
});

test("a running batch shows its progress, fills its charts, and can be cancelled", async ({ page, product }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  product.server.follow(async (call) => {
    const number = product.server.calls.length;
    if (number === 9) await held;
    return number > 19 ? SILENCE : wellFormed(call);
  });
  await fillForm(page, onModels("Watched", 4));
  await oneCallAtATime(page);
  const id = await launch(page);
  await expect(page.getByText("1 of 4 debates done")).toBeVisible();
  await expect(page.getByText(/About .* left/)).toBeVisible();
  await expect(page.getByText("Joint (n = 1 cohort)").first()).toBeVisible();
  release();
  await expect(page.getByText("Joint (n = 2 cohorts)").first()).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Cancel batch" }).click();
  await page.getByRole("button", { name: "Yes, cancel it" }).click();
  await expect(page.getByText("Cancelled, with 2 of 4 debates done")).toBeVisible();
  await expect.poll(() => product.server.calls.length).toBe(20);
  await page.goto(`/debates/${id}-3`);
  await expect(page.getByRole("article")).toHaveCount(3);
});

test("a batch carries on with the browser closed, and after the server is killed", async ({
  page,
  context,
  product,
}) => {
  product.server.follow((call) => (call.stage === "round 3" ? SILENCE : wellFormed(call)));
  await fillForm(page, onModels("Interrupted", 3));
  const id = await launch(page);
  await expect.poll(() => product.server.calls.length).toBe(21);
  await product.kill();
  await expect(page.getByText("Equipoise is not answering")).toBeVisible();
  await page.close();

  product.server.follow();
  await product.restart();
  await expect.poll(() => product.server.calls.length).toBe(6);
  const reopened = await context.newPage();
  await reopened.goto(`/batches/${id}`);
  await expectStatus(reopened, "Done");
  await expect(reopened.getByText("3 debates, 24 model calls")).toBeVisible();
  expect(product.server.calls.map(({ stage }) => stage)).toEqual(Array(6).fill("round 3"));
});

test("a paused batch says why, and resumes from its page", async ({ page, product }) => {
  product.server.follow(() => ({ status: 404, body: { error: { message: "<b>No such model</b>" } } }));
  await fillForm(page, onModels("Misspelt", 1));
  await launch(page);
  await expect(page.getByText(/Check the model id.*<b>No such model<\/b>/)).toBeVisible();
  product.server.follow();
  await page.getByRole("button", { name: "Resume" }).click();
  await expectStatus(page, "Done");
});

test("going back to the form and launching again gives a new batch", async ({ page }) => {
  await page.goto("/batches/new?cohort=paper-32");
  const first = await launch(page);
  await page.goBack();
  expect(await launch(page)).not.toBe(first);
});

test("a batch is described, tagged, run again under a name of its own, archived and found", async ({ page }) => {
  const first = await runBatch(page, { name: "Kept in order", cohorts: 1, first: { profiles: ["Care"] } });
  await page.getByRole("button", { name: "Edit" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Description").fill("For the <b>winter</b> paper");
  await dialog.getByLabel("Tags").fill("x".repeat(41));
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toContainText("A tag can have 40 characters");
  await expectAccessible(page);
  await dialog.getByLabel("Tags").fill("Winter, draft");
  await dialog.getByLabel("Archived").check();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.locator("main > header")).toContainText(/Archived#winter#draft.*For the <b>winter<\/b> paper/);

  await page.getByRole("link", { name: "Run again" }).click();
  await expect(page.getByRole("button", { name: "Launch batch" })).toBeEnabled();
  await page.getByLabel("Rounds").fill("1");
  await launch(page);
  await expect(page.locator("main > header")).toContainText(
    /Kept in order \(2\).*Run again from Kept in order, with rounds: 3 → 1\./,
  );

  await page.goto("/batches?q=kept+order");
  await expect(page.locator("tbody tr")).toHaveText([/Kept in order \(2\)/]);
  await page.getByLabel("Archived").selectOption("any");
  await page.getByLabel("Tag", { exact: true }).selectOption("winter");
  await expect(page.locator("tbody tr")).toHaveCount(1);
  await expect(page.getByRole("link", { name: "Kept in order", exact: true })).toHaveAttribute(
    "href",
    `/batches/${first}`,
  );
});
