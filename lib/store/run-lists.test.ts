import { beforeAll, expect, test } from "vitest";
import { sortedBy } from "@/lib/base/collections";
import { withTestBed } from "@/testing/test-engine";
import { findPlaceInList, listRuns, type RunQuery } from "./run-lists";
import { setStar } from "./stars";

const bed = withTestBed();
let newest: string;

beforeAll(async () => {
  // Two batches of one study tie on every score.
  const study = { cohorts: { generate: 2 }, first: { profiles: ["care", "utilitarian"] } };
  await bed.run(study);
  newest = (await bed.run(study)).id;
  const { db } = bed.engine.database;
  await db.score.deleteMany({ where: { runId: `${newest}-2` } });
  await db.score.updateMany({ where: { runId: `${newest}-5` }, data: { excluded: "infeasible" } });
});

test.each([
  { sort: { measure: "egalitarian", descending: true } },
  { sort: { measure: "utilitarian", descending: false } },
  { sort: { measure: "rawlsian", descending: true }, oneBatch: true },
  { sort: undefined },
])("pages and places follow the scores, then the newest batch, then the position: %j", async ({ sort, oneBatch }) => {
  const { db } = bed.engine.database;
  const batchId = oneBatch ? newest : undefined;
  const query: RunQuery = { kind: "triage", labels: {}, series: "first", sort, batchId };
  const runs = await db.run.findMany({
    where: { batchId },
    include: { scores: { where: { series: "first", excluded: null } } },
    orderBy: [{ batch: { position: "desc" } }, { position: "asc" }],
  });
  const ids = sortedBy(runs, ({ scores: [score] }) =>
    sort && score ? score.values[sort.measure] * (sort.descending ? -1 : 1) : Number.MAX_VALUE,
  ).map(({ id }) => id);
  expect(ids.length).toBeGreaterThan(5);

  const count = { total: ids.length, isCapped: false };
  for (const skip of [0, 5, 10, 15, 20]) {
    const page = ids.slice(skip, skip + 5).map((id) => ({ id }));
    expect(await listRuns(db, query, { skip, take: 5 })).toMatchObject({ runs: page, ...count });
  }
  for (const [index, id] of ids.entries()) {
    const [previous = null, next = null] = [ids[index - 1], ids[index + 1]];
    expect(await findPlaceInList(db, query, id)).toEqual({ previous, next, place: index + 1, ...count });
  }
});

test("an open run keeps its place when its star, tag or outcome no longer matches", async () => {
  const { db } = bed.engine.database;
  const query: RunQuery = { kind: "triage", labels: {}, series: "first" };
  for (const number of [1, 4]) await setStar(db, `${newest}-${number}`, true);
  const placeIn = (filter: object) => findPlaceInList(db, { ...query, ...filter }, `${newest}-3`);
  expect(await placeIn({ starred: true })).toMatchObject({ previous: `${newest}-1`, next: `${newest}-4`, total: 3 });
  expect(await placeIn({ tag: "removed", outcome: "running" })).toMatchObject({ place: 1, total: 1 });
  expect(await listRuns(db, { ...query, starred: true }, { skip: 0, take: 5 })).toMatchObject({ total: 2 });
});
