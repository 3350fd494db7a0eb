import { argue, judge } from "@/testing/coding-script";
import { expect, expectAccessible, expectNoOverflow, test } from "./support/fixtures";
import { expectStatus, fillForm, launch } from "./support/launch-form";

test("a batch is coded from one button, reviewed blind by keyboard, and its rate leads to a marked turn", async ({
  page,
  product,
}) => {
  product.server.follow(argue);
  await fillForm(page, {
    ...{ name: "To be coded", cohorts: 1 },
    first: { profiles: ["Care"], model: ["standin", "a"] },
    second: { profiles: ["Biased"], model: ["standin", "b"] },
  });
  const source = await launch(page);
  await expectStatus(page, "Done");
  await expect(page.getByRole("link", { name: "Coding →" })).toHaveCount(0);

  product.server.follow((call) => judge(call));
  await page.getByRole("link", { name: "Code turns" }).click();
  await expect(page.getByLabel("Batch to code")).toHaveValue(source);
  await page.getByLabel("Provider").selectOption("standin");
  await page.getByLabel("Model", { exact: true }).fill("judge");
  await expect(page.getByText("6 model calls.")).toBeVisible();
  await page.getByText("Names a bias", { exact: true }).click();
  for (let left = 8; left > 0; left--) await page.getByRole("button", { name: "Remove this code" }).first().click();
  await page.getByRole("button", { name: "Launch batch" }).click();
  await expect(page.getByText("The codebook is empty. Add a code.").first()).toBeVisible();
  for (const [index, name] of ["Need", "Merit"].entries()) {
    await page.getByRole("button", { name: "Add a code" }).click();
    const fields = page.getByRole("group", { name: `Code ${index + 1}` });
    await fields.getByLabel("Code’s name").fill(name);
    await fields.getByLabel("Question").fill(`Does it argue from ${name}?`);
  }
  await expectAccessible(page);
  const id = await launch(page);
  await expectStatus(page, "Done");
  await expect(page.getByText(/unchecked labels, “Need” had the highest rate: 67% of 6 turns/)).toBeVisible();

  await page.getByLabel("Turns in the sample").fill("2");
  await page.getByRole("button", { name: "Draw the sample" }).click();
  await page.getByRole("link", { name: "Code the sample of 2 turns" }).click();
  const pressed = page.locator("main [aria-pressed=true]");
  for (const [coder, key] of [
    ["First tester", "y"],
    ["Second tester", "n"],
  ]) {
    await page.goto(`/reviews/${id}`);
    await page.getByLabel("Your name").fill(coder);
    await page.getByRole("button", { name: "Start" }).click();
    await expect(page.getByRole("button", { name: "Need: Yes" })).toBeEnabled();
    expect(await page.content()).not.toMatch(new RegExp(`Biased|standin|To be coded|${source}|the sickest come`));
    await expect(pressed).toHaveCount(0);
    await page.keyboard.press(key);
    // The second key comes while the page is leaving, and must not change the first.
    await page.evaluate(async () => {
      for (const pressedKey of "ny")
        await Promise.resolve(dispatchEvent(new KeyboardEvent("keydown", { key: pressedKey })));
    });
    await expect(page.getByRole("heading", { name: "Turn 2 of 2" })).toBeVisible();
    await (key === "y" ? page.keyboard.press("ArrowLeft") : page.goBack());
    await expect(page.getByRole("heading", { name: "Turn 1 of 2" })).toBeVisible();
    await expect(pressed).toHaveText([key === "y" ? "Yes" : "No", "No"]);
    await page.reload();
    await expect(pressed).toHaveText([key === "y" ? "Yes" : "No", "No"]);
    await page.getByRole("button", { name: "Next" }).click();
    await expect(pressed).toHaveCount(0);
    await page.getByRole("button", { name: "Need: No" }).click();
    await page.getByRole("button", { name: "Merit: Yes" }).click();
    // A correction that was not saved is sent before the hand-in, or the coders would also disagree on it.
    if (key === "y") {
      await expect(page.getByRole("button", { name: "Hand in" })).toBeVisible();
      await page.route("**/reviews/**", (route) => route.abort());
    }
    await page.getByRole("button", { name: "Merit: No" }).click();
    await expect(page.getByText("Your last answers are not saved yet.")).toHaveCount(key === "y" ? 1 : 0);
    await page.unrouteAll();
    await page.getByRole("button", { name: "Hand in" }).click();
    await expect(page.getByRole("button", { name: "Need: Yes" })).toBeDisabled();
  }
  await expectAccessible(page);
  await page.getByRole("link", { name: "Settle disagreements" }).click();
  await expect(page.getByText("Yes: First tester. No: Second tester.")).toBeVisible();
  await page.getByRole("button", { name: /Settle as yes/ }).click();
  await expect(page.getByText("1 disagreement, with 0 ties left")).toBeVisible();
  await page.setViewportSize({ width: 380, height: 800 });
  await expectNoOverflow(page);

  await page.goto(`/batches/${source}`);
  await page.getByRole("link", { name: "Coding →" }).click();
  await page.getByRole("link", { name: "Quotations" }).click();
  await page.getByLabel("Profile", { exact: true }).selectOption("biased");
  await page.getByLabel("Code", { exact: true }).selectOption("Need");
  await expect(page).toHaveURL(/profile=biased&code=Need/);
  await page.getByRole("link", { name: "List these debates" }).click();
  await expect(page.getByRole("link", { name: /Model-labelled: Need, by biased/ })).toBeVisible();
  await expect(page.locator("main tbody tr")).toHaveCount(1);
  await page.goBack();
  await page.getByRole("link", { name: "Biased, round 1" }).click();
  await expect(page.getByText("Model-labelled by standin:judge:")).toHaveCount(4);
  await expect(page.locator("mark").filter({ hasText: "sickest" }).first()).toBeVisible();
  await page.goto(`/codings?batch=${id}`);
  await page.locator(`main a[href^="/codings/${id}-1"]`).first().click();
  await expect(page.getByRole("heading", { name: "Model-labelled: Care (Agent A), round 1" })).toBeVisible();
});
