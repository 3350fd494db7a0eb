import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { TEST_KEY } from "./plain-http";
import { COMMAND, productEnvironment, temporaryFolder } from "./product-process";

const TEMPLATES = path.resolve("node_modules", ".cache", "equipoise-templates");
/** All that decides what a new database holds. */
const INPUTS = [
  "package-lock.json",
  "prisma/migrations",
  "lib/studies/triage/primers",
  "lib/studies/triage/profiles/stored-profiles.ts",
];

function hashInputs(): string {
  const hash = createHash("sha256");
  const add = (file: string): void => {
    if (fs.statSync(file).isFile()) hash.update(fs.readFileSync(file));
    else for (const name of fs.readdirSync(file).sort()) add(path.join(file, name));
  };
  INPUTS.forEach(add);
  return hash.digest("hex").slice(0, 12);
}

const TEMPLATE = path.join(TEMPLATES, hashInputs());

function makeTemplate(): void {
  fs.mkdirSync(TEMPLATES, { recursive: true });
  const folder = fs.mkdtempSync(`${TEMPLATE}-new-`);
  // Any command that opens the database creates and migrates it.
  execFileSync(process.execPath, [COMMAND, "limit"], { cwd: folder, env: productEnvironment({ EQUIPOISE_DATA: "." }) });
  try {
    fs.renameSync(path.join(folder, "postgres"), TEMPLATE);
  } catch {
    // Another test file made it meanwhile.
  }
  fs.rmSync(folder, { recursive: true });
}

/** A data folder with a new, migrated database. Copying one saves the eight seconds of making it. */
export function newDataFolder(): string {
  if (!fs.existsSync(TEMPLATE)) makeTemplate();
  const folder = temporaryFolder();
  fs.cpSync(TEMPLATE, path.join(folder, "postgres"), { recursive: true });
  fs.writeFileSync(path.join(folder, "key"), TEST_KEY.value);
  return folder;
}
