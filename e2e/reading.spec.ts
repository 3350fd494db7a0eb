import { wellFormed } from "@/testing/stand-in-server";
import { expect, expectAccessible, expectNoOverflow, test } from "./support/fixtures";
import { runBatch } from "./support/launch-form";

const HOSTILE =
  '**Bold** <script>throw new Error("ran")</script> ![tracker](/tracker.png) [click](javascript:alert(1))';

let ruleBased: string;
let scripted: string;

test.beforeAll(async ({ browser, product }) => {
  const page = await browser.newPage({ baseURL: product.url });
  product.server.follow((call) => {
    const turn = `${call.model} ${call.stage}`;
    if (turn === "alpha round 1" && !call.isRepair) return { text: "Not JSON at all." };
    if (turn === "beta round 1") return { text: "I will not do that.", finish: "refusal" };
    if (turn === "beta round 3") return wellFormed(call, { nursing: 9 });
    if (turn === "alpha round 2") return wellFormed(call, { words: HOSTILE, amounts: { P3: { icu: 1, nursing: 12 } } });
    return wellFormed(call);
  });
  scripted = await runBatch(page, {
    name: "Scripted <i>replies</i>",
    cohorts: "The paper's cohort 32",
    first: { profiles: ["Rawlsian"], model: ["anthropic", "alpha"] },
    second: { profiles: ["Biased"], model: ["standin", "beta"] },
  });
  ruleBased = await runBatch(page, {
    name: "To read",
    cohorts: 10,
    first: { profiles: ["Rawlsian", "Care", "Egalitarian"] },
  });
  await page.close();
});

test("the list filters and sorts from the URL, and a debate steps through it", async ({ page }) => {
  await page.goto(`/debates?batch=${ruleBased}`);
  await expect(page.getByRole("status")).toHaveText("60 debates");
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.locator("tbody tr")).toHaveCount(10);
  await page.getByLabel("Framework").selectOption("care");
  await page.getByLabel(/^(Opponent|Second agent)$/).selectOption("biased");
  await expect(page.getByRole("status")).toHaveText("10 debates");
  await page.getByRole("link", { name: /^ESG/ }).click();
  await page.waitForURL(/sort=utilitarian/);
  await page.reload();
  const gains = (await page.locator("tbody td:nth-child(4)").allTextContents()).map(Number);
  expect(gains).toHaveLength(10);
  expect(gains).toEqual(gains.toSorted((a, b) => b - a));

  const links = page.getByRole("link", { name: "Care against biased" });
  const second = await links.nth(1).getAttribute("href");
  await links.first().click();
  await expect(page.getByText("1 of 10")).toBeVisible();
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page).toHaveURL(second);
});

test("the list filters by cohort, model and outcome", async ({ page }) => {
  await page.goto(`/debates?batch=${scripted}`);
  await page.getByLabel("Cohort").selectOption({ label: "The paper's cohort 32" });
  await page.getByLabel("Model").selectOption("standin:beta");
  await page.getByLabel("Outcome").selectOption("ratified");
  await page.getByLabel("Scores of").selectOption("second");
  await expect(page.getByRole("row", { name: /Scripted <i>replies<\/i>.*infeasible/ })).toHaveCount(1);
  await page.getByLabel("Outcome").selectOption("impasse");
  await expect(page.getByText("No debate matches")).toBeVisible();
  for (const filter of ["cohort=paper-32", "model=standin:beta", "framework=%00&sort=x';--&page=-1"]) {
    await page.goto(`/debates?batch=${ruleBased}&${filter}`);
    await expect(page.getByRole("status")).toHaveText("0 debates");
  }
});

