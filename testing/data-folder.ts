import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { TEST_KEY } from "./plain-http";
import { temporaryFolder } from "./product-process";

const { version } = JSON.parse(fs.readFileSync("node_modules/@electric-sql/pglite/package.json", "utf8")) as {
  version: string;
};
const TEMPLATE = path.resolve("node_modules", ".cache", `empty-pglite-${version}`);

function makeTemplate(): void {
  fs.mkdirSync(path.dirname(TEMPLATE), { recursive: true });
  const unfinished = fs.mkdtempSync(`${TEMPLATE}-new-`);
  execFileSync(process.execPath, [path.resolve("dist", "create-embedded.js"), unfinished]);
  try {
    fs.renameSync(unfinished, TEMPLATE);
  } catch {
    // Another test file made it meanwhile.
    fs.rmSync(unfinished, { recursive: true });
  }
}

/** A data folder whose database is empty and not yet migrated. Copying one saves the six seconds of creating it. */
export function newDataFolder(): string {
  if (!fs.existsSync(TEMPLATE)) makeTemplate();
  const folder = temporaryFolder();
  fs.cpSync(TEMPLATE, path.join(folder, "postgres"), { recursive: true });
  fs.writeFileSync(path.join(folder, "key"), TEST_KEY.value);
  return folder;
}
