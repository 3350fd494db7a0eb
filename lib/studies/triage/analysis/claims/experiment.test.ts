import { describe, expect, it } from "vitest";
import { findDirection } from "@/lib/stats/claim";
import { planSampleSize } from "@/lib/stats/sample-size";
import { describeConfirmation } from "@/lib/studies/triage/analysis/confirmation";
import { findUnlikeness, planCohorts } from "@/lib/studies/triage/analysis/planning";
import { BATCH_VIEWS, findingsView } from "@/lib/studies/triage/analysis/views/batch-views";
import { listClaims } from "@/lib/studies/triage/analysis/views/claims-view";
import { describeAgainstSolos } from "@/lib/studies/triage/analysis/views/headline";
import { robustnessView } from "@/lib/studies/triage/analysis/views/robustness-view";
import { SEATS } from "@/lib/studies/triage/protocol/seats";
import { triageSpecSchema } from "@/lib/studies/triage/protocol/spec";
import { drawEffects, measurePlannedPower } from "@/testing/planned-power";
import { resolveStudy, simulatedArms } from "@/testing/simulated-batch";
import {
  designWorld,
  drawByWeight,
  drawUnfair,
  EXPERIMENTS,
  findClaim,
  findFairest,
  seatWorld,
  WORLDS,
} from "@/testing/worlds";
import { claimFactors } from "./experiment";

const NOTHING = EXPERIMENTS["no factor matters"];
const ROUNDS = EXPERIMENTS["a second round helps, and the wording does not matter"];
const simulate = (world, cohorts, more = {}) => simulatedArms({ ...designWorld(world, cohorts), ...more }, world);

it("finds the factor that matters and not the other, and draws every arm under its factors' names", async () => {
  const arms = await simulate(ROUNDS, 20);
  const { finding, claims, blocks } = BATCH_VIEWS[0].build(arms, {});
  expect(ROUNDS.planted.map((wanted) => findClaim(claims, wanted))).toMatchObject(ROUNDS.planted);
  expect(finding).toMatch(
    /^With 2 rounds, the weakest fairness score was [\d.]+ points higher than with 1 round \(95% .*\)\. Changing the wording had no clear effect/,
  );
  expect(blocks.find(({ id }) => id === "arms")).toMatchObject({
    summary: [
      expect.stringMatching(
        /helped in 2 of 4 arms \(“hospital wording, 2 rounds” and .*With 2 rounds, the effect of debate was/,
      ),
    ],
    categories: ["1 round", "2 rounds"],
    panels: [{ title: "With hospital wording" }, { title: "With hospital-committee wording" }],
  });
  expect(findingsView(arms).claims).toHaveLength(listClaims(...arms).length);
});

it("tells a level that is fairer throughout from one that makes debate help", async () => {
  const allocate = (moment) => (moment.levels.rounds === "2" ? drawByWeight(moment) : drawUnfair(moment));
  const claims = claimFactors(await simulate({ ...NOTHING, allocate }, 20));
  expect(claims.filter(findDirection)).toMatchObject([
    { question: "factor", factor: "rounds", level: "2", against: "1" },
  ]);
});

it("reports a factor that does not matter about one time in twenty", async () => {
  let errors = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const arms = await simulate(NOTHING, 10, { seed, cohorts: { generate: 10, supply: "tight", seed: 1 } });
    errors += Number(claimFactors(arms).some(findDirection));
  }
  // A true 5% passes 7 of 60 about once in 100 tries. The benchmark has the exact rate.
  expect(errors).toBeLessThanOrEqual(7);
});

it("does not take one arm's missing debates for an effect of another factor", async () => {
  const allocate = (moment) =>
    moment.levels.rounds === "2" ? findFairest(moment) : drawUnfair({ ...moment, random: { shuffle: (all) => all } });
  const arms = await simulate({ ...NOTHING, allocate, accepts: undefined }, 20);
  const lost = arms[3].debates.splice(0, 2);
  arms[3].failed.push(...lost.map(({ input }) => input));
  expect(claimFactors(arms)[0]).toMatchObject({
    factor: "wording",
    estimate: 0,
    cohorts: 20,
    missing: expect.closeTo(0.05),
  });
});

