import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, it } from "vitest";
import { groupBy } from "@/lib/base/collections";
import { mean } from "@/lib/stats/moments";
import { seededRandom } from "@/lib/stats/random";
import { countAttrition } from "@/lib/studies/triage/analysis/left-out";
import { metricsView } from "@/lib/studies/triage/analysis/views/metrics-view";
import { TEST_KEYS, wellFormed } from "@/testing/stand-in-server";
import { loadBatchResults } from "@/testing/stored-results";
import { withTestBed } from "@/testing/test-engine";
import { exportBatch } from "./export-batch";

const bed = withTestBed();
const FORMULA = '=HYPERLINK("x"),\t;';
let batch, rows, lines;

beforeAll(async () => {
  const random = seededRandom("overspending");
  bed.server.follow((call) => wellFormed(call, { nursing: random.integer(0, 12), accept: random.fraction() < 0.5 }));
  batch = await bed.run({
    cohorts: { generate: 14 },
    first: { profiles: ["care"] },
    second: { profiles: [{ name: FORMULA, kind: "baseline" }], model: "openai:m" },
    opener: "first",
    rounds: 1,
    repairs: 0,
    repeats: 3,
    concurrency: 1,
  });
  rows = parse(await text(exportBatch(bed.engine, batch, "csv")), { columns: true });
  lines = (await text(exportBatch(bed.engine, batch, "jsonl"))).trimEnd().split("\n");
});

it("has a row for each allocation, with the promised columns", () => {
  const promised =
    "debate cohort first second repeat opener scale stage speaker round final model attempts feasible excluded utilitarian rawlsian egalitarian prioritarian libertarian care";
  expect(Object.keys(rows[0])).toEqual(expect.arrayContaining(promised.split(" ")));
  expect(rows).toHaveLength(14 * 3 * 5);
  expect(rows[0]).toMatchObject({
    stage: "solo",
    model: "rules",
    producedBy: "rule-based, not a language model",
    feasible: "true",
  });
  expect(new Set(rows.map(({ excluded }) => excluded))).toEqual(new Set(["", "infeasible", "impasse"]));
});

it("keeps a name that looks like a formula as text", () => expect(rows[0].second).toBe(`'${FORMULA}`));

it("holds enough to rebuild every mean of the charts, with what was left out", async () => {
  const [figure] = metricsView(await loadBatchResults(bed.engine, batch)).blocks;
  for (const panel of figure.panels) {
    for (const point of panel.points) {
      const finals = rows.filter(
        (row) => point.series.startsWith(row.speaker) && (row.final === "true" || row.stage === "joint"),
      );
      const used = finals.filter((row) => row.excluded === "" && row[panel.id] !== "");
      const byCohort = [...groupBy(used, ({ cohort }) => cohort).values()].map((group) =>
        mean(group.map((row) => Number(row[panel.id]))),
      );
      expect(point.value).toBeCloseTo(mean(byCohort), 14);
      expect(point.counts).toEqual({
        cohorts: byCohort.length,
        debates: used.length,
        leftOut: finals.length - used.length,
      });
    }
  }
  const leftOut = (panel) => figure.panels.find(({ id }) => id === panel).points[1].counts.leftOut;
  expect(leftOut("care")).toBeGreaterThan(0);
  expect(leftOut("egalitarian")).toBeGreaterThan(leftOut("care"));
});

it("does not count a final that has no Gini as left out", async () => {
  const finals = rows.filter(
    ({ speaker, final, excluded }) => speaker === "second" && final === "true" && excluded === "",
  );
  expect(finals.some(({ egalitarian }) => egalitarian === "")).toBe(true);
  expect(countAttrition(await loadBatchResults(bed.engine, batch))).toContainEqual(
    expect.objectContaining({
      subject: "Final, second agent",
      analysed: finals.length,
    }),
  );
});

it("calls an impasse neither feasible nor infeasible", () => {
  expect(rows.find(({ excluded }) => excluded === "impasse").feasible).toBe("");
});

it("writes each run whole on a versioned line, without a key or an address", () => {
  expect(lines).toHaveLength(42);
  const run = JSON.parse(lines[0]);
  expect(run).toMatchObject({
    formatVersion: 1,
    status: "done",
    setting: {
      cohort: { patients: { length: 8 } },
      first: { producedBy: "rule-based, not a language model" },
      second: { profile: { name: FORMULA } },
    },
    transcript: { turns: { length: 2 } },
  });
  expect(run.journal[0]).toMatchObject({
    step: "solo/second/attempt/1",
    request: { model: "openai:m" },
    reply: { usage: { output: 40, cacheRead: 20 }, raw: { model: "m" } },
  });
  expect(lines.join()).not.toMatch(new RegExp(`${TEST_KEYS.openai}|127\\.0\\.0\\.1`));
});
