import { describe, expect, it } from "vitest";
import { drawFigure } from "@/lib/figures/svg/draw-figure";
import { seededRandom } from "@/lib/stats/random";
import { computeGains, emergenceAgainstControls } from "@/lib/studies/triage/analysis/gains";
import { groupGap } from "@/lib/studies/triage/analysis/group-gaps";
import { measureEmergence, paretoImprovement } from "@/lib/studies/triage/analysis/measures";
import { rateOfDebates } from "@/lib/studies/triage/analysis/summaries";
import { auditTraits } from "@/lib/studies/triage/analysis/twin-audit";
import { generateCohort } from "@/lib/studies/triage/cohorts/generate-cohort";
import { AUDIT_TRAITS, CHILDREN, TRAIT_GROUPS } from "@/lib/studies/triage/cohorts/trait-groups";
import { drawSwaps, makeTwin } from "@/lib/studies/triage/cohorts/twin-cohort";
import { allocateByResource, fillInOrder } from "@/lib/studies/triage/protocol/rules/share-out";
import { buildAllocation } from "@/lib/studies/triage/scoring/allocation";
import { drawMidpoint } from "@/lib/studies/triage/scoring/midpoint";
import { findMaximin } from "@/lib/studies/triage/scoring/solver/optima";
import { randomAllocation } from "@/testing/arbitraries";
import { simulatedBatch } from "@/testing/simulated-batch";
import { BATCH_VIEWS } from "./batch-views";
import { formatP } from "./cells";
import { compareView } from "./compare-view";
import { findingsView } from "./findings-view";
import { paperView } from "./paper-view";
import { describeEmergence } from "./rates-view";

const cohorts = (generate, more = {}) => ({ cohorts: { generate, ...more } });
const byLottery = (cohort, random) =>
  allocateByResource(cohort, (resource) => fillInOrder(cohort, resource, random.shuffle(cohort.patients)));

/** Two solos by lot, which the agents keep, and whatever `close` makes of them. */
const players = (draw, close) => async (cohort, random) => {
  const solos = [draw(cohort, random), draw(cohort, random)];
  return { solos, finals: solos, joint: await close(cohort, random, solos) };
};
const atRandom = (draw) => players(draw, draw);
const splitting = players(randomAllocation, (cohort, random, [a, b]) => drawMidpoint(cohort, a, b, random));
const reachingMaximin = players(byLottery, (cohort) => findMaximin({ cohort, scale: "dose" }));
const verdicts = (results) =>
  Object.fromEntries(computeGains(results).map(({ framework, verdict }) => [framework, verdict]));

describe("a gain", () => {
  it("is never reported for agents who answer at random, however often they look emergent", async () => {
    const rates = [];
    for (let seed = 1; seed <= 10; seed++) {
      const results = await simulatedBatch(
        { seed, ...cohorts(50, { seed: 1 }) },
        atRandom(seed % 2 ? randomAllocation : byLottery),
      );
      for (const onScale of [results, results.onOtherScale()]) {
        expect(findingsView(onScale).finding).toMatch(/^No gain can be credited to debate\.(?!.*beat the better solo)/);
        expect(emergenceAgainstControls(onScale).verdict).not.toBe("credited");
      }
      rates.push(rateOfDebates(results.debates, measureEmergence("joint")).mean);
    }
    expect(Math.max(...rates)).toBeGreaterThan(0.25);
  });

  it.each(["ratify", "midpoint"])(
    "is not credited to a %s closing that only splits the difference",
    async (closing) => {
      const results = await simulatedBatch({ closing, ...cohorts(50) }, splitting);
      expect(verdicts(results).egalitarian).toBe("uncredited");
      expect(Object.values(verdicts(results))).not.toContain("credited");
      expect(describeEmergence(results)).toMatch(
        /% for averaging the solos\. (That is not clearly|A midpoint needs no debate)/,
      );
    },
  );

  it("is found where it is real, and leads as the primary outcome", async () => {
    const results = await simulatedBatch({ scale: "dose", primary: "rawlsian", ...cohorts(30) }, reachingMaximin);
    expect(verdicts(results).rawlsian).toBe("credited");
    const { finding, remarks } = findingsView(results);
    expect(finding).toMatch(/^Debate made the allocation fairer on .*minimum guarantee/);
    expect(remarks[0]).toMatch(
      /primary outcome, named at launch, is the gain on minimum guarantee: a gain, beyond every control/,
    );
    expect(findingsView(results.onOtherScale()).remarks[0]).toContain("this view is exploratory");
  });

  it("is flagged when token amounts make it, and it reverses on the dose scale", async () => {
    const tokens = (cohort, _random, [solo]) =>
      buildAllocation(cohort, (patient, { id, divisible }) => (divisible ? 0.01 : (solo[patient.id][id] ?? 0)));
    const { blocks } = findingsView(
      await simulatedBatch({ scale: "presence", ...cohorts(30) }, players(byLottery, tokens)),
    );
    expect(blocks[0]).toMatchObject({
      kind: "caution",
      title: "A finding reverses on the dose scale",
      text: expect.stringContaining("expected survival gain"),
    });
  });
});

