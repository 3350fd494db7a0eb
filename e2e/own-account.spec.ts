import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { newDataFolder } from "@/testing/data-folder";
import { ask } from "@/testing/plain-http";
import { startCommand, startDashboard } from "@/testing/product-process";
import { startProduct } from "./support/fixtures";
import { EARLIER, PASSWORD } from "./support/team";

const NO_KEY = { headers: { cookie: "" } };
const canBeAnother = process.platform === "linux" && process.geteuid() === 0;

async function statusForAnother(url: string): Promise<number> {
  const script = `fetch("${url}", { redirect: "manual" }).then(({ status }) => process.stdout.write(String(status)))`;
  return Number((await promisify(execFile)(process.execPath, ["-e", script], { uid: 65534, cwd: "/" })).stdout);
}

test("without sign-in only its own account is served, and `admin` turns sign-in on at once", async () => {
  const product = await startProduct();
  const { url } = product;
  try {
    // After a first request, which is when Next begins to listen for upgrades.
    expect((await ask(url)).status).toBe(200);
    const upgrade = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "" };
    const launched = await ask(`${url}/api/v1/batches`, { headers: upgrade, body: EARLIER });
    expect([launched.status, launched.json().name]).toEqual([201, EARLIER.name]);
    expect((await ask(url, { headers: { ...upgrade, host: "rebound.example" } })).status).toBe(403);

    if (process.platform === "linux") {
      expect(product.greeting()).not.toContain("key");
      expect((await ask(`${url}/api/v1/batches`, NO_KEY)).status).toBe(200);
    }
    for (const address of canBeAnother ? ["/", "/api/v1/cohorts", "/?key=test-key"] : [])
      expect(await statusForAnother(url + address), address).toBe(403);
    if (canBeAnother) expect(await statusForAnother(`${url}/health`)).toBe(200);

    const admin = product.command("admin", "admin@example.org");
    admin.child.stdin.end(`${PASSWORD}\n`);
    expect((await admin.ended).status).toBe(0);
    if (canBeAnother) expect(await statusForAnother(`${url}/sign-in`)).toBe(200);
    expect((await ask(`${url}/api/v1/batches`)).status).toBe(401);
    expect((await ask(`${url}/cohorts`)).headers.location).toContain("/sign-in");
  } finally {
    await product.close();
  }
});

test("where the system cannot tell the account, a link with a lasting key lets its owner in", async ({ page }) => {
  test.skip(process.platform === "win32", "The stand-in for the browser's opener is a shell script.");
  const folder = newDataFolder();
  const [keyFile, opened] = [path.join(folder, "key"), path.join(folder, "opened")];
  fs.rmSync(keyFile);
  for (const opener of ["open", "xdg-open"])
    fs.writeFileSync(path.join(folder, opener), `#!/bin/sh\nprintf %s "$*" > "${opened}"`, { mode: 0o755 });
  const preload = `-r ${JSON.stringify(path.resolve("testing/hide-socket-tables.cjs"))}`;
  const settings = { EQUIPOISE_DATA: folder, NODE_OPTIONS: preload, PATH: folder };
  let dashboard = await startDashboard(settings, 0, []);
  const { url } = dashboard;
  try {
    const key = fs.readFileSync(keyFile, "utf8").trim();
    expect(dashboard.greeting).toContain(`${url}/?key=${key}`);
    for (const address of ["/", "/?key=wrong", "/api/v1/cohorts"])
      expect((await ask(url + address)).text).toContain("only the account that started it");

    await expect.poll(() => fs.existsSync(opened) && fs.readFileSync(opened, "utf8")).toMatch(/open\.html$/);
    const redirect = fs.readFileSync(opened, "utf8");
    expect([keyFile, redirect].map((file) => fs.statSync(file).mode & 0o077)).toEqual([0, 0]);
    await page.goto(`file://${redirect}`);
    await expect(page).toHaveURL(`${url}/`);
    await expect(page.getByRole("link", { name: "Cohorts" }).first()).toBeVisible();

    await dashboard.stop();
    dashboard = await startDashboard(settings, Number(new URL(url).port));
    expect((await page.goto(`${url}/cohorts`)).status()).toBe(200);
    const cancel = (token) => startCommand(["cancel", "latest", "--server", url], { EQUIPOISE_TOKEN: token }).ended;
    expect((await cancel(key)).stderr).toContain("no batches yet");
    expect((await cancel("")).stderr).toMatch(/EQUIPOISE_TOKEN.*only the account/);
  } finally {
    await dashboard.stop("SIGKILL");
    fs.rmSync(folder, { recursive: true });
  }
});
