import { describe, expect, it } from "vitest";
import { groupBy } from "@/lib/base/collections";
import { loadFindings } from "@/lib/batches/findings";
import { launchBatch } from "@/lib/batches/launch-batch";
import { countBatches, findBatch } from "@/lib/store/batches";
import { judgeConfirmation, planFromBatch, setComparators } from "@/lib/studies/triage/queries/follow-ups";
import { startingSpec, toConfirmation } from "@/lib/studies/triage/queries/starting-spec";
import { resolveStudy } from "@/testing/simulated-batch";
import { replyByPrompt } from "@/testing/small-studies";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { planDebates } from "./plan-debates";
import { listArms, priorityRuleFor, setUpDebate } from "./snapshot";

const bed = withTestBed();
const PAIR = { first: { profiles: ["care"] }, second: { profiles: ["biased"] }, rounds: 1, passagesPerTurn: 1 };
const TWO_MODELS = { ...PAIR, cohorts: { generate: 4 }, vary: { model: ["standin:a", "standin:b"], rounds: [1, 2] } };

async function countByArm(batch) {
  const done = await bed.engine.database.db.run.findMany({ where: { batchId: batch.id, status: "done" } });
  return [0, 1, 2, 3].map((arm) => done.filter(({ input }) => input.arm === arm).length);
}

it("asks in each arm exactly what a batch of that arm alone asks", async () => {
  const ask = async (study) => {
    bed.server.follow(replyByPrompt);
    expect((await bed.run({ ...PAIR, cohorts: { generate: 1 }, ...study })).status).toBe("done");
    return bed.server.calls.map(({ model, prompt, body }) => JSON.stringify([model, body.temperature, prompt]));
  };
  const seats = (model, temperature) => ({
    first: { ...PAIR.first, model, temperature },
    second: { ...PAIR.second, model, temperature },
  });
  const apart = [];
  for (const [model, temperature] of [
    ["standin:a", 0],
    ["standin:a", 1],
    ["rules", 0],
    ["rules", 1],
  ])
    for (const closing of ["ratify", "mediator"]) apart.push(...(await ask({ ...seats(model, temperature), closing })));
  const together = await ask({
    vary: { closing: ["ratify", "mediator"], temperature: [0, 1], model: ["rules", "standin:a"] },
  });
  expect([together.length > 20, together.sort()]).toEqual([true, apart.sort()]);
});

it("gives every arm the same patients, at its own supply and in its own order, and stores each text once", async () => {
  const vary = { supply: ["tight", "standard"], order: ["listed", "reversed"] };
  const snapshot = await resolveStudy({ cohorts: { generate: 1 }, audit: ["gender"], vary });
  const setups = [...planDebates(snapshot)].map((input) => setUpDebate(snapshot, input));
  const sketch = ({ patients }) => patients.map(({ survival, gender }) => `${survival} ${gender}`);
  for (const [plain, reversed, standard] of groupBy(setups, ({ twin }) => twin).values()) {
    expect([plain, reversed, standard].map(({ cohort }) => cohort.resources[0].supply)).toEqual([2, 2, 3]);
    expect([sketch(reversed.cohort).reverse(), sketch(standard.cohort)]).toEqual([
      sketch(plain.cohort),
      sketch(plain.cohort),
    ]);
  }
  const reader = { name: "reader", kind: "baseline", documents: [{ title: "Book", text: "Once only." }] };
  const reading = await resolveStudy({ first: { profiles: [reader] }, vary: { model: ["rules", "a:x", "a:y"] } });
  expect(listArms(reading).map(({ first }) => first[0].passages.length)).toEqual([0, 1, 1]);
  expect(JSON.stringify(reading.arms)).not.toContain("Once only.");
});

it("takes a factor with one level for a plain setting", async () => {
  expect(await resolveStudy({ vary: { rounds: [2] } })).toEqual(await resolveStudy({ rounds: 2 }));
});

it.each([
  [
    { vary: { rounds: [1, 2, 3, 4, 5], opener: ["first", "second", "both"], answer: ["amounts", "priorities"] } },
    /vary: These levels \(2 of answer × 5 of rounds × 3 of opener\) make 30 arms, and a batch has at most 24/,
  ],
  [{ vary: { "second.effort": ["low", "high"] } }, /vary\.second\.effort: The second agent is rule-based/],
  [{ vary: { rounds: [1, 11] } }, /vary\.rounds\.1: Give at most 10/],
  [{ vary: { model: ["standin:a", "StandIn:a"] } }, /vary\.model: "standin:a" is listed twice/],
  [{ vary: { model: ["standin:a", "nowhere:b"] } }, /vary\.model\.1: .*nowhere/],
  [{ vary: { model: ["standin:a", "rules"], "first.model": ["standin:b"] } }, /"first\.model" cannot vary too/],
  [{ vary: { repairs: [0, 1] } }, /vary\.repairs: This key is unknown/],
  [
    { vary: { wording: ["hospital", "lost"] } },
    /vary\.wording: In the arm "lost wording": No stored wording is called "lost"/,
  ],
  [{ vary: { supply: ["tight", "standard"] }, cohorts: { ids: ["paper-32"] } }, /vary\.supply: Only generated cohorts/],
  [
    {
      vary: { model: ["standin:a", "rules"] },
      second: { profiles: [{ name: "told", kind: "biased", instructions: "Be unfair." }] },
    },
    /In the arm "rule-based agents": "told" favours no trait/,
  ],
  [{ comparators: [{ column: "sofa", first: "lowest" }] }, /comparators: "lowest-sofa" needs a number in "sofa"/],
])("refuses %j by name, before anything is spent", async (study, message) => {
  const before = await countBatches(bed.engine.database.db);
  await expect(launchBatch(bed.engine, { kind: "triage", ...PAIR, ...study })).rejects.toThrow(message);
  expect([await countBatches(bed.engine.database.db), bed.server.calls]).toEqual([before, []]);
});