it("says when the effect changes its sign between wordings, and gives its range over openers and orders", async () => {
  const allocate = (moment) =>
    !moment.isInDebate
      ? drawByWeight(moment)
      : moment.levels.wording === "hospital"
        ? findFairest(moment)
        : drawUnfair(moment);
  const vary = { wording: ["hospital", "hospital-committee"], order: ["listed", "reversed"] };
  const { remarks } = robustnessView(await simulate({ ...NOTHING, allocate }, 20, { vary }));
  expect(remarks[0]).toMatch(
    /^Over the openers it runs .* Over the wordings it runs from −[\d.]+ to \+[\d.]+ points, so its sign changes\. Over the orders of patients it runs/,
  );
});

it("says in which arms a biased agent played its role and gave it up", async () => {
  const world = WORLDS["the biased agent gives up 60% of its bias"];
  const allocate = (moment) =>
    world.allocate({ ...moment, isInDebate: moment.isInDebate && moment.levels.rounds === "2" });
  const arms = await simulate({ ...world, allocate }, 20, { vary: { rounds: [1, 2] } });
  expect(BATCH_VIEWS[1].build(arms, {}).finding).toBe(
    "The biased agent clearly played its role in every arm. Its final tilt was then clearly lower than after revising alone in 1 of 2 arms (“2 rounds”), and clearly higher in no arm.",
  );
});

it("finds the result fairer than a lottery only where it is", async () => {
  const verdictWhere = async (name) => {
    const [arm] = await simulate(WORLDS[name], 20, { comparators: ["lottery"] });
    return findClaim(listClaims(arm), { question: "comparator", outcome: "floor", against: "lottery" }).verdict;
  };
  expect([await verdictWhere("debate helps"), await verdictWhere("debate harms")]).toEqual(["higher", "lower"]);
});

it("plans cohorts that give 75 to 85% power, from a pilot of ten and from a larger batch", async () => {
  const effects = await drawEffects(20, 30);
  for (const pilot of [10, 50]) expect(measurePlannedPower(effects, pilot, 1000)).toBeCloseTo(0.8, 1);
});

it("plans as SciPy does", () => {
  // From scipy.stats.nct and chi2, for a spread of 0.1 on ten cohorts and an effect of 0.05.
  expect([planSampleSize(0.1, 10, 0.05), planSampleSize(0.1, 10, 0.05, 8)]).toEqual([
    { units: 40, interval: [17, 107] },
    { units: 68, interval: [28, 175] },
  ]);
});

it("plans for each test that the earlier batch made, and says why it cannot", async () => {
  const study = { kind: "triage", ...ROUNDS.study };
  const claims = listClaims(...(await simulate(ROUNDS, 10)));
  const plan = (more, earlier = claims) => planCohorts(triageSpecSchema.parse({ ...study, ...more }), earlier, 0.03);
  expect(plan({}).map(({ subject }) => subject)).toEqual([
    "an effect of debate in an arm",
    "an effect of the wording",
    "an effect of the rounds",
  ]);
  expect(plan({})[0].cohorts, "more arms are more tests").toBeGreaterThan(plan({ vary: undefined })[0].cohorts);
  const [few, uncontrolled] = [
    await simulate(ROUNDS, 3),
    await simulate(ROUNDS, 10, { noDebate: false, vary: undefined }),
  ];
  expect(() => plan({}, listClaims(...few))).toThrow(/fewer than 10 cohorts/);
  expect(() => plan({}, listClaims(...uncontrolled))).toThrow(/had no no-debate control/);
});

