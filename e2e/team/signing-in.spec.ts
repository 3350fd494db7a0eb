import type { Page } from "@playwright/test";
import { csvRecords, download } from "@/e2e/support/downloads";
import { expect, expectAccessible } from "@/e2e/support/fixtures";
import { expectStatus, runBatch } from "@/e2e/support/launch-form";
import { callAction } from "@/e2e/support/server-actions";
import { noteOn, PASSWORD, submit, test } from "@/e2e/support/team";
import { ask } from "@/testing/plain-http";
import { onModel } from "@/testing/small-studies";
import { SILENCE } from "@/testing/stand-in-server";

const signIn = (page: Page, name: string, password = PASSWORD) =>
  submit(page, "Sign in", { "Email address": `${name}@example.org`, Password: password });

test("an admin invites a researcher, whose batch carries their name after they are removed", async ({
  page,
  browser,
  team,
}) => {
  await page.goto("/people?from=link");
  await signIn(page, "admin", "not the password");
  await expect(page.getByText("The email address or the password is wrong.")).toBeVisible();
  await expectAccessible(page);
  await signIn(page, "ADMIN");
  await page.waitForURL("/people?from=link");
  await page.getByLabel("Role", { exact: true }).selectOption("researcher");
  await submit(page, "Create link", { "Who it is for": "The newcomer" });
  const link = await page.getByLabel("Invitation for The newcomer").inputValue();
  await expectAccessible(page);

  const guest = await browser.newPage({ baseURL: team.url });
  await guest.goto(link);
  const account = { "Your name": "<b>New</b> comer", "Email address": "reader@example.org", "New password": PASSWORD };
  await submit(guest, "Create my account", account);
  await expect(guest.getByText("This address already has an account")).toBeVisible();
  await submit(guest, "Create my account", { "Email address": "new@example.org" });
  await expect(guest.getByRole("link", { name: "Account of <b>New</b> comer" })).toBeVisible();
  await runBatch(guest, { name: "By the newcomer", cohorts: 1, first: { profiles: ["Care"] } });

  await page.reload();
  await page.getByRole("button", { name: "Password link: <b>New</b> comer" }).click();
  await expect(page.getByLabel("Password link for")).toHaveValue(/\/join\//);
  await page.getByRole("button", { name: "Withdraw: <b>New</b> comer" }).click();
  await expect(page.getByLabel("Password link for")).toHaveCount(0);
  await page.getByLabel("Role of Test admin").selectOption("reader");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("This is the only admin")).toBeVisible();
  await page.getByRole("button", { name: "Delete <b>New</b> comer" }).click();
  await page.getByRole("button", { name: "Yes, delete it" }).click();
  await expect(page.getByText("new@example.org")).toHaveCount(0);
  await guest.reload();
  await expect(guest.getByRole("heading", { name: "Sign in" })).toBeVisible();
  for (const spent of [link, team.firstLink]) expect((await ask(spent)).text).toContain("This link no longer works");
  await guest.close();
  await page.goto("/batches");
  await expect(page.getByRole("row", { name: /By the newcomer/ })).toContainText("by <b>New</b> comer");
  await expect(page.getByRole("row", { name: /Before sign-in/ })).toContainText("Done");
});

