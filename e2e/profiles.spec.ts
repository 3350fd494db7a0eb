import { expect, expectAccessible, test } from "./support/fixtures";
import { expectStatus, launch, seatFields } from "./support/launch-form";

test("a profile is copied, tried, run and edited, and its batch keeps the old version", async ({ page, product }) => {
  const name = page.getByLabel("Name", { exact: true });
  const instructions = page.getByRole("textbox", { name: "Instructions" });
  const save = () => page.getByRole("button", { name: "Save profile" }).click();

  await test.step("a copy of a paper's profile is refused with what was typed kept, then tried unsaved", async () => {
    await page.goto("/profiles/biased");
    await page.getByRole("link", { name: "Edit a copy" }).click();
    await expect(name).toHaveValue("biased (copy)");
    for (const number of [6, 5, 4, 3, 2, 1]) await page.getByRole("button", { name: `Remove trait ${number}` }).click();
    await page.getByRole("button", { name: "Add a trait" }).click();
    await page.getByLabel("Under").fill("sixty");
    await page.getByLabel("How strongly").selectOption("strong");
    await instructions.fill("Speak <b>plainly</b>.");
    await page.getByLabel("Collection").selectOption("care");
    await page.getByLabel("Temperature").fill("0.4");
    await name.fill("new");
    await save();
    await expect(page.getByRole("alert").filter({ hasText: "Nothing was saved" })).toContainText(
      "favoured trait 1 under: Give a number",
    );
    await expect(instructions).toHaveValue("Speak <b>plainly</b>.");
    await page.getByLabel("Under").fill("60");

    await page.getByRole("button", { name: "Show the exact prompt" }).click();
    const message = page
      .getByRole("article", { name: "The exact prompt" })
      .getByRole("group", { name: "User message" });
    await expect(message).toContainText(/<passage from=[^]*fairness audit[^]*age: under 60\s+Speak <b>plainly<\/b>/);
    const shown = await message.textContent();
    await page.getByLabel("Provider").selectOption("standin");
    await page.getByLabel("Model", { exact: true }).fill("alpha");
    await page.getByRole("button", { name: "Try one turn" }).click();
    await expect(page.getByRole("article", { name: "The trial turn" })).toContainText("alpha speaks at round 1.");
    expect(product.server.calls).toMatchObject([{ body: { temperature: 0.4, messages: [{}, { content: shown }] } }]);
    await expectAccessible(page);
    await save();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("New");
  });
  const profile = page.url();

  await page.getByRole("link", { name: "Use in a batch" }).click();
  await expect(seatFields(page, "Second").getByLabel("New", { exact: true })).toBeChecked();
  await page.getByLabel("Number of cohorts").fill("1");
  for (const other of ["Utilitarian", "Egalitarian", "Rawlsian", "Prioritarian", "Libertarian"])
    await seatFields(page, "First").getByLabel(other, { exact: true }).uncheck();
  const unread = page.getByText("the texts and instructions of “New” go unread");
  await expect(unread).toBeVisible();
  await seatFields(page, "Second").getByLabel("Provider").selectOption("standin");
  await expect(unread).toHaveCount(0);
  await seatFields(page, "Second").getByLabel("Model", { exact: true }).fill("alpha");
  const id = await launch(page);
  await expectStatus(page, "Done");

  await test.step("of two edits, the later cannot overwrite the earlier, and can be saved apart", async () => {
    await page.goto(profile);
    await page.getByRole("link", { name: "Edit", exact: true }).click();
    await instructions.fill("The later edit.");
    const other = await page.context().newPage();
    await other.goto(`${profile}/edit`);
    await other.getByRole("textbox", { name: "Instructions" }).click();
    await other.getByRole("textbox", { name: "Instructions" }).fill("The earlier edit.");
    await other.getByRole("button", { name: "Save profile" }).click();
    await expect(other.getByRole("group", { name: "Instructions" })).toContainText("The earlier edit.");
    await other.close();
    await save();
    await expect(page.getByText("changed or deleted after you opened it")).toBeVisible();
    await name.fill("..");
    await page.getByRole("button", { name: "Save as a new profile" }).click();
    await expect(page.getByRole("group", { name: "Instructions" })).toContainText("The later edit.");
    await page.getByRole("button", { name: "Delete .." }).click();
    await page.getByRole("button", { name: "Yes, delete it" }).click();
    await page.waitForURL("/profiles");
    await expect(page.getByRole("link", { name: "..", exact: true })).toHaveCount(0);
  });

  await page.goto(`/batches/${id}/settings`);
  await expect(page.getByRole("row", { name: /^Profile “New”/ })).toContainText("Speak <b>plainly</b>.");
  await expect(page.getByRole("row", { name: /^Second agent/ })).toContainText("temperature 0.4");
  await page.getByRole("link", { name: "Run again" }).click();
  await expect(page.getByText("“New” has since been edited")).toBeVisible();
  await expect(seatFields(page, "Second").getByLabel("New (as it ran)")).toBeChecked();

  await seatFields(page, "Second").getByLabel("Provider").selectOption("rules");
  await launch(page);
  await expectStatus(page, "Done");
  await expect(unread).toBeVisible();

  await page.goto(`${profile}/edit`);
  await expect(page.locator("form[inert]")).toHaveCount(0);
  await name.fill("Renamed");
  await save();
  await page.getByRole("link", { name: "Its debates" }).click();
  await expect(page.getByRole("status")).toHaveText("2 debates");
  await page
    .getByRole("link", { name: /against new/i })
    .first()
    .click();
  await expect(unread).toBeVisible();
});
