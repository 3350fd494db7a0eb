// npm runs this before it packs, and when it installs from a git URL, so that no user's first start has to build.
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./run-tool.mjs";
import { buildApp, buildCommand, install } from "./set-up.mjs";

// For a git URL, npm has just installed the packages itself.
if (!fs.existsSync(path.join(ROOT, "node_modules", "esbuild"))) install();
buildCommand();
await buildApp();
