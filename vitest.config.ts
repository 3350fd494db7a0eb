import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{app,cli,components,lib}/**/*.test.{ts,tsx}"],
    // Many tests wait on a process or a server, so two files at once suit even two cores.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Loading the product anew for each file would take a fifth of the time. No test replaces a module.
    isolate: false,
    unstubEnvs: true,
    // As the command sets it: see cli/main.ts.
    execArgv: ["--wasm-tiering-budget=30000000"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