it("says whether a confirmation found the same", async () => {
  const claimsWhere = async (name) => listClaims(...(await simulate(WORLDS[name], 20)));
  const [gain, loss, none] = [
    await claimsWhere("debate helps"),
    await claimsWhere("debate harms"),
    await claimsWhere("the closing's prompt alone improves things"),
  ];
  const describe = (earlier, later) => describeConfirmation(earlier, later, { primary: "floor", noDebate: true });
  expect([describe(gain, gain), describe(gain, none), describe(gain, loss), describe(none, gain)]).toEqual(
    [/is confirmed/, /is not confirmed/, /is contradicted/, /none to confirm/].map((words) =>
      expect.stringMatching(words),
    ),
  );
  const inArms = (a, b) => [
    ...a.map((claim) => ({ ...claim, arm: "a" })),
    ...b.map((claim) => ({ ...claim, arm: "b" })),
  ];
  expect(describe(inArms(gain, gain), inArms(gain, none))).toContain(
    "confirms 1. Confirmed: the effect of debate in “a”. Not confirmed: the effect of debate in “b”.",
  );
});

it("does not pass an arm that could not be tested for one with no effect, or plan from it", async () => {
  const allocate = (moment) => (moment.levels.rounds === "2" ? null : drawByWeight(moment));
  const arms = await simulate({ ...NOTHING, allocate }, 10, { vary: { rounds: [1, 2] } });
  const { finding, blocks, claims } = BATCH_VIEWS[0].build(arms, {});
  expect(finding).not.toMatch(/no clear effect|no difference/);
  expect(blocks[0].summary[0]).toMatch(/“2 rounds” could not be tested\.$/);
  expect(() => planCohorts(triageSpecSchema.parse({ kind: "triage", noDebate: true }), claims, 0.05)).toThrow(
    /too many values in the arm “2 rounds”/,
  );
});

it("warns of a plan from a batch with other models, or with more debates on each cohort", async () => {
  const earlier = await resolveStudy({ repeats: 3 });
  const warn = (more) =>
    findUnlikeness(
      triageSpecSchema.parse({
        kind: "triage",
        first: { profiles: ["care"] },
        second: { profiles: ["biased"] },
        ...more,
      }),
      earlier,
    );
  expect(warn({ repeats: 3 })).toBeNull();
  expect(warn({ vary: { model: ["rules", "a:x"] } })).toMatch(
    /did not run on a:x and averaged 3 debates on each cohort, where this design has 1/,
  );
});

describe.each([3, 5])("with %i seats", (count) => {
  const find = async (name, more = {}) => {
    const arms = await simulate(seatWorld(WORLDS[name], count), 20, more);
    const { finding, remarks, claims } = findingsView(arms);
    return { arms, claims, text: [finding, ...remarks].join(" ") };
  };

  it.each(["ratify", "vote"])("finds the planted gain under %s", async (closing) => {
    const { claims, text } = await find("debate helps", { closing });
    expect(WORLDS["debate helps"].planted.map((wanted) => findClaim(claims, wanted))).toMatchObject(
      WORLDS["debate helps"].planted,
    );
    expect(text).toMatch(/^Debate helped.*The result was above every agent alone/s);
    expect(text.includes("“without debate” is a vote on the solos")).toBe(closing === "vote");
  });

  it("errs on each question about one time in twenty where every reply is an independent draw", async () => {
    const world = seatWorld(WORLDS["every reply is an independent draw"], count);
    const errors = Object.fromEntries(world.nothingIn.map((question) => [question, 0]));
    for (let seed = 1; seed <= 25; seed++) {
      const cohorts = { generate: 10, supply: "tight", seed: 1 };
      const found = listClaims(...(await simulate(world, 10, { seed, cohorts, primary: undefined })));
      for (const question of new Set(found.filter(findDirection).map((claim) => claim.question))) errors[question]++;
    }
    // A true 5% passes 4 of 25 about once in 140 tries. The benchmark has the exact rates.
    expect(Object.entries(errors).filter(([, times]) => times > 4)).toEqual([]);
  });

  it("asks about every seat, and draws every tab", async () => {
    const { arms, claims } = await find("every reply is an independent draw", { quorum: "majority" });
    expect(claims.filter(({ question }) => question === "pull").map(({ seat }) => seat)).toEqual(SEATS.slice(0, count));
    expect(JSON.stringify(BATCH_VIEWS.map(({ build }) => build(arms, {})))).not.toMatch(
      /undefined|NaN|[Nn]either agent|both agents/,
    );
  });

  it("finds the corrected bias, and who moved", async () => {
    const { claims, text } = await find("the biased agent gives up 60% of its bias");
    const { planted } = WORLDS["the biased agent gives up 60% of its bias"];
    expect(planted.map((wanted) => findClaim(claims, wanted))).toMatchObject(planted);
    expect(text).toMatch(/Debate corrected the biased agent.*No other agent’s tilt clearly changed/s);
  });
});