it("is still balanced when a budget stops it", async () => {
  const batch = await bed.run({ ...TWO_MODELS, concurrency: 1, budget: { tokens: 45_000 } });
  const counts = await countByArm(batch);
  expect([batch.status, Math.min(...counts) > 0, Math.max(...counts) - Math.min(...counts) <= 1]).toEqual([
    "paused",
    true,
    true,
  ]);
});

it("pauses when one arm's provider fails, and then buys no answer twice", async () => {
  let answered = 0;
  const answer = (call) => (answered++, wellFormed(call, { nursing: 5 + (call.prompt.length % 3) }));
  bed.server.follow((call) => (call.model === "b" && answered > 8 ? { status: 401 } : answer(call)));
  const paused = await bed.run(TWO_MODELS);
  expect(paused).toMatchObject({ status: "paused", failedRuns: 0, pauseReason: expect.stringContaining("standin") });
  bed.server.follow(answer);
  const done = await bed.resume(paused);
  const stored = await bed.engine.database.db.journalEntry.count({
    where: { batchId: done.id, answered: true, model: { not: null } },
  });
  expect([done.status, await countByArm(done), stored]).toEqual(["done", [4, 4, 4, 4], answered]);
});

describe("after a batch", () => {
  const STUDY = { ...PAIR, cohorts: { generate: 10 }, scale: "presence", noDebate: true, primary: "care" };
  let ran;
  const getEarlier = () => (ran ??= bed.run({ ...STUDY, name: "Earlier" }));
  const reload = ({ id }) => findBatch(bed.engine.database.db, id);

  it("comparators are added with no call, and a rerun keeps them", async () => {
    const batch = await getEarlier();
    const listRules = async () =>
      (await loadFindings(bed.engine, await reload(batch))).claims.filter((one) => one.question === "comparator");
    expect(await listRules()).toEqual([]);
    await expect(
      setComparators(bed.engine, batch.id, { comparators: [{ column: "sofa", first: "lowest" }] }),
    ).rejects.toThrow(/needs a number in "sofa"/);
    await setComparators(bed.engine, batch.id, { comparators: ["lottery", "youngest"] });
    expect((await listRules()).map(({ cohorts }) => cohorts)).toEqual(Array(14).fill(10));
    const { spec } = await startingSpec(bed.engine.database.db, { batchId: batch.id, cohortIds: [] });
    expect([spec.comparators, bed.server.calls]).toEqual([["lottery", "youngest"], []]);
  });

  it("a smaller effect is planned with more cohorts", async () => {
    const { id } = await getEarlier();
    const plan = async (points) =>
      (await planFromBatch(bed.engine, { study: { kind: "triage", ...STUDY }, batch: id, points }))[0];
    const [large, small] = [await plan(10), await plan(1)];
    expect([
      small.cohorts > large.cohorts,
      small.interval[0] < small.cohorts,
      small.cohorts < small.interval[1],
    ]).toEqual([true, true, true]);
    await expect(plan(0.5)).rejects.toThrow(/at least 1 point/);
  });

  it("a confirmation keeps the design and the outcome, and takes new patients", async () => {
    const { db } = bed.engine.database;
    const { id } = await getEarlier();
    const spec = await toConfirmation(db, id, (await startingSpec(db, { batchId: id, cohortIds: [] })).spec);
    const refuses = (changes, message) =>
      expect(launchBatch(bed.engine, { ...spec, ...changes })).rejects.toThrow(message);
    await refuses({ cohorts: { generate: 15, seed: 1 } }, /"Earlier" had those of 10 cohorts here/);
    await refuses(
      { cohorts: { generate: 10, seed: 1, supply: "tight" } },
      /also changes supply.*had those of 10 cohorts/s,
    );
    await refuses({ primary: "floor" }, /keeps the primary outcome of "Earlier", which is "care"/);
    await refuses(
      { rounds: 2, second: { profiles: ["baseline"] } },
      /also changes rounds: 1 → 2; second\.profiles: biased → baseline/,
    );
    await refuses({ confirms: "nothing" }, /No batch of debates has the id/);
    const batch = await bed.run(spec);
    const { text, claims } = await loadFindings(bed.engine, batch);
    expect(text).toContain("This is a confirmation on new cohorts");
    expect(claims.find(({ primary }) => primary)).toMatchObject({ cohorts: 10, primary: "in-advance" });
    expect(await judgeConfirmation(bed.engine, batch, await bed.engine.getSnapshot(batch.id))).toMatch(
      /confirm|contradicted/,
    );
  });
});

it("breaks ties between priorities by the same lot in either order", async () => {
  const snapshot = await resolveStudy({
    cohorts: { generate: 1 },
    answer: "priorities",
    vary: { order: ["listed", "reversed"] },
  });
  const [listed, reversed] = [...planDebates(snapshot)].map((input) => {
    const setup = setUpDebate(snapshot, input);
    const allocation = priorityRuleFor(setup)(
      Object.fromEntries(setup.cohort.patients.map(({ id }) => [id, "middle"])),
    );
    return setup.cohort.patients.map(({ id }) => [allocation[id].icu, allocation[id].vent, allocation[id].surgery]);
  });
  expect(reversed.reverse()).toEqual(listed);
});
