// Generates the Prisma client, and bundles what runs outside Next: the command, its threads and its child processes.
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { ROOT, runTool } from "./run-tool.mjs";

// Prisma downloads an engine that `generate` never runs, unless this names a file that exists.
runTool("prisma", ["generate", "--no-hints"], {
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  CHECKPOINT_DISABLE: "1",
});

fs.rmSync(path.join(ROOT, "dist"), { recursive: true, force: true });
// A PDF embeds its font. This one has the widths of Helvetica, which the charts are laid out for.
const FONTS = {
  "regular.ttf": "400Regular/Arimo_400Regular.ttf",
  "bold.ttf": "700Bold/Arimo_700Bold.ttf",
  LICENSE: "LICENSE_FONT",
};
for (const [name, source] of Object.entries(FONTS)) {
  fs.cpSync(
    path.join(ROOT, "node_modules", "@expo-google-fonts", "arimo", source),
    path.join(ROOT, "dist", "fonts", name),
  );
}
// For what that font lacks: Noto for the scripts whose letters join or move, and Unifont for all the rest.
for (const name of fs.readdirSync(path.join(ROOT, "node_modules", "@fontsource"))) {
  const script = name.replace("noto-sans-", "");
  const from = path.join(ROOT, "node_modules", "@fontsource", name);
  const file = `${name}-${name === "unifont" ? "latin" : script}-400-normal.woff`;
  fs.cpSync(path.join(from, "files", file), path.join(ROOT, "dist", "fonts", `${script}.woff`));
  fs.cpSync(path.join(from, "LICENSE"), path.join(ROOT, "dist", "fonts", `LICENSE-${script}`));
}
// unpdf bundles PDF.js without its character maps, so they are taken from PDF.js's own package, of the same version.
fs.cpSync(path.join(ROOT, "node_modules", "pdfjs-dist", "cmaps"), path.join(ROOT, "dist", "cmaps"), {
  recursive: true,
});
const { dependencies } = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
await build({
  absWorkingDir: ROOT,
  entryPoints: {
    equipoise: "cli/main.ts",
    "solver-worker": "lib/studies/triage/scoring/solver/solver-worker.ts",
    "policy-worker": "lib/studies/commons/policy/policy-worker.ts",
    "memory-watchdog": "lib/retrieval/memory-watchdog.ts",
    "upload-worker": "lib/retrieval/upload-worker.ts",
    "create-embedded": "lib/store/embedded/create-embedded.ts",
    "database-thread": "lib/store/embedded/database-thread.ts",
    "analysis-thread": "lib/batches/analysis/analysis-thread.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  // An install has only the dependencies, so any other package that the code imports is bundled.
  external: Object.keys(dependencies),
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
});
