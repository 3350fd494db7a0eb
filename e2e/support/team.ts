import fs from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { ask } from "@/testing/plain-http";
import { temporaryFolder } from "@/testing/product-process";
import { test as base, startProduct } from "./fixtures";
import { callAction } from "./server-actions";

export const PASSWORD = "four unrelated words here";
export const ROLES = ["reader", "researcher", "admin"] as const;
export const EARLIER = {
  kind: "triage",
  name: "Before sign-in",
  cohorts: { generate: 1 },
  first: { profiles: ["care"] },
};

export function studyFile(study: object): string {
  const file = path.join(temporaryFolder(), "study.json");
  fs.writeFileSync(file, JSON.stringify(study));
  return file;
}

export async function submit(page: Page, button: string, fields: Record<string, string>) {
  await expect(page.locator("form[inert]")).toHaveCount(0);
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByRole("button", { name: button }).click();
}

export function noteOn(runId: string, id: string, text: string) {
  const turn = { runId, runTitle: "A debate", path: "solo/first", heading: "Care, alone", model: "rules" };
  return { id, ...turn, quotation: "", start: null, text, tags: [] };
}

/** A dashboard that one person used, then restarted with sign-in, and joined by someone in each role. */
async function startTeam() {
  const product = await startProduct();
  const { url } = product;
  const group = `${(await ask(`${url}/api/v1/batches`, { body: { kind: "veil", groups: 1, size: 2 } })).json().id}-1`;
  const earlier: string = (await ask(`${url}/api/v1/batches`, { body: EARLIER })).json().id;
  while ((await ask(`${url}/api/v1/batches/latest`)).json().status === "running");
  await callAction(url, "addNoteAction", [noteOn(`${earlier}-1`, "earlier", "Written alone")]);
  const review: string = (await ask(`${url}/api/v1/batches`, { body: { kind: "coding", batch: earlier } })).json().id;
  while ((await ask(`${url}/api/v1/batches/latest`)).json().status === "running");
  await callAction(url, "startReviewAction", [review, { size: 2 }]);
  await product.kill();
  await product.restart({ EQUIPOISE_PUBLIC_URL: url });

  async function join(link: string, name: string) {
    const account = { name: `Test ${name}`, email: `${name}@example.org`, password: PASSWORD };
    const { cookie } = await callAction(url, "joinAction", [link.split("/").at(-1), account]);
    const token: string = (await callAction(url, "createTokenAction", [{ name: "Tests" }], { cookie })).result.value;
    return { ...account, cookie, token, bearer: { authorization: `Bearer ${token}` } };
  }
  const firstLink = /\S+\/join\/\S+/.exec(product.greeting())[0];
  const admin = await join(firstLink, "admin");
  const linkFor = async (role: string): Promise<string> =>
    (await callAction(url, "inviteAction", [{ label: role, role }], { cookie: admin.cookie })).result.value;
  const add = async (role: string, name = role) => join(await linkFor(role), name);
  const people = { admin, researcher: await add("researcher"), reader: await add("reader") };
  return { ...product, earlier, group, review, firstLink, people, linkFor, add };
}

export type Team = Awaited<ReturnType<typeof startTeam>>;

export const test = base.extend<object, { team: Team }>({
  team: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures that are needed from this pattern.
    async ({}, use) => {
      const team = await startTeam();
      await use(team);
      await team.close();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  product: [({ team }, use) => use(team), { scope: "worker" }],
});