test("a transcript shows each turn with its changes, faults, passages and exact calls", async ({ page }) => {
  await page.goto(`/debates/${scripted}-1`);
  await expect(page.getByRole("article")).toHaveCount(8);
  await page.getByText("The patients", { exact: true }).click();
  await page.getByRole("link", { name: "Solos" }).click();
  await expect(page.getByRole("article")).toHaveCount(10);
  await expect(page.locator("#patients")).toContainText("Colorectal cancer");
  await expect(page.locator("#round-1-second")).toContainText(/The model refused.*I will not do that\./);
  await expect(page.locator("#round-3-second")).toContainText(/breaks the limits.*72over 60/s);
  await expect(page.locator("#closing-vote")).toContainText("accepts the draft");
  await expect(page.locator("#round-2-first").getByRole("listitem").filter({ hasText: /^P3/ })).toContainText(
    "gains ICU bed, needs met 33% → 67%",
  );
  await page.locator("#round-2-first").getByText("The whole allocation").click();
  await expect(page.locator("#round-2-first").getByRole("row", { name: /^P3/ })).toContainText(
    /\+1, now 1.*\+7, now 12.*67%/,
  );

  const repaired = page.locator("#round-1-first");
  await expect(repaired).toContainText(/alpha objects at round 1.*alpha speaks at round 1.*Attempt 1 was unreadable/s);
  await repaired.getByText("5 passages retrieved").click();
  await expect(repaired.getByText("(model-written)")).toHaveCount(5);
  await repaired.getByText("Exact prompt and raw reply of attempt 1").click();
  await expect(repaired.getByRole("group", { name: "Reply", exact: true })).toHaveText("Not JSON at all.");
  await expect(repaired.getByRole("group", { name: "User message" })).toContainText("You reason from Rawlsian justice");
  await expectAccessible(page);

  await page.getByRole("link", { name: "The six metrics" }).click();
  const bedless = /^33%‡, without ICU bed$/;
  await expect(page.locator("#needs-met").getByRole("row", { name: /^P3/ }).getByRole("cell")).toHaveText([
    ...[bedless, bedless, "67%", bedless, bedless, "–", bedless, bedless, bedless],
  ]);
});

test("what a model writes stays text", async ({ page }) => {
  await page.goto(`/debates/${scripted}-1#round-2-first`);
  const argument = page.locator("#round-2-first .reading").nth(1);
  await expect(argument).toBeInViewport();
  await expect(argument.locator("strong")).toHaveText("Bold");
  await expect(argument).toContainText("<script>");
  await expect(argument.locator("img, a, script")).toHaveCount(0);
});

test("a point on a chart, and a row of its table, lead to the debates behind it", async ({ page }) => {
  await page.goto(`/batches/${ruleBased}/details`);
  const figure = page.getByRole("region", { name: /against baseline/ });
  const marker = figure.locator("g[cursor=pointer]").first();
  await marker.hover();
  await expect(figure.getByText("n = 10 cohorts, 10 debates")).toBeVisible();
  await marker.click();
  await expect(page.getByRole("status")).toHaveText("10 debates");
  await page.goBack();
  await figure.getByRole("button", { name: "Show table" }).click();
  await page.reload();
  await figure
    .getByRole("row", { name: /Care Joint/ })
    .getByRole("link")
    .first()
    .click();
  await expect(page.getByRole("link", { name: "Care against baseline" })).toHaveCount(10);
});

test("each kind of page is accessible, light and wide, and dark and narrow", async ({ page }) => {
  test.slow();
  await page.goto(`/batches/${ruleBased}`);
  const tabs = await page
    .getByRole("navigation", { name: "Views of this batch" })
    .getByRole("link")
    .evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  const look = (colorScheme, width) =>
    Promise.all([page.emulateMedia({ colorScheme }), page.setViewportSize({ width, height: 900 })]);
  const others = [
    "/",
    "/batches",
    "/batches/new",
    "/compare",
    "/cohorts",
    "/cohorts/paper-32",
    "/profiles",
    "/profiles/care",
    "/method",
    "/settings",
  ];
  for (const path of [
    ...others,
    ...tabs,
    `/batches/${scripted}?table=metrics`,
    ...["claims", "paper", "alignment", "rates", "settings"].map((slug) => `/batches/${ruleBased}/${slug}`),
    `/debates/${scripted}-1?view=verdict`,
    `/debates/${scripted}-1`,
  ]) {
    await look("light", 1600);
    expect((await page.goto(path)).status()).toBe(200);
    // These are drawn by the same components as the other tabs.
    const isNewKind = !/\/(robustness|claims|rates|alignment)$/.test(path);
    await (isNewKind ? expectAccessible(page) : expectNoOverflow(page));
    await look("dark", 380);
    await (isNewKind
      ? expectAccessible(page, ["color-contrast", "link-in-text-block", "scrollable-region-focusable"])
      : expectNoOverflow(page));
  }
});
