import fs from "node:fs";
import { expect, test } from "@playwright/test";
import { csvRecords, download } from "@/e2e/support/downloads";
import { callAction } from "@/e2e/support/server-actions";
import { PASSWORD, submit } from "@/e2e/support/team";
import { TRIES_FOR_AN_ACCOUNT } from "@/lib/access/limit-tries";
import { hashSecret } from "@/lib/base/hash-secret";
import { newDataFolder } from "@/testing/data-folder";
import { ask } from "@/testing/plain-http";
import { startDashboard, temporaryFolder, type RunningDashboard } from "@/testing/product-process";
import { newServerDatabase, queryAt, TEST_SERVER } from "@/testing/test-postgres";
import { startTlsProxy } from "@/testing/tls-proxy";

const ADMIN = { name: "Ada", email: "ada@example.org", password: PASSWORD };
const firstLink = ({ greeting }: RunningDashboard) => /\S+\/join\/\S+/.exec(greeting)[0];

// The proxy's certificate is self-signed.
test.use({ ignoreHTTPSErrors: true });

const cleanUps: (() => unknown)[] = [];
test.afterEach(async () => {
  while (cleanUps.length > 0) await cleanUps.pop()();
});

async function start(folder: string, settings: Record<string, string>, ...flags: string[]) {
  cleanUps.push(() => fs.rmSync(folder, { recursive: true }));
  const dashboard = await startDashboard({ ...settings, EQUIPOISE_DATA: folder }, 0, ["--no-open", ...flags]);
  cleanUps.push(() => dashboard.stop("SIGKILL"));
  return dashboard;
}

test("behind an HTTPS proxy, people join, sign out and in, and download at the public address alone", async ({
  page,
}) => {
  const proxy = await startTlsProxy();
  cleanUps.push(proxy.close);
  const dashboard = await start(newDataFolder(), { EQUIPOISE_PUBLIC_URL: proxy.url });
  proxy.passTo(dashboard.url);
  const signIn = () => submit(page, "Sign in", { "Email address": ADMIN.email, Password: PASSWORD });
  const listCookies = () => page.context().cookies(proxy.url);

  const invitation = await page.goto(firstLink(dashboard));
  expect(invitation.headers()).toHaveProperty("strict-transport-security");
  await submit(page, "Create my account", {
    "Your name": "Ada",
    "Email address": ADMIN.email,
    "New password": PASSWORD,
  });
  await page.waitForURL(`${proxy.url}/`);
  const cookies = await listCookies();
  expect(cookies).toMatchObject([{ name: expect.stringMatching(/^__Secure-/), secure: true, httpOnly: true }]);
  await page.getByRole("link", { name: "Account of Ada" }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.waitForURL(`${proxy.url}/sign-in`);
  expect(await listCookies()).toEqual([]);

  await page.goto(`${dashboard.url}/cohorts?q=32`);
  await signIn();
  await expect(page.locator("form").getByRole("alert")).toContainText(`Use the dashboard at ${proxy.url}`);
  await page.getByRole("link", { name: proxy.url }).click();
  await page.waitForURL(`${proxy.url}/sign-in?**`);
  await signIn();
  await page.waitForURL(`${proxy.url}/cohorts?q=32`);
  await expect(page.getByText("at this address")).toHaveCount(0);
  const { bytes } = await download(page, page.getByRole("button", { name: "Export" }), "CSV");
  expect(csvRecords(bytes).length).toBeGreaterThanOrEqual(8);

  const { stderr } = await dashboard.stop("SIGKILL");
  expect(stderr.split("\n").filter((line) => line && !line.startsWith('{"level":"info"'))).toEqual([]);
});

test("two web processes on one PostgreSQL server share their sessions, tokens, links and limits", async () => {
  test.skip(!TEST_SERVER, "Needs EQUIPOISE_TEST_DATABASE_URL.");
  const database = await newServerDatabase();
  cleanUps.push(database.drop);
  const origin = "https://team.example";
  const settings = { DATABASE_URL: database.url, EQUIPOISE_PUBLIC_URL: origin };
  // Started together, so that both migrate the new database and offer a secret for the cookies.
  const both = await Promise.all([0, 1].map(() => start(temporaryFolder(), settings, "--no-worker")));
  const [one, other] = both;
  const act = ({ url }: RunningDashboard, name: string, args: unknown[], cookie = "") =>
    callAction(url, `${name}Action`, args, { origin, cookie });
  const statuses = (headers: Record<string, string>) =>
    Promise.all(both.map(async ({ url }) => (await ask(`${url}/api/v1/profiles`, { headers })).status));

  // Each process printed a link for the first admin, and only one admin may come of them.
  const joins = await Promise.all(
    both.map((each, index) =>
      act(each, "join", [
        firstLink(both[1 - index])
          .split("/")
          .at(-1),
        { ...ADMIN, email: `${index}@example.org` },
      ]),
    ),
  );
  const admins = await queryAt<{ email: string }>(database.url, 'SELECT email FROM "User"');
  expect(admins).toHaveLength(1);
  const [{ email }] = admins;
  const { cookie: first } = joins.find(({ cookie }) => cookie);
  expect(await statuses({ cookie: first })).toEqual([200, 200]);

  const token = {
    authorization: `Bearer ${(await act(one, "createToken", [{ name: "Script" }], first)).result.value}`,
  };
  expect(await statuses(token)).toEqual([200, 200]);
  await act(other, "revokeToken", [hashSecret(token.authorization.slice("Bearer ".length))], first);
  expect(await statuses(token)).toEqual([401, 401]);

  const { cookie: second } = await act(other, "signIn", [{ email, password: PASSWORD }]);
  const password = `${PASSWORD} and more`;
  const { cookie: third } = await act(one, "changePassword", [{ current: PASSWORD, password }], second);
  expect([await statuses({ cookie: first }), await statuses({ cookie: third })]).toEqual([
    [401, 401],
    [200, 200],
  ]);
  await act(other, "signOut", [], third);
  expect(await statuses({ cookie: third })).toEqual([401, 401]);

  const guesses = await Promise.all(
    Array.from({ length: TRIES_FOR_AN_ACCOUNT + 2 }, (_, index) =>
      act(both[index % 2], "signIn", [{ email, password: "a guess" }]),
    ),
  );
  expect(guesses.filter(({ result }) => result.faults[0].message.includes("is wrong"))).toHaveLength(
    TRIES_FOR_AN_ACCOUNT,
  );
  await queryAt(database.url, `UPDATE "SignInTally" SET since = since - interval '15 minutes'`);
  const { cookie: last } = await act(one, "signIn", [{ email, password }]);
  expect(await statuses({ cookie: last })).toEqual([200, 200]);
  await queryAt(database.url, `UPDATE "Session" SET "expiresAt" = now() - interval '1 second'`);
  expect(await statuses({ cookie: last })).toEqual([401, 401]);
});