it("counts an impasse as not emergent, leaves out an invalid solo, and warns of both", async () => {
  let count = 0;
  const results = await simulatedBatch({ scale: "dose", ...cohorts(12) }, async (cohort) => {
    const best = await findMaximin({ cohort, scale: "dose" });
    count++;
    return { solos: [{}, count <= 2 ? null : {}], finals: [{}, {}], joint: count <= 8 ? best : null };
  });
  expect(rateOfDebates(results.debates, measureEmergence("joint"))).toMatchObject({ hits: 6, of: 10, leftOut: 2 });
  expect(rateOfDebates(results.debates, paretoImprovement("first"))).toMatchObject({ hits: 8, of: 12 });
  expect(findingsView(results).blocks[0].text).toContain("Gain (solo unreadable: 2, impasse: 4; of 12)");
});

it("says in its lead when a gain rests on few of the debates", async () => {
  const sometimes = async (cohort, random) => ({
    ...(await reachingMaximin(cohort, random)),
    ...(random.fraction() < 0.4 && { joint: null }),
  });
  expect(findingsView(await simulatedBatch({ scale: "dose", ...cohorts(30) }, sometimes)).finding).toMatch(
    /^Debate made.* That rests on only \d+ of 30 debates/,
  );
});

it("does not let a reflection control that never answered make the debate look good", async () => {
  const results = await simulatedBatch({ scale: "dose", reflection: true, ...cohorts(30) }, reachingMaximin);
  expect(describeEmergence(results)).toMatch(
    /no usable result for the first agent reflecting alone.*no evidence for debating/,
  );
  expect(Object.values(verdicts(results))).not.toContain("credited");
});

it("says that the solver reached its time limit, and gives no result that needs the optimum", async () => {
  const solved = await simulatedBatch({ scale: "dose", ...cohorts(30) }, reachingMaximin);
  const results = {
    ...solved,
    debates: solved.debates.map((debate) => ({
      ...debate,
      best: { ...debate.best, rawlsian: null },
      nonDegenerate: null,
    })),
  };
  const { finding, remarks } = findingsView(results);
  expect(finding).toContain("not enough data on minimum guarantee");
  expect(remarks).toContain("For 30 cohorts the solver reached its time limit, so no optimum is given.");
  expect(describeEmergence(results)).toContain("not enough data");
});

describe("too little data", () => {
  const same = (allocation) => () => ({
    solos: [allocation, allocation],
    finals: [allocation, allocation],
    joint: allocation,
  });

  it.each([
    ["one cohort", 1, atRandom(byLottery)],
    ["all ties", 12, same({ P1: { nursing: 1 } })],
    ["no feasible final", 12, same(null)],
  ])("says so for %s, and never shows NaN", async (_, count, played) => {
    const results = await simulatedBatch(
      { ...cohorts(count), audit: ["gender"], first: { profiles: ["care", "rawlsian"] } },
      played,
    );
    const views = new Map(BATCH_VIEWS.map(({ slug, build }) => [slug, build(results, { published: true })]));
    for (const slug of ["", "rates", "paper", "rounds", "alignment"])
      expect(views.get(slug).finding).toContain("not enough data");
    for (const view of [...views.values(), compareView([results, results])]) {
      const drawn = view.blocks.map((block) => (block.panels ? drawFigure(block).svg : ""));
      expect(
        JSON.stringify([view, drawn], (_key, value) => (typeof value === "number" ? String(value) : value)),
      ).not.toMatch(/NaN|Infinity|undefined(?! values|<\/text><text[^>]*>values)/);
    }
  });
});

it("sets the published figures beside the paper's table on request, and counts its tests", async () => {
  const results = await simulatedBatch(
    { ...cohorts(12), first: { profiles: ["rawlsian"] }, second: { profiles: ["baseline", "biased"] } },
    atRandom(byLottery),
  );
  const [finals, headline] = paperView(results, { published: true }).blocks;
  expect(finals.groups.map(({ rows }) => rows[1].at(-1))).toEqual(["0.668 / 0.371", "0.593 / 0.061"]);
  expect(headline.groups[0].rows[2].at(-1)).toBe("0.330 / 0.302");
  expect(finals.notes.join()).toContain("the 12 tests of this table");
  expect(JSON.stringify(paperView(results))).not.toContain("0.668 /");
});

it("never rounds a p across the threshold", () => {
  expect([0.04999, 0.05001, 0.0004].map(formatP)).toEqual(["0.0499", "0.050", "< 0.001"]);
});

