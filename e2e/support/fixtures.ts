import fs from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import type { Environment } from "@/lib/settings";
import { newDataFolder } from "@/testing/data-folder";
import { startCommand, startDashboard } from "@/testing/product-process";
import { StandInServer } from "@/testing/stand-in-server";

export { expect };

/** The built product on a new database, with a stand-in server for every provider but OpenAI, which has no key and so is never called. */
export async function startProduct() {
  const folder = newDataFolder();
  const server = await StandInServer.start();
  const settings: Environment = { ...server.settings, OPENAI_API_KEY: "", OPENAI_BASE_URL: "", EQUIPOISE_DATA: folder };
  let dashboard = await startDashboard(settings);
  const { url } = dashboard;
  return {
    url,
    server,
    greeting: () => dashboard.greeting,
    command: (...args: string[]) => startCommand(args, settings),
    kill: () => dashboard.stop("SIGKILL"),
    restart: async (more: Environment = {}) =>
      void (dashboard = await startDashboard({ ...settings, ...more }, Number(new URL(url).port))),
    async close() {
      await dashboard.stop("SIGKILL");
      server.close();
      fs.rmSync(folder, { recursive: true });
    },
  };
}

type Product = Awaited<ReturnType<typeof startProduct>>;

// eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures that are needed from this pattern.
export async function withProduct({}, use: (product: Product) => Promise<void>) {
  const product = await startProduct();
  await use(product);
  await product.close();
}

/** Tests share one dashboard, so each looks only at what it or its file has made. */
export const test = base.extend<{ watchPage: void }, { product: Product }>({
  product: [withProduct, { scope: "worker", timeout: 120_000 }],
  baseURL: ({ product }, use) => use(product.url),
  // Every test also shows that no page throws, breaks the content policy or calls another host.
  watchPage: [
    async ({ context, product }, use) => {
      const faults: string[] = [];
      product.server.follow();
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on(
        "console",
        (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()),
      );
      context.on("request", (request) => {
        if (/^https?:/.test(request.url()) && !request.url().startsWith(product.url)) faults.push(request.url());
      });
      await use();
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

/** `only` names the rules to run, for a page that was just checked in full with another look. */
export async function expectAccessible(page: Page, only?: string[]) {
  // No page has frames, and describing the nodes that pass would take most of the time.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"], iframes: false });
  if (only) axe.withRules(only);
  const { violations } = await axe.analyze();
  expect(violations.map(({ id, nodes }) => `${page.url()} ${id}: ${nodes[0].html}`)).toEqual([]);
  await expectNoOverflow(page);
}

export async function expectNoOverflow(page: Page) {
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await expect.poll(overflow, { message: `${page.url()} scrolls sideways` }).toBeLessThanOrEqual(0);
}
