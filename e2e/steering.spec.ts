import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { onModel } from "@/testing/small-studies";
import { wellFormed } from "@/testing/stand-in-server";
import { csvRecords, download } from "./support/downloads";
import { expect, expectAccessible, test } from "./support/fixtures";
import { expectStatus, fillForm, launch } from "./support/launch-form";

test("a batch is priced, estimated, stopped by its budget, paused, resumed and billed", async ({ page, product }) => {
  await page.goto("/settings");
  await expect(page.locator("main [inert]")).toHaveCount(0);
  const form = page.getByRole("form", { name: "Set a price" });
  await form.getByLabel("Model").fill("ollama:priced");
  await form.getByLabel("Input").fill("two");
  await form.getByRole("button").click();
  await expect(form).toContainText(/Give a number.*This is missing/);
  await form.getByLabel("Input").fill("2");
  await form.getByLabel("Output").fill("100");
  await form.getByRole("button").click();
  await expect(page.getByRole("row", { name: /ollama:priced \$2 \$100/ })).toBeVisible();
  await page.getByLabel("Calls at once to ollama").fill("1");
  await page.getByRole("button", { name: "Save the limits of ollama" }).click();
  await expect(page.getByRole("row", { name: /^ollama .*In force/ })).toBeVisible();

  let gate = Promise.resolve();
  product.server.follow(async (call) => (await gate, wellFormed(call)));
  product.server.promptTokens = () => 3000;
  const model: [string, string] = ["ollama", "priced"];
  await fillForm(page, {
    name: "On a budget",
    cohorts: 2,
    first: { profiles: ["Care"], model },
    second: { profiles: ["Baseline"], model },
  });
  await expect(page.getByRole("region", { name: "Before you launch" })).toContainText(/About \$1\.\d0.*tokens in/);
  await page.getByLabel("Budget in US dollars").fill("0.05");
  await launch(page);
  await expect(page.getByText("It has reached its budget of $0.05.")).toBeVisible();
  await expect(page.locator("main > header")).toContainText("5 model calls, 15,200 tokens, $0.05");
  await expectAccessible(page);

  let release;
  gate = new Promise((resolve) => (release = resolve));
  await page.getByLabel("Budget in US dollars").fill("1");
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(page.getByRole("link", { name: "Its budget is $1.00" })).toBeVisible();
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(page.getByText("It was paused from the dashboard.")).toBeVisible();
  release();
  await page.getByRole("button", { name: "Resume", exact: true }).click();
  await expectStatus(page, "Done");
  expect([product.server.calls.length, product.server.mostInFlight]).toEqual([16, 1]);

  await page.getByRole("link", { name: "Details" }).click();
  await page.getByRole("link", { name: "Cost", exact: true }).click();
  await expect(page.getByText("It has made 16 model calls: 48,640 tokens, $0.16.")).toBeVisible();
  await expectAccessible(page);
  const costs = await download(page, page.getByRole("button", { name: "Download", exact: true }), "Costs");
  expect(csvRecords(costs.bytes).map(({ costUsd }) => costUsd)).toEqual(Array(16).fill("0.01"));
  const costPage = page.url();
  await page.getByRole("link", { name: "Run again" }).click();
  await expect(page.getByLabel("Budget in US dollars")).toHaveValue("1");
  await page.goto(costPage.replace(/batches\/(\w+).*/, "debates/$1-1"));
  await expect(page.locator("main > header")).toContainText("8 model calls, 24,320 tokens, $0.08");
  expect((await product.command("limit", "ollama", "--remove").ended).stdout).toBe("None is set.\n");
});

test("while the dashboard holds the database, commands go through it", async ({ product, request }) => {
  const [study, backup] = [test.info().outputPath("study.json"), test.info().outputPath("backup")];
  fs.writeFileSync(study, JSON.stringify(onModel(1, { concurrency: 1 })));
  let delay = 2000;
  product.server.follow(async (call) => (await sleep(delay), wellFormed(call)));
  const running = product.command("run", study, "--json");
  await expect.poll(() => product.server.calls.length).toBeGreaterThan(0);
  expect((await product.command("pause", "latest").ended).status).toBe(0);
  const paused = await running.ended;
  expect([paused.status, JSON.parse(paused.stdout).status]).toEqual([1, "paused"]);
  expect(paused.stderr).toContain(`Going through the dashboard at ${product.url}`);
  delay = 0;
  expect((await product.command("resume", "latest").ended).stdout).toMatch(/1 of 1 run done.*8 model calls/);
  expect(product.server.calls).toHaveLength(8);

  const [exported, cancelled, backedUp, restored] = await Promise.all(
    [
      ["export", "latest"],
      ["cancel", "latest"],
      ["backup", backup],
      ["restore", study],
    ].map((args) => product.command(...args).ended),
  );
  expect(csvRecords(Buffer.from(exported.stdout))).toHaveLength(9);
  expect(cancelled).toMatchObject({ status: 2, stderr: expect.stringContaining("has already ended (done)") });
  expect([backedUp.status, gunzipSync(fs.readFileSync(backup)).toString("utf8").slice(-30)]).toEqual([
    0,
    expect.stringMatching(/\["end",\d+\]\n$/),
  ]);
  expect(restored).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`in use by the dashboard at ${product.url}`),
  });
  expect(await (await request.get("/health")).json()).toMatchObject({ status: "ok", database: "ok", worker: "ok" });
});
