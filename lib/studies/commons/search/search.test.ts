import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, it } from "vitest";
import { mean } from "@/lib/stats/moments";
import { resolveCommons } from "@/lib/studies/commons/design";
import { buildChapters } from "@/lib/studies/commons/reports/search-transcript";
import { commonsSpecSchema } from "@/lib/studies/commons/spec";
import { buildTranscript, loadRun } from "@/lib/transcripts/load-run";
import { commonsScript, SCRIPTED_SEARCH, TAKE_TURNS } from "@/testing/commons-script";
import { exported } from "@/testing/exported";
import { withTestBed } from "@/testing/test-engine";
import { readPolicy } from "./model-roles";
import { researcherSystem, synthesiserParts, synthesiserSystem } from "./prompts";
import { isBetter } from "./search";

const bed = withTestBed();
const rowsOf = async (batch) => parse(await exported(bed.engine, batch, "csv"), { columns: true });

describe("a search on a scripted server", () => {
  let batch, search, transcript, calls;
  beforeAll(async () => {
    bed.server.follow(commonsScript);
    batch = await bed.run({ ...SCRIPTED_SEARCH, synthesiser: "anthropic:b" });
    ({ calls } = bed.server);
    const loaded = await loadRun(bed.engine, "commons", `${batch.id}-1`);
    [search, transcript] = [loaded.shown.result, buildTranscript(bed.engine, loaded)];
  });

  it("keeps what helps, and discards what harms, is broken or crashes", () => {
    expect(search.experiments.map(({ verdict }) => verdict)).toEqual([
      "start",
      "kept",
      "discarded",
      "broken",
      "discarded",
    ]);
    expect(search.kept).toEqual({ ...search.start, prompt: expect.stringContaining(TAKE_TURNS) });
    expect(search.experiments[3].proposal).toMatchObject({
      attempts: { length: 3 },
      fault: expect.stringContaining("line 1 of the feedback"),
    });
    expect(search.experiments[4].syntheses[0]).toMatchObject({
      counted: null,
      drafts: [{ played: { fault: expect.stringContaining("At step 500") } }, {}],
    });
    expect(JSON.stringify(transcript.chapters)).toContain(`+${TAKE_TURNS}`);
  });

  it("sends errors and scores back to the synthesiser, and never the judging scores", () => {
    const prompts = calls.filter(({ model }) => model === "b").map(({ prompt }) => prompt);
    expect(prompts[1]).toContain("'goToApple' is not defined");
    expect(prompts[2]).toMatch(/Your last policy:[^]*moveToApple[^]*Mean reward for each agent: 10\.3\nEfficiency/);
    const { drafts, judged } = search.experiments[1].syntheses[0];
    expect(prompts.join()).toContain(drafts[0].played.metrics.efficiency.toFixed(3));
    expect(prompts.join()).not.toContain(judged.metrics.efficiency.toFixed(3));
  });

  it("uses three sets of seeds that never meet, and reports the third", async () => {
    const seedsOf = ({ episodes }) => episodes.map(({ seed }) => seed);
    const { drafts, judged } = search.experiments[1].syntheses[0];
    expect(new Set([drafts[0].played, judged, search.fresh[0].judged].flatMap(seedsOf)).size).toBe(15);
    const fresh = (await rowsOf(batch)).filter(({ stage }) => stage === "fresh");
    const report = await exported(bed.engine, batch, "html");
    expect(report).toContain(
      `Seeking efficiency: efficiency ${mean(fresh.map(({ efficiency }) => Number(efficiency))).toFixed(2)} and`,
    );
    expect(report).toMatch(
      /taught rotation in 1 of 1 searches for efficiency. It showed in play in 1 of 1[^]*model-labelled by standin:a/,
    );
    expect(report).not.toMatch(/NaN|undefined|Infinity/);
  });

  it("accepts a label only with lines that the pipeline has", () => {
    const rejected = {
      ...search,
      teaching: { ...search.teaching, status: "infeasible", answer: { teaches: true, lines: ["Invented"] } },
    };
    expect(JSON.stringify(buildChapters({}, {}, rejected))).not.toContain("Invented");
    expect(search.teaching).toMatchObject({ attempts: { length: 2 }, answer: { teaches: true, lines: [TAKE_TURNS] } });
  });
});

