import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { beforeAll, expect, it } from "vitest";
import { launchBatch } from "@/lib/batches/launch-batch";
import { localControl } from "@/lib/batches/local-control";
import { streamBackup } from "@/lib/store/backup/write-backup";
import { changePeople, findPerson, setRole } from "@/lib/store/people";
import { onModel } from "@/testing/small-studies";
import { withTestBed } from "@/testing/test-engine";
import { CLIENT_HEADER } from "./gate";
import { acceptInvitation, createFirstAdminLink, createPasswordLink, invite } from "./invitations";
import { limitTries, TRIES_FROM_AN_ADDRESS } from "./limit-tries";
import { openSessions } from "./sessions";
import { createToken, findTokenPerson } from "./tokens";

const bed = withTestBed();
const password = "four unrelated words here";
const request = new Headers({ [CLIENT_HEADER]: "192.0.2.1" });
let db, admin, spareFirstLink;

const secretOf = (link: string) => link.split("/").at(-1);
const join = async (link: string, name: string) => {
  const { email } = await acceptInvitation(db, secretOf(link), { name, email: `${name}@example.org`, password });
  return findPerson(db, { email });
};

beforeAll(async () => {
  db = bed.engine.database.db;
  spareFirstLink = await createFirstAdminLink(db);
  admin = await join(await createFirstAdminLink(db), "admin");
});

it("the links of earlier starts die with the first admin's arrival", async () => {
  await expect(join(spareFirstLink, "late")).rejects.toThrow("has been used");
  expect(await createFirstAdminLink(db)).toBeNull();
});

it("a link admits one of two who race for it, in its own role, and none once it has expired", async () => {
  const link = await invite(db, admin, { label: "One", role: "reader" });
  const raced = await Promise.allSettled(
    ["one", "two"].map((name) =>
      acceptInvitation(db, secretOf(link), { name, email: `${name}@example.org`, password, role: "admin" }),
    ),
  );
  expect(raced.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await db.user.count({ where: { role: "reader" } })).toBe(1);
  const old = await invite(db, admin, { label: "Old", role: "reader" });
  await db.invitation.updateMany({ where: { label: "Old" }, data: { expiresAt: new Date() } });
  await expect(join(old, "old")).rejects.toThrow("has expired");
});

it("a former admin's links die, and two admins cannot remove each other", async () => {
  const second = await join(await invite(db, admin, { label: "Second", role: "admin" }), "second");
  const links = [
    await invite(db, second, { label: "Back", role: "admin" }),
    await createPasswordLink(db, second, admin.id),
  ];
  const changes = await Promise.allSettled(
    [second, admin].map(({ id }) => changePeople(db, (tx) => setRole(tx, id, "reader"))),
  );
  expect(changes).toMatchObject([
    { status: "fulfilled" },
    { reason: { message: expect.stringContaining("only admin") } },
  ]);
  for (const link of links) await expect(join(link, "back")).rejects.toThrow("withdrawn");
});

it("a session holds in every web process, until a password link replaces the password", async () => {
  const [one, other] = [await openSessions(db, "https://team.example"), await openSessions(db, "https://team.example")];
  const [cookie] = await one.signIn(request, { email: admin.email, password });
  expect(cookie).toMatchObject({ secure: true, httpOnly: true });
  const signedIn = new Headers({ cookie: `${cookie.name}=${encodeURIComponent(cookie.value)}` });
  expect(await other.findSignedIn(signedIn)).toEqual(admin);
  const token = await createToken(db, admin, { name: "Leaked" });
  const link = await createPasswordLink(db, admin, admin.id);
  const credentials = await acceptInvitation(db, secretOf(link), {
    email: "other@example.org",
    password: `new ${password}`,
  });
  expect(credentials.email).toBe(admin.email);
  expect(await other.findSignedIn(signedIn)).toBeNull();
  expect(await findTokenPerson(db, `Bearer ${token}`)).toBeNull();
  expect(await one.signIn(request, credentials)).toHaveLength(1);
});

it("an address that guesses at many accounts is stopped, until its quarter of an hour is over", async () => {
  const guess = (index: number, address = "192.0.2.2") =>
    limitTries(db, { email: `${index}@example.org`, address }, () => Promise.reject(new Error("Wrong")));
  for (let index = 0; index < TRIES_FROM_AN_ADDRESS; index++) await expect(guess(index)).rejects.toThrow("Wrong");
  await expect(guess(-1)).rejects.toThrow("too many");
  await expect(guess(-1, "192.0.2.3")).rejects.toThrow("Wrong");
  await db.signInTally.updateMany({ data: { since: new Date(Date.now() - 15 * 60_000 - 1000) } });
  await expect(guess(-1)).rejects.toThrow("Wrong");
});

it("a backup keeps people and tokens, and nothing with which to sign in", async () => {
  const token = await createToken(db, admin, { name: "Nightly" });
  const backup = gunzipSync(await buffer(streamBackup(bed.engine.database, "0"))).toString();
  for (const kept of [admin.email, "Nightly"]) expect(backup).toContain(kept);
  const stored = [(await db.session.findFirst()).token, (await db.cookieSecret.findFirst()).value];
  for (const secret of [token.slice(4), password, ...stored]) expect(backup).not.toContain(secret);
});

it("\"latest\" never names another's batch, even at the database's own machine", async () => {
  const theirs = await launchBatch(bed.engine, onModel(1), { author: admin });
  await expect(localControl(bed.engine).stop("latest", "cancel")).rejects.toThrow("You have launched no batch");
  expect((await localControl(bed.engine, { viewer: { role: "admin", person: admin } }).report("latest")).id).toBe(
    theirs,
  );
});

it("a resume that is refused leaves the budget as it was", async () => {
  const { id, budget } = await bed.run(onModel(1, { budget: { tokens: 200 } }));
  await expect(localControl(bed.engine).resume(id, { tokens: 5 })).rejects.toThrow("reached its budget");
  expect((await localControl(bed.engine).report(id)).budget).toEqual(budget);
});