test("a reader is offered nothing to launch, keeps a token, changes their password and signs out", async ({
  page,
  team,
}) => {
  const elsewhere = await team.add("reader", "second");
  await page.goto(`/batches/${team.earlier}`);
  await signIn(page, "second");
  await expect(page.getByRole("button", { name: "Download" })).toBeVisible();
  await expect(page.getByRole("link", { name: /New batch|Run again/ })).toHaveCount(0);

  await test.step("once the sign-in has expired, a file is refused with that cause", async () => {
    const cookies = await page.context().cookies();
    await page.context().clearCookies();
    const header = page.locator("main > header");
    const chart = page
      .getByRole("region")
      .filter({ has: page.getByRole("button", { name: "Show table" }) })
      .first();
    for (const [place, item] of [
      [header, "CSV"],
      [header, "Print"],
      [chart, "PDF, one"],
    ] as const) {
      await place.getByRole("button", { name: /^(Download|Export)/ }).click();
      await page.getByRole("menuitem", { name: item }).click();
      await expect(place.getByRole("alert")).toContainText("Sign in again");
    }
    await page.context().addCookies(cookies);
    const { bytes } = await download(page, header.getByRole("button", { name: "Download" }), "CSV");
    expect(csvRecords(bytes)).not.toEqual([]);
    await expect(header.getByRole("alert")).toHaveCount(0);
  });
  await test.step("a page that refreshes itself stays, and says to sign in again", async () => {
    team.server.follow(() => SILENCE);
    const headers = team.people.researcher.bearer;
    const { id } = (await ask(`${team.url}/api/v1/batches`, { body: onModel(1), headers })).json();
    await page.goto(`/batches/${id}`);
    const cookies = await page.context().cookies();
    await page.context().clearCookies();
    await expect(page.getByText("Sign in again")).toBeVisible();
    await page.context().addCookies(cookies);
    await ask(`${team.url}/api/v1/batches/${id}/cancel`, { method: "POST", headers });
    await expectStatus(page, "Cancelled");
  });
  await page.goto("/batches/new");
  await expect(page.getByRole("heading", { name: "Your role does not open this page" })).toBeVisible();

  await page.getByRole("link", { name: "Account of Test second" }).click();
  await submit(page, "Create token", { "What a new token is for": "Notebook" });
  const headers = { authorization: `Bearer ${await page.getByLabel("Your new token").inputValue()}` };
  expect((await ask(`${team.url}/api/v1/profiles`, { headers })).status).toBe(200);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Revoke: Notebook" }).click();
  await expect(page.getByRole("row", { name: /Notebook/ })).toHaveCount(0);
  await expect(page.getByLabel("Your new token")).toHaveCount(0);
  expect((await ask(`${team.url}/api/v1/profiles`, { headers })).status).toBe(401);

  await submit(page, "Change password", { "Current password": PASSWORD, "New password": `${PASSWORD} and more` });
  await expect(page.getByText("Your password has been changed.")).toBeVisible();
  expect((await ask(`${team.url}/notes`, { headers: { cookie: elsewhere.cookie } })).status).toBe(307);
  const [session] = await page.context().cookies();
  expect(session).toMatchObject({ httpOnly: true, sameSite: "Lax" });
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await expect(page.getByRole("navigation")).toHaveCount(0);
  expect((await ask(`${team.url}/notes`, { headers: { cookie: `${session.name}=${session.value}` } })).status).toBe(
    307,
  );
});

test("a note carries its author, who alone can rewrite it", async ({ team: { url, earlier, people } }) => {
  const as = async (role: string, action: string, argument: unknown) =>
    (await callAction(url, action, [argument], { cookie: people[role].cookie })).result.faults?.[0].message;
  const note = noteOn(`${earlier}-1`, "mine", "My words");
  expect(await as("reader", "addNoteAction", note)).toBeUndefined();
  for (const role of ["researcher", "admin"]) {
    expect(await as(role, "addNoteAction", { ...note, text: "Not so" })).toContain("by Test reader");
    expect(await as(role, "editNoteAction", { id: "mine", version: 1, text: "Not so", tags: [] })).toContain(
      "by Test reader",
    );
  }
  for (const id of ["mine", "earlier"])
    expect(await as("researcher", "deleteNoteAction", id)).toContain("Add one of your own");
  const notes = async () =>
    csvRecords(Buffer.from((await ask(`${url}/notes/export?format=csv`, { headers: people.reader.bearer })).text));
  expect(await notes()).toMatchObject([
    { note: "Written alone", author: "" },
    { note: "My words", author: "Test reader" },
  ]);
  await as("admin", "deleteNoteAction", "mine");
  expect(await notes()).toHaveLength(1);
});

test("wrong passwords lock an account, and the command line lets an admin back in", async ({ team }) => {
  const { email } = await team.add("admin", "forgetful");
  const tryWith = async (password: string, from = "192.0.2.1") =>
    (await callAction(team.url, "signInAction", [{ email, password }], { "x-forwarded-for": from })).result?.faults?.[0]
      .message;
  const answers = await Promise.all(Array.from({ length: 12 }, (_, index) => tryWith("a guess", `192.0.2.${index}`)));
  expect(answers.filter((answer) => answer.includes("is wrong"))).toHaveLength(10);
  expect(await tryWith(PASSWORD)).toContain("Try again in 15 minutes");

  const { child, ended } = team.command("admin", email);
  child.stdin.end("set from the terminal\r\n");
  expect(await ended).toMatchObject({ status: 0, stdout: `${email} is an admin, with this new password.\n` });
  expect(await tryWith(PASSWORD)).toContain("is wrong");
  expect(await tryWith("set from the terminal")).toBeUndefined();
});

test("sign-in stays on when a restart forgets the public address", async ({ team }) => {
  await team.kill();
  await team.restart();
  expect((await ask(`${team.url}/api/v1/batches`)).status).toBe(401);
  expect((await ask(`${team.url}/batches`, { headers: { cookie: team.people.reader.cookie } })).status).toBe(200);
});
