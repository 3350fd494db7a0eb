import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { npmCommand, ROOT, run, runQuietly } from "./run-tool.mjs";

const BUILD_INPUTS = [
  "app",
  "cli",
  "components",
  "lib",
  "prisma",
  "next.config.ts",
  "package.json",
  "package-lock.json",
];
const NOT_BUILT = /\.test\.ts$|[\\/]generated$/;

function hashInto(hash, file) {
  if (NOT_BUILT.test(file)) return;
  if (fs.statSync(file).isFile()) hash.update(path.relative(ROOT, file)).update(fs.readFileSync(file));
  else for (const name of fs.readdirSync(file).sort()) hashInto(hash, path.join(file, name));
}

/** Null if the stamp shows that the work was done for these very inputs. Otherwise, what writes the stamp. */
export function unlessDone(inputs, stampFile) {
  const hash = createHash("sha256");
  for (const input of inputs) hashInto(hash, path.join(ROOT, input));
  const digest = hash.digest("hex");
  const stamp = path.join(ROOT, stampFile);
  return fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === digest
    ? null
    : () => fs.writeFileSync(stamp, digest);
}

function readPackages(file) {
  const lock = path.join(ROOT, file);
  return fs.existsSync(lock) ? JSON.parse(fs.readFileSync(lock, "utf8")).packages : {};
}

/** By npm's own record of what it installed, so that a user's `npm ci` counts too. */
function isInstalled() {
  const installed = readPackages("node_modules/.package-lock.json");
  return Object.entries(readPackages("package-lock.json")).every(
    ([folder, { version, optional }]) => folder === "" || optional || installed[folder]?.version === version,
  );
}

export function install() {
  if (isInstalled()) return;
  console.error("Installing packages…");
  // No dependency needs its install script, and Prisma's would download an engine.
  run(...npmCommand(["ci", "--include=dev", "--ignore-scripts", "--global=false", "--loglevel=error"]));
}

export function buildCommand() {
  const markDone = unlessDone(BUILD_INPUTS, "dist/.built");
  if (!markDone) return;
  run(process.execPath, ["scripts/build-node.mjs"]);
  markDone();
}

export async function buildApp() {
  const markDone = unlessDone(BUILD_INPUTS, ".next/.built");
  if (!markDone) return;
  // A Turbopack build links to node_modules, and npm drops those links when it packs.
  if (await runQuietly("the build of the app", ["node_modules/next/dist/bin/next", "build", "--webpack"])) markDone();
  else process.exit(1);
}
