import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

/** By way of a private file, since every account can read a command's arguments, and the link holds the key. */
export function openInBrowser(link: string, dataFolder: string): void {
  const page = path.join(dataFolder, "open.html");
  fs.writeFileSync(page, `<!doctype html><meta http-equiv="refresh" content="0; url=${link}">`, { mode: 0o600 });
  // Where there is no browser, the printed link serves.
  spawn(OPENERS[process.platform] ?? "xdg-open", [page], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}
