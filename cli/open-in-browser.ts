import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

/** Opens the link through a private file: the link holds the key, and any account can read a command's arguments. */
export function openInBrowser(link: string, dataFolder: string): void {
  const page = path.join(dataFolder, "open.html");
  fs.writeFileSync(page, `<!doctype html><meta http-equiv="refresh" content="0; url=${link}">`, { mode: 0o600 });
  // Errors are ignored: without a browser, the user still has the printed link.
  spawn(OPENERS[process.platform] ?? "xdg-open", [page], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}
