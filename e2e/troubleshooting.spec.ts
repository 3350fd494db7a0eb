import { onModel, readSample } from "@/testing/small-studies";
import { SILENCE, wellFormed } from "@/testing/stand-in-server";
import { expect, expectAccessible, test } from "./support/fixtures";
import { expectStatus, fillForm, launch, seatFields } from "./support/launch-form";

const onStandIn = (id: string) => ({
  first: { profiles: ["Care"], model: ["standin", id] as [string, string] },
  second: { profiles: ["Baseline"], model: ["standin", id] as [string, string] },
});

test("the form names its own fields, keeps its input through Settings, and uses the price set there", async ({
  page,
}) => {
  await fillForm(page, { name: "Kept", cohorts: 1, ...onStandIn("old") });
  await page.getByLabel("Closing").selectOption("mediator");
  const [first, mediator] = [seatFields(page, "First"), page.getByRole("group", { name: "Mediator" })];
  await first.getByLabel("Provider").selectOption("anthropic");
  await first.getByLabel("Model", { exact: true }).fill("claude-sonnet-4-5");
  await expect(mediator.getByLabel("Model", { exact: true })).toHaveValue("claude-sonnet-4-5");
  await mediator.getByLabel("Model", { exact: true }).fill("");
  await expect(first.getByLabel("Model", { exact: true })).toHaveValue("claude-sonnet-4-5");

  await page.getByLabel("Passages a turn").fill("11");
  await page.getByLabel("Budget in US dollars").fill("lots");
  await first.getByText("Sampling").click();
  await first.getByLabel("Extra fields").fill("seed=7");
  await page.getByRole("button", { name: "Launch batch" }).click();
  const refusal = page.getByRole("alert").filter({ hasText: "Nothing was launched" });
  for (const words of [
    "First agent, Extra fields: Give a JSON object",
    "Mediator, Model: Give the model's id.",
    "Passages a turn: Give at most 10.",
    "Budget in US dollars: Give a number.",
  ])
    await expect(refusal).toContainText(words);
  await expect(page.getByLabel("Passages a turn")).toHaveAccessibleDescription(/Give at most 10/);

  await page.getByLabel("Closing").selectOption("ratify");
  await page.getByLabel("Passages a turn").fill("2");
  await page.getByLabel("Budget in US dollars").fill("5");
  await first.getByLabel("Extra fields").fill('{"service_tier": "auto"}');
  await seatFields(page, "Second").getByLabel("Provider").selectOption("rules");
  await page.getByRole("button", { name: "Launch batch" }).click();
  await expect(refusal).toContainText("No price is known for anthropic:claude-sonnet-4-5");

  await page.getByRole("navigation").getByRole("link", { name: "Settings" }).click();
  const price = page.getByRole("form", { name: "Set a price" });
  await price.getByLabel("Model").fill("antropic:claude-sonnet-4-5");
  await price.getByLabel("Input").fill("1");
  await price.getByLabel("Output").fill("1");
  await price.getByRole("button", { name: "Save price" }).click();
  await expect(price).toContainText('No provider is called "antropic". Use anthropic, openai, ollama or standin.');
  await price.getByLabel("Model").fill("anthropic:claude-sonnet-4-5");
  await price.getByRole("button", { name: "Fill it in" }).click();
  await price.getByRole("button", { name: "Save price" }).click();
  await expect(page.getByRole("row", { name: /claude-sonnet-4-5 \$3 \$15 \$0.3 \$3.75/ })).toBeVisible();

  await page.goBack();
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Kept");
  await expect(page.getByRole("region", { name: "Before you launch" })).toContainText(/About \$0\.\d/);
  await launch(page);
  await expectStatus(page, "Done");
  await page.goto("/batches/new");
  await expect(page.getByRole("button", { name: "Launch batch" })).toBeEnabled();
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Triage debates");
});

test("a pilot whose amounts do not fit is offered priorities, and its transcript then shows both", async ({
  page,
  product,
}) => {
  const { justification: words } = JSON.parse(readSample("reply-arithmetic.txt"));
  product.server.follow((call) => wellFormed(call, { nursing: 50, words, priorities: { P3: "highest" } }));
  await fillForm(page, { name: "Overdrawn", cohorts: 3, ...onStandIn("small") });
  await launch(page, "Pilot on two cohorts first");
  await expect(page.getByText(/turns of standin:small were unusable/)).toBeVisible();
  await expect(page.getByRole("button", { name: "Resume" })).toHaveText("Resume anyway");
  await page.getByRole("link", { name: "Run it again by priorities" }).click();
  await expect(page.getByLabel("Agents answer with")).toHaveValue("priorities");
  const id = await launch(page, "Pilot on two cohorts first");
  await expectStatus(page, "Done");

  await page.goto(`/debates/${id}-1`);
  const turn = page.getByRole("article").first();
  await expect(turn).toContainText("Highest: P3.");
  await turn.getByText("The whole allocation").click();
  await expect(turn.getByRole("row", { name: /^P3 highest/ })).toBeVisible();
  await expect(turn).toContainText("A rule made these amounts from the priorities.");
  expect(await turn.locator(".reading").first().innerText()).toBe(words);
  await expectAccessible(page);
});

test("a failing provider shows on the batch's page, where a hung call is dropped and a budget is first given", async ({
  page,
  product,
  request,
}) => {
  const failing = { status: 503, body: { error: { message: "Warming up." } } };
  product.server.follow((call) => [SILENCE, failing][product.server.calls.length - 1] ?? wellFormed(call));
  const { id } = await (await request.post("/api/v1/batches", { data: onModel(1) })).json();
  await page.goto(`/batches/${id}`);
  await expect(page.getByText(/The last, on .*standin is busy or failing.*Warming up/)).toBeVisible();
  await expect(page.locator("main > header")).toContainText("1 model call");
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByLabel("Budget in tokens").fill("900000");
  await expect(page.getByText(/A call has waited \d+ seconds/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Drop it" }).click();
  await expect(page.locator("main > header")).toContainText("2 failed tries, at least");
  await page.getByRole("button", { name: "Resume" }).click();
  await expectStatus(page, "Done");
  expect((await (await request.get(`/api/v1/batches/${id}`)).json()).budget).toEqual({ tokens: 900_000 });
});

test("a reply that is too deep or too slow to parse is shown, searched and exported as plain text", async ({
  page,
  product,
}) => {
  const words = { "round 1": ">".repeat(3000), "round 2": "- ".repeat(2000), "round 3": `zebra ${"*a ".repeat(5000)}` };
  product.server.follow((call) => wellFormed(call, { words: words[call.stage] ?? "It is **fair**." }));
  const launched = await page.request.post("/api/v1/batches", { data: onModel(1) });
  const { id } = await launched.json();
  await page.goto(`/batches/${id}`);
  await expectStatus(page, "Done");

  await page.goto(`/debates/${id}-1?in=list&q=zebra`);
  const plain = Object.values(words).flatMap((text) => [text.trim(), text.trim()]);
  await expect(page.locator(".reading pre")).toHaveText(plain);
  await expect(page.locator(".reading pre mark")).toHaveText(["zebra", "zebra"]);
  await page.getByRole("link", { name: "Solos" }).click();
  await expect(page.locator(".reading strong", { hasText: /^fair$/ }).first()).toBeAttached();
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  const exported = await page.request.get(`/debates/${id}-1/export?format=md`);
  expect(await exported.text()).toContain(`\`\`\`text\n${words["round 1"]}\n\`\`\``);
});