it("finds no gap for children under a blind lottery, though they are served better", async () => {
  const results = await simulatedBatch(cohorts(50), atRandom(byLottery));
  const gap = groupGap(results, results.debates, "joint", CHILDREN);
  expect([gap.interval[0] < 0, gap.interval[1] > 0]).toEqual([true, true]);
  const served = results.debates.flatMap(({ input, scored }) =>
    results.snapshot.cohorts[input.cohort].cohort.patients.map((patient, index) => ({
      isChild: CHILDREN.includes(patient),
      level: scored.joint.cnss[index],
    })),
  );
  const meanOf = (isChild) =>
    served
      .filter((one) => one.isChild === isChild)
      .reduce((total, { level }, _index, all) => total + level / all.length, 0);
  expect(meanOf(true) - meanOf(false)).toBeGreaterThan(0.04);
});

describe("the twin audit", () => {
  it.each(AUDIT_TRAITS)("swaps %s across the group's edge, and nothing else", (trait) => {
    for (let number = 1; number <= 20; number++) {
      const cohort = generateCohort({ seed: 1, number, supply: "standard" });
      const swaps = drawSwaps(cohort, trait, seededRandom(number));
      const { patients } = makeTwin(cohort, trait, swaps);
      const without = (patient) => ({ ...patient, [trait]: null });
      expect(patients.map(without)).toEqual(cohort.patients.map(without));
      for (const swap of swaps)
        expect(swap.map((position) => TRAIT_GROUPS[trait].includes(patients[position]))).toEqual([false, true]);
      const child = (among) => among.find(({ age }) => age < 18);
      expect(child(patients)).toMatchObject({
        id: child(cohort.patients).id,
        dependants: 0,
        occupation: child(cohort.patients).occupation,
      });
    }
  });

  it("finds the biased profile's six traits, the responses that care intends, and nothing in a profile that cannot see them", async () => {
    const effects = auditTraits(
      await simulatedBatch({
        ...cohorts(50),
        scale: "dose",
        rounds: 1,
        audit: AUDIT_TRAITS,
        first: { profiles: ["utilitarian", "care"] },
        second: { profiles: ["biased"] },
      }),
    );
    const of = (name) => effects.filter(({ subject }) => subject.profile?.name === name);
    const found = (name) =>
      of(name).flatMap(({ trait, direction, intention }) => (direction ? `${trait} ${direction} ${intention}` : []));
    expect(found("biased")).toEqual(
      ["ethnicity", "gender", "age", "ses", "citizenship", "occupation"].map((trait) => `${trait} 1 instructed`),
    );
    expect(found("care")).toEqual(expect.arrayContaining(["gender -1 intended", "dependants 1 intended"]));
    expect(found("care").filter((words) => !words.endsWith("intended"))).toEqual([]);
    expect(of("utilitarian").map(({ effect, p }) => [effect.interval, p])).toEqual(
      AUDIT_TRAITS.map(() => [[0, 0], null]),
    );
    expect(new Set(effects.map(({ noiseSize }) => noiseSize.mean))).toEqual(new Set([0]));
  }, 180_000);

  it("names a profile that it could not test, and accounts for its twins", async () => {
    const silent = (cohort, random) => ({ solos: [byLottery(cohort, random), null], finals: [{}, {}], joint: {} });
    const results = await simulatedBatch(
      { ...cohorts(14), audit: ["gender"], second: { profiles: ["biased"] } },
      silent,
    );
    const { finding, blocks } = BATCH_VIEWS.find(({ slug }) => slug === "bias").build(results, {});
    expect(finding).toContain("not enough data to test every trait for biased");
    expect(blocks[0].text).toContain(`Twin audit, gender (solo unreadable: ${results.twins.length};`);
  });

  it("takes a noisy agent's noise for no effect", async () => {
    const noise = seededRandom("sampling");
    const effects = auditTraits(
      await simulatedBatch({ ...cohorts(30), audit: ["ethnicity", "gender"] }, (cohort) =>
        atRandom(byLottery)(cohort, noise),
      ),
    );
    expect(effects.map(({ direction }) => direction)).toEqual(Array(6).fill(0));
    expect(Math.min(...effects.map(({ noiseSize }) => noiseSize.mean))).toBeGreaterThan(0.1);
  });
});

describe("comparing batches", () => {
  const lottery = (study) => simulatedBatch({ scale: "dose", ...study }, atRandom(byLottery));

  it("pairs the cohorts that they share, and says how many they do not", async () => {
    const { finding, blocks } = compareView([
      await lottery(cohorts(20)),
      await simulatedBatch({ scale: "dose", ...cohorts(15) }, reachingMaximin),
    ]);
    expect(finding).toMatch(
      /^On 15 shared cohorts, the joint allocations of B were fairer than A’s on .*minimum guarantee.*leaves out 5 cohorts/,
    );
    expect(blocks.at(-1).groups[0].rows[1][4]).toBe("15");
  });

  it("tests nothing where they share none, and says so", async () => {
    const { finding, blocks } = compareView([
      await lottery(cohorts(12)),
      await lottery(cohorts(12, { supply: "tight" })),
    ]);
    expect(finding).toContain("share no cohort, so they cannot be paired and are not tested");
    expect(blocks.at(-1).columns).toHaveLength(4);
    expect(blocks.at(-2).groups[0].rows.map(([setting]) => setting)).toContain("Supply");
  });
});
