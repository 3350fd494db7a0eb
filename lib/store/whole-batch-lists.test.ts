import { beforeAll, expect, test } from "vitest";
import { withTestBed } from "@/testing/test-engine";
import { findPlaceInList, listRuns, type RunQuery } from "./run-lists";
import { pageOfWholeBatches } from "./whole-batch-lists";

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
])("the short way gives the pages and places that reading every run gives: %j", async ({ sort, oneBatch }) => {
  const { db } = bed.engine.database;
  const short: RunQuery = { kind: "triage", labels: {}, series: "first", sort, batchId: oneBatch ? newest : undefined };
  const long = { ...short, exceptId: "no such run" };
  expect(await pageOfWholeBatches(db, short, 0, 5)).not.toBeNull();
  expect(await pageOfWholeBatches(db, long, 0, 5)).toBeNull();

  for (const skip of [0, 5, 10, 15, 20])
    expect(await listRuns(db, short, { skip, take: 5 })).toEqual(await listRuns(db, long, { skip, take: 5 }));
  for (const { id } of (await listRuns(db, long, { skip: 0, take: 20 })).runs)
    expect(await findPlaceInList(db, short, id)).toEqual(await findPlaceInList(db, long, id));
});
