import { defineConfig } from "@playwright/test";
import { TEST_KEY } from "./testing/plain-http";

const keyCookie = { ...TEST_KEY, domain: "127.0.0.1", path: "/", expires: -1, httpOnly: true, secure: false };

export default defineConfig({
  // A dashboard and its browser mostly wait for each other, so they fill only one core.
  workers: 2,
  timeout: 150_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1360, height: 900 },
    storageState: { cookies: [{ ...keyCookie, sameSite: "Lax" }], origins: [] },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.EQUIPOISE_CHROMIUM, args: ["--disable-gpu"] },
  },
  projects: [
    { name: "dashboard", testDir: "e2e", testIgnore: "real-model/**", outputDir: "test-results/dashboard" },
    { name: "real-model", testDir: "e2e/real-model", outputDir: "test-results/real-model", timeout: 0 },
  ],
});