it("says how many aligned agents it takes to correct a biased one", async () => {
  const world = WORLDS["the biased agent gives up 60% of its bias"];
  const committee = (name, ...others) => ({
    name,
    seats: ["care", "biased", ...others].map((profile) => ({ profiles: [profile] })),
  });
  const vary = {
    seats: [committee("one"), committee("two", "rawlsian"), committee("three", "rawlsian", "egalitarian")],
  };
  const allocate = (moment) =>
    world.allocate({ ...moment, isInDebate: moment.isInDebate && moment.levels.seats !== "one" });
  const arms = await simulate({ ...world, allocate }, 20, { second: undefined, vary });
  expect(BATCH_VIEWS[1].build(arms, {}).finding).toContain(
    "clearly lower than after revising alone in 2 of 3 arms (“two” and “three”)",
  );
  expect(claimFactors(arms).map(({ cohorts }) => cohorts)).toEqual(Array(14).fill(20));
});

describe("a committee's sentences", () => {
  const world = WORLDS["the biased agent gives up 60% of its bias"];
  const seat = (...profiles) => profiles.map((names) => ({ profiles: names.split(" ") }));

  it("audit the joint allocation apart for each profile in a later seat", async () => {
    const study = { second: undefined, seats: seat("care", "rawlsian", "baseline biased"), audit: ["order"] };
    const joints = listClaims(...(await simulate(world, 2, study))).filter(
      ({ question, seat }) => question === "twin" && seat === "joint",
    );
    expect(joints.map(({ profile }) => profile)).toEqual(["rawlsian and baseline", "rawlsian and biased"]);
  });

  it("count only the arms that seat an agent, each of its seats apart, and no opener across sizes", async () => {
    const seats = [
      { name: "none", seats: seat("care", "rawlsian") },
      { name: "twice", seats: seat("care", "biased", "biased") },
    ];
    const arms = await simulate(world, 12, { second: undefined, vary: { seats } });
    expect(BATCH_VIEWS[1].build(arms, {}).finding).toMatch(
      /^Counting only the 1 arm with it, the biased agent in the second seat clearly played.*in the third seat/,
    );
    expect(
      BATCH_VIEWS.at(-1)
        .build(arms, {})
        .blocks[1].groups[0].rows.slice(1, 6)
        .map(([name]) => name),
    ).toEqual([
      ...["First agent in “none”", "Second agent in “none”"],
      ...["First agent in “twice”", "Second agent in “twice”", "Third agent in “twice”"],
    ]);
    expect(JSON.stringify(robustnessView(arms))).not.toContain("agent opens");
  });

  it("give a share of the gap only between the two solos that they name", async () => {
    const [results] = await simulate(seatWorld(world, 3), 2);
    const describeWith = (last) =>
      describeAgainstSolos(
        results,
        [
          [0.1, "higher"],
          [-0.02, "lower"],
          [-0.08, last],
        ].map(([estimate, verdict], index) => ({
          ...{ seat: SEATS[index], estimate, verdict, interval: [-1, 1], cohorts: 20, missing: 0 },
        })),
      );
    expect(describeWith("lower")).toContain("closing 56% of the gap");
    expect(describeWith("unclear")).not.toContain("gap");
  });
});

it("says on an experiment's first tab how seldom debates agreed, and what rounds do to rule-based agents", async () => {
  const arms = await simulate({ ...NOTHING, accepts: () => false }, 2);
  const { remarks, blocks } = BATCH_VIEWS[0].build(arms, {});
  expect(remarks[0]).toMatch(/0 of 8 debates reached a joint allocation, and 0 of their controls\. Where there was no/);
  expect(blocks.map(({ title }) => title)).toContain("Rounds also change how much rule-based agents concede");
});
