// The lists of routes and actions come from the build, so one that is missing from the tables below fails here.
import { expect } from "@/e2e/support/fixtures";
import { builtActions, callAction, readManifest } from "@/e2e/support/server-actions";
import { EARLIER, ROLES, test, type Team } from "@/e2e/support/team";
import { ask } from "@/testing/plain-http";

const VISITORS = ["anyone", ...ROLES] as const;
type Least = (typeof VISITORS)[number];

const PAGES: Record<Least, string[]> = {
  anyone: ["/sign-in", "/join/[secret]"],
  reader: [
    ...["/", "/account", "/compare", "/method", "/notes", "/settings"],
    ...["/batches", "/batches/[id]/[[...view]]", "/batches/[id]/cost"],
    ...["/debates", "/debates/[id]", "/debates/[id]/beside", "/[runs]", "/[runs]/[id]"],
    ...["/cohorts", "/cohorts/[id]", "/profiles", "/profiles/[name]"],
    ...["/reviews/[id]", "/reviews/[id]/disagreements"],
    ...["/library", "/library/[name]", "/library/[name]/[document]"],
  ],
  researcher: [
    "/batches/new",
    "/cohorts/new",
    "/cohorts/import",
    "/cohorts/[id]/edit",
    "/profiles/new",
    "/wordings",
    "/profiles/[name]/edit",
  ],
  admin: ["/people"],
};

const ROUTES: Partial<Record<Least, string[]>> = {
  anyone: ["/health", "/api/v1/openapi.json", "/api/v1/study.schema.json"],
  reader: [
    ...["/batches/[id]/export", "/[runs]/[id]/call", "/[runs]/[id]/export", "/notes/export"],
    ...["/cohorts/export", "/cohorts/template", "/figures/pdf", "/account/check"],
  ],
};

const OPERATIONS: Partial<Record<Least, string[]>> = {
  reader: [
    "listBatches",
    "getBatch",
    "getFindings",
    "exportBatch",
    "listCohorts",
    "listProfiles",
    "listWordings",
    "listDebates",
    "scoreAllocation",
  ],
  researcher: [
    "launchBatch",
    "importBatch",
    "editBatch",
    "pauseBatch",
    "resumeBatch",
    "cancelBatch",
    "deleteBatch",
    "deleteCohort",
    "setComparators",
    "planBatch",
  ],
};

const ACTIONS: Record<Least, string[]> = {
  anyone: ["signIn", "join", "signOut"],
  reader: [
    "addNote",
    "editNote",
    "deleteNote",
    "star",
    "changePassword",
    "createToken",
    "revokeToken",
    "openExample",
    "saveAnswer",
    "handIn",
    "settle",
  ],
  researcher: [
    ...[
      "launch",
      "estimate",
      "stop",
      "resume",
      "budget",
      "dropCalls",
      "reprice",
      "listModels",
      "editBatch",
      "deleteBatch",
      "deleteCohorts",
      "describeSharing",
    ],
    ...["importCohorts", "saveCohort", "archiveCohorts", "saveProfile", "deleteProfile", "showPrompt", "tryTurn"],
    ...["saveWording", "deleteWording", "previewWording", "plan", "setComparators", "startReview"],
    ...["createCollection", "deleteCollection", "upload", "retitle", "deleteDocument", "search"],
  ],
  admin: ["price", "suggestPrice", "limit", "invite", "passwordLink", "withdrawLink", "setRole"],
};

const namesIn = (table: object): string[] => Object.values(table).flat().sort();

/** Each door with each visitor, and whether it should open. */
function* visits(table: Partial<Record<Least, string[]>>, { people }: Team) {
  for (const [least, names] of Object.entries(table))
    for (const name of names)
      for (const visitor of VISITORS) {
        const { cookie = "", bearer = {} } = people[visitor] ?? {};
        const opens = VISITORS.indexOf(visitor) >= VISITORS.indexOf(least as Least);
        yield {
          name,
          visitor,
          opens,
          cookie,
          bearer,
          label: `${name} for ${visitor}`,
          refusal: visitor === "anyone" ? 401 : 403,
        };
      }
}

