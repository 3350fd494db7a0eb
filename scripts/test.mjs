import { run, runQuietly, toolScript } from "./run-tool.mjs";
import { buildApp, buildCommand, install } from "./set-up.mjs";

// A starved test runs out of time, so the two suites take turns, and only checks with no time limit give way.
const tool = (name, ...args) =>
  runQuietly(name, [toolScript(name === "tsc" ? "typescript" : name, name), ...args], { givesWay: true });

/** An installed browser, or else Playwright's own. */
async function chromiumSettings() {
  const installed = import("chrome-launcher").then(({ Launcher }) => Launcher.getFirstInstallation());
  // It throws if there is none.
  const found = await installed.catch(() => undefined);
  const browser = process.env.EQUIPOISE_CHROMIUM || found;
  if (!browser)
    run(process.execPath, [toolScript("@playwright/test", "playwright"), "install", "--only-shell", "chromium"]);
  return browser ? { EQUIPOISE_CHROMIUM: browser } : {};
}

async function asRun(built) {
  const inNode = runQuietly("vitest", [toolScript("vitest"), "run", "--reporter", "dot"]);
  const settings = await chromiumSettings();
  await Promise.all([built, inNode]);
  await runQuietly("playwright", [toolScript("@playwright/test", "playwright"), "test", "--project", "dashboard"], {
    env: settings,
  });
}

async function asWritten(built) {
  // The first two read the types that the app's build writes.
  await built;
  await tool("eslint", "--max-warnings", "0", ".");
  await tool("tsc");
  await tool("prettier", "--check", "--log-level", "warn", ".");
  await tool("tsx", "scripts/migration.ts", "check");
}

async function asInstalled(built) {
  if (!process.argv.includes("--installs")) return;
  await built;
  await runQuietly("both installs", ["scripts/check-installs.mjs"], { givesWay: true });
}

install();
buildCommand();
const built = buildApp();
await Promise.all([asRun(built), asWritten(built), asInstalled(built)]);
if (!process.env.EQUIPOISE_TEST_DATABASE_URL)
  console.log(
    "Skipped the tests that need a PostgreSQL server. Set EQUIPOISE_TEST_DATABASE_URL to run them, or use .ci/run.",
  );
console.log(process.exitCode ? "Some checks failed. See above." : "Every check passed.");