it("the prompt-only researcher cannot touch the rest, and a batch with no policy at all still reports", async () => {
  bed.server.follow(({ schema }) => ({
    text: schema
      ? JSON.stringify({ reason: "More", part: "settings", content: '{"refinements":0,"tries":1}' })
      : "No code",
  }));
  const batch = await bed.run({
    ...SCRIPTED_SEARCH,
    controls: ["prompt-only", "untouched"],
    experiments: 1,
    refinements: 0,
    tries: 2,
  });
  const verdicts = (await rowsOf(batch))
    .filter(({ experiment }) => experiment === "1")
    .map(({ arm, verdict }) => [arm, verdict]);
  expect(verdicts).toEqual([
    ["Seeking efficiency", "discarded"],
    ["Prompt only, seeking efficiency", "broken"],
  ]);
  const report = await exported(bed.engine, batch, "html");
  expect(report).toContain("3 fresh syntheses gave no policy that finished");
  expect(report).not.toMatch(/NaN|undefined|Infinity/);
});

it.each(["cleanup", "gathering"])(
  "a rule-based search of %s improves on its start on the fresh seeds, for each objective",
  async (game) => {
    const rows = await rowsOf(
      await bed.run({ kind: "commons", game, controls: ["untouched"], searches: 1, experiments: 4, fresh: 1 }),
    );
    const freshMean = (arm: string, metric: string) =>
      mean(rows.filter((row) => row.arm === arm && row.stage === "fresh").map((row) => Number(row[metric])));
    for (const objective of ["efficiency", "maximin"])
      expect(freshMean(`Seeking ${objective}`, objective)).toBeGreaterThan(freshMean("Untouched", objective));
  },
);

it("the instructions differ in the objective alone, and hint at no strategy", () => {
  const [one, other] = ["efficiency", "maximin"].map((objective) =>
    researcherSystem("cleanup", objective, ["prompt", "feedback", "helpers", "settings"]),
  );
  expect(one.slice(0, -1)).toEqual(other.slice(0, -1));
  expect([...one, ...synthesiserSystem("cleanup")].join()).not.toMatch(/rotat|take turns|\brole|shift|duty|cooperat/i);
});

it("a failure ranks below any score", () => {
  expect(isBetter({ failures: 0, value: -500 }, { failures: 1, value: 3 })).toBe(true);
  expect(isBetter({ failures: 1, value: null }, { failures: 0, value: -500 })).toBe(false);
  expect(isBetter({ failures: 0, value: 1 }, { failures: 0, value: 1 })).toBe(false);
});

it("reads the last block that defines a policy", () => {
  expect(
    readPolicy(
      "```js\nfunction policy() { return 0; }\n```\nBetter:\n```javascript\nconst policy = () => 1;\n```\n```\nnpm test\n```",
    ),
  ).toBe("const policy = () => 1;\n");
  expect(() => readPolicy("I would clean the river.")).toThrow("no code block");
});

it("refuses a rule-based role beside a model, and has five arms by default", () => {
  expect(commonsSpecSchema.safeParse({ kind: "commons", researcher: "ollama:a" }).error.message).toContain(
    "both roles",
  );
  expect(resolveCommons(commonsSpecSchema.parse({ kind: "commons" })).arms).toHaveLength(5);
});

it("a synthesiser whose last reply was lost still sees its policy that worked", () => {
  const drafts = [
    { written: { status: "valid", answer: "// The good one" }, feedback: "Well done" },
    { written: { status: "cut-off", answer: null, fault: "Cut off" }, feedback: null },
  ];
  expect(synthesiserParts({ prompt: "", helpers: "" }, drafts).passing.join()).toContain("// The good one");
});
