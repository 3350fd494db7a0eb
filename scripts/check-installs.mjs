// Installs the product as users do, from a packed file and from a git URL, and uses each install from another folder.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { npmCommand, ROOT } from "./run-tool.mjs";
import { unlessDone } from "./set-up.mjs";

const PACKAGING = [
  ...["package.json", "package-lock.json", ".npmrc", ".gitignore", "next.config.ts"],
  ...["build", "prepare", "set-up", "build-node", "run-tool"].map((name) => `scripts/${name}.mjs`),
];
const NOBODY = { uid: 65_534, gid: 65_534 };
const STUDY = { kind: "triage", name: "Installed", cohorts: { generate: 1 }, first: { profiles: ["rawlsian"] } };

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "equipoise installs ")));
const isRoot = process.getuid?.() === 0;
// Neither the settings of the npm that runs this, nor a developer's keys.
const environment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_|EQUIPOISE_|ANTHROPIC_|OPENAI_|DATABASE_URL$|XDG_)/.test(name),
  ),
);

async function output(program, args, options) {
  return (await promisify(execFile)(program, args, { env: environment, maxBuffer: 2 ** 26, ...options })).stdout.trim();
}

function folder(...names) {
  const made = path.join(scratch, ...names);
  fs.mkdirSync(made, { recursive: true });
  return made;
}

async function packedFile() {
  return path.join(
    scratch,
    await output(...npmCommand(["pack", "--silent", "--pack-destination", scratch]), { cwd: ROOT }),
  );
}

/** Of the files as they are now, committed or not. */
async function gitUrl() {
  const repository = folder("repository.git");
  const git = (...args) => output("git", ["--git-dir", repository, ...args], { cwd: ROOT });
  await git("init", "--bare");
  await git("--work-tree", ROOT, "add", "--all");
  await git("--work-tree", ROOT, "-c", "user.name=Check", "-c", "user.email=check@example.org", "commit", "-m", "Now");
  return `git+${pathToFileURL(repository).href.replaceAll("%20", " ")}`;
}

function stateOf(installed) {
  const files = fs.readdirSync(installed, { recursive: true }).sort();
  return files.map((file) => `${file} ${fs.statSync(path.join(installed, file)).mtimeMs}`);
}

async function tryDashboard(command, options, batch) {
  const child = spawn(command[0], [...command.slice(1), "serve", "--port", "0", "--no-open"], {
    ...options,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "close");
  try {
    let url, key;
    for await (const line of readline.createInterface(child.stdout)) {
      key ??= /\?key=(\S+)/.exec(line)?.[1];
      url = /Equipoise is at (\S+)/.exec(line)?.[1];
      if (url) break;
    }
    child.stdout.resume();
    assert.ok(url, "The dashboard did not start.");
    async function load(address) {
      const response = await fetch(url + address, { headers: key && { authorization: `Bearer ${key}` } });
      assert.equal(response.status, 200, address);
      return response.text();
    }
    const page = await load(`/debates/${batch}-1`);
    assert.match(page, /rule-based, not a language model/i);
    await load(/src="(\/_next\/[^"]+\.js)"/.exec(page)[1]);
    assert.match(await load(`/batches/${batch}/export?format=zip`), /charts\/.*\.pdf/);
    await load("/cohorts/template?format=xlsx");
  } finally {
    child.kill();
    await ended;
  }
}

async function check(name, source) {
  const startedAt = Date.now();
  // Both need the same dependencies, so the second install keeps those of the first.
  const prefix = folder("install");
  const installed = path.join(prefix, "node_modules", "equipoise");
  for (const earlier of [installed, ...["package.json", "package-lock.json"].map((file) => path.join(prefix, file))])
    fs.rmSync(earlier, { recursive: true, force: true });
  await output(...npmCommand(["install", "--prefix", prefix, "--prefer-offline", "--no-audit", await source()]), {
    cwd: prefix,
  });
  const before = stateOf(installed);

  const home = folder(name, "home");
  fs.writeFileSync(path.join(home, "study.json"), JSON.stringify(STUDY));
  fs.writeFileSync(path.join(home, ".env"), "EQUIPOISE_DATA=data\n");
  if (isRoot) fs.chownSync(home, NOBODY.uid, NOBODY.gid);
  const options = { cwd: home, env: { ...environment, HOME: home }, ...(isRoot && NOBODY) };
  const command =
    process.platform === "win32"
      ? [process.execPath, path.join(installed, "dist", "equipoise.js")]
      : [path.join(prefix, "node_modules", ".bin", "equipoise")];

  const ran = JSON.parse(await output(command[0], [...command.slice(1), "run", "study.json", "--json"], options));
  assert.deepEqual(ran.runs, { total: 2, done: 2, failed: 0 });
  const policy = path.join(installed, "examples", "policies", "greedy.js");
  await output(command[0], [...command.slice(1), "commons", "play", "gathering", policy, "--episodes", "1"], options);
  await tryDashboard(command, options, ran.batch);
  assert.deepEqual(stateOf(installed), before, "The install was written to.");
  console.log(`Passed: the install from ${name}, in ${Math.round((Date.now() - startedAt) / 1000)} s.`);
}

fs.chmodSync(scratch, 0o755);
try {
  await check("a packed file", packedFile);
  // That install builds everything again, so it is checked only after a change to packaging. Commit the new stamp.
  const markDone = unlessDone(PACKAGING, "scripts/git-install.stamp");
  if (markDone) await check("a git URL", gitUrl).then(markDone);
  else console.log("Skipped the install from a git URL: no packaging file has changed since it passed.");
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
