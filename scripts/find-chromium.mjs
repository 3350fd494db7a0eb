import fs from "node:fs";
import path from "node:path";
import { attempt, toolScript } from "./run-tool.mjs";

// The headless shell comes first, since it takes much less processor time.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome.exe",
];

function onPath() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => fs.existsSync(file));
}

async function fromPlaywright() {
  const { chromium } = await import("@playwright/test");
  if (!fs.existsSync(chromium.executablePath()))
    attempt(process.execPath, [toolScript("@playwright/test", "playwright"), "install", "--no-shell", "chromium"]);
  return fs.existsSync(chromium.executablePath()) ? chromium.executablePath() : undefined;
}

function fromApt() {
  if (process.getuid?.() !== 0) return undefined;
  const quietly = { DEBIAN_FRONTEND: "noninteractive" };
  if (attempt("apt-get", ["update", "-qq"], quietly))
    attempt(
      "apt-get",
      ["install", "-y", "-qq", "--no-install-recommends", "chromium-headless-shell", "fonts-liberation"],
      quietly,
    );
  return onPath();
}

/** The settings that point the browser tests at a Chromium, which is installed if there is none. */
export async function chromiumSettings() {
  const browser = process.env.EQUIPOISE_CHROMIUM || onPath() || (await fromPlaywright()) || fromApt();
  if (browser && fs.existsSync(browser)) return { EQUIPOISE_CHROMIUM: browser };
  console.error("The browser tests need Chromium or Chrome. Install one, or set EQUIPOISE_CHROMIUM to its path.");
  process.exit(1);
}