function addressOf(pattern: string, { url, earlier, group, review }: Team): string {
  const id = { batches: earlier, debates: `${earlier}-1`, cohorts: "paper-32", "[runs]": group, reviews: review }[
    pattern.split("/")[1]
  ];
  return (
    url +
    pattern
      .replace("/[[...view]]", "")
      .replace("[runs]", "groups")
      .replace("[id]", id)
      .replace("[name]", "care")
      .replace("[document]", "primer-care")
  );
}

test("every page, download, operation and action is known here", async ({ team }) => {
  const built = Object.values<string>(readManifest("app-path-routes-manifest")).filter(
    (path) => !path.startsWith("/_"),
  );
  expect(built.sort()).toEqual([...namesIn(PAGES), ...namesIn(ROUTES), "/api/[[...path]]"].sort());
  expect([...builtActions().keys()].sort()).toEqual(
    namesIn(ACTIONS)
      .map((name) => `${name}Action`)
      .sort(),
  );
  const { text } = await ask(`${team.url}/api/v1/openapi.json`);
  expect([...text.matchAll(/"operationId":"(\w+)"/g)].map(([, name]) => name).sort()).toEqual(namesIn(OPERATIONS));
});

test("each page opens for its roles alone, and shows the others nothing", async ({ team }) => {
  for (const { name, visitor, opens, cookie, label } of visits(PAGES, team)) {
    const address = addressOf(name, team);
    const { status, headers, text } = await ask(address, { headers: { cookie } });
    const outcome = headers.location?.startsWith("/sign-in") ? 401 : status === 307 ? 200 : status;
    expect(outcome, label).toBe(opens ? 200 : visitor === "anyone" ? 401 : 403);
    if (visitor !== "anyone" || opens) continue;
    // As the router asks for it, and with a token, which opens no page.
    const asData = await ask(`${address}?_rsc`, { headers: { rsc: "1", ...team.people.admin.bearer } });
    expect(asData.text, label).toContain("NEXT_REDIRECT;replace;/sign-in");
    expect(text + asData.text, label).not.toMatch(new RegExp(`${EARLIER.name}|Written alone|Test admin|cohort 32`));
  }
});

test("each download opens for its roles alone, by cookie or by token", async ({ team }) => {
  for (const { name, opens, cookie, bearer, label, refusal } of visits(ROUTES, team))
    for (const headers of [{ cookie }, bearer]) {
      const method = name === "/figures/pdf" ? "POST" : "GET";
      const { status } = await ask(addressOf(name, team), { method, headers });
      expect(opens ? [200, 400, 404] : [refusal], label).toContain(status);
    }
});

test("each operation of the API opens for its roles alone", async ({ team }) => {
  const { paths } = (await ask(`${team.url}/api/v1/openapi.json`)).json();
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId }]) => ({ path, method, operationId })),
  );
  for (const { name, opens, cookie, bearer, label, refusal } of visits(OPERATIONS, team))
    for (const headers of [{ cookie }, bearer]) {
      const { path, method } = operations.find(({ operationId }) => operationId === name);
      const { status } = await ask(
        `${team.url}/api/v1${path.replace("{batch}", method === "delete" ? "none" : team.earlier).replace("{cohort}", "none")}`,
        { method, headers },
      );
      expect(opens ? (method === "delete" ? [404] : [200, 400, 409]) : [refusal], label).toContain(status);
    }
});

test("each action runs for its roles alone", async ({ team }) => {
  for (const { name, visitor, opens, cookie, label } of visits(ACTIONS, team)) {
    // Signing out would end the visits that follow.
    if (name === "signOut" && visitor !== "anyone") continue;
    const { result, status } = await callAction(team.url, `${name}Action`, [], { cookie, ...team.people.admin.bearer });
    const message = result?.faults?.[0].message ?? "";
    expect(status, label).toBeLessThan(500);
    if (opens) expect(message, label).not.toMatch(/signed out|This is for/);
    else expect(message, label).toMatch(visitor === "anyone" ? "You are signed out" : `and you are a ${visitor}`);
  }
  const search = { query: "care", retrieval: "bm25" };
  const { result } = await callAction(team.url, "searchAction", ["care", search], {
    cookie: team.people.reader.cookie,
  });
  expect(result.value.found, "a search that costs nothing is for readers too").toHaveLength(5);
});
