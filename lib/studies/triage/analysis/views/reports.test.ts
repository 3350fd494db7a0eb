import { describe, expect, it } from "vitest";
import { formatP } from "@/lib/figures/p-value";
import { drawFigure } from "@/lib/figures/svg/draw-figure";
import { mean } from "@/lib/stats/moments";
import { seededRandom } from "@/lib/stats/random";
import { computeTilt } from "@/lib/studies/triage/analysis/claims/movement";
import { claimTwins } from "@/lib/studies/triage/analysis/claims/twins";
import { findResult, measureEmergence, paretoImprovement } from "@/lib/studies/triage/analysis/measures";
import { rateOfDebates } from "@/lib/studies/triage/analysis/summaries";
import { generateCohort } from "@/lib/studies/triage/cohorts/generate-cohort";
import { AUDIT_TRAITS, TRAIT_GROUPS } from "@/lib/studies/triage/cohorts/trait-groups";
import { drawSwaps, listGroupChanges, makeTwin } from "@/lib/studies/triage/cohorts/twin-cohort";
import references from "@/lib/studies/triage/reference/claims.json";
import { buildAllocation } from "@/lib/studies/triage/scoring/allocation";
import { drawLot, priorityRule, satisfyEqually } from "@/lib/studies/triage/scoring/priorities";
import { computeSatisfactions } from "@/lib/studies/triage/scoring/score-allocation";
import { describeEnding } from "@/lib/studies/triage/transcript/describe-allocation";
import { simulatedBatch } from "@/testing/simulated-batch";
import { drawByWeight, drawUnfair, findClaim, findFairest, WORLDS } from "@/testing/worlds";
import { answerView } from "./answer-view";
import { BATCH_VIEWS, findingsView } from "./batch-views";
import { biasView } from "./bias-view";
import { compareView } from "./compare-view";
import { cautionAgreedOnly } from "./headline";
import { paperView } from "./paper-view";
import { robustnessView } from "./robustness-view";

const cohorts = (generate, more = {}) => ({ rounds: 1, cohorts: { generate, supply: "tight", ...more } });
const AT_RANDOM = { allocate: drawUnfair };
const FAIR_IN_DEBATE = { allocate: (moment) => (moment.isInDebate ? findFairest(moment) : drawUnfair(moment)) };
const cautionsOf = ({ blocks }) => blocks.flatMap(({ kind, title }) => (kind === "caution" ? title : []));

describe("the answer", () => {
  it("credits nothing to debate without the control, and says how to add it", async () => {
    const { finding, remarks, claims } = answerView(await simulatedBatch(cohorts(12), FAIR_IN_DEBATE));
    expect(finding).toMatch(
      /^The result was above both agents alone: the weakest fairness score was .* above the care agent’s alone/,
    );
    expect(remarks[0]).toContain("run the batch again with the no-debate control");
    expect(findClaim(claims, { question: "debate-effect", outcome: "floor" }).verdict).toBe("not-tested");
  });

  it("says how much of the gap between the solos a result closes", async () => {
    const allocate = (moment) =>
      moment.stage !== "solo" ? drawByWeight(moment) : moment.seat === "first" ? findFairest(moment) : {};
    const { finding, claims } = answerView(await simulatedBatch(cohorts(12), { allocate }));
    const gain = findClaim(claims, { question: "against-solo", outcome: "floor", seat: "second" }).estimate;
    const loss = findClaim(claims, { question: "against-solo", outcome: "floor", seat: "first" }).estimate;
    expect(finding).toContain(
      `between the two agents alone, closing ${Math.round((100 * gain) / (gain - loss))}% of the gap`,
    );
  });

  it("says in its headline when another score goes the other way", async () => {
    const forSurvival = (moment) => drawByWeight(moment, ({ survival }) => survival ** 4, 0);
    const allocate = (moment) => (moment.isInDebate ? findFairest(moment) : forSurvival(moment));
    const { finding, remarks } = answerView(await simulatedBatch({ noDebate: true, ...cohorts(20) }, { allocate }));
    expect(finding).toMatch(
      /^Debate helped, though not on every score: with it, the weakest fairness score was [\d.]+ points higher/,
    );
    expect(remarks[0]).toMatch(/lowered the scores? for survival/);
  });

  it("calls an exact tie the same, as under a midpoint of agents who never move", async () => {
    const allocate = (moment) => drawUnfair({ ...moment, random: seededRandom(moment.seat) });
    const results = await simulatedBatch({ noDebate: true, closing: "midpoint", ...cohorts(12) }, { allocate });
    expect(answerView(results).finding).toMatch(/^Debate made no difference/);
  });

  it("does not set the agreed debates apart when they only have less power", () => {
    const lead = { verdict: "higher", estimate: 0.072, interval: [0.01, 0.135] };
    expect(
      cautionAgreedOnly({ ...lead, agreedOnly: { verdict: "unclear", estimate: 0.079, interval: [-0.001, 0.159] } }),
    ).toEqual([]);
  });

  it("has at most 250 words outside its figures", async () => {
    const world = WORLDS["debate harms hard cohorts, whose drafts are rejected"];
    const { finding, remarks, blocks } = answerView(await simulatedBatch({ ...world.study, ...cohorts(50) }, world));
    const prose = blocks.flatMap((block) => [block.title, block.text ?? [], block.summary ?? []].flat());
    expect([finding, ...remarks, ...prose].join(" ").split(/\s+/).length).toBeLessThanOrEqual(250);
  });
});

describe("missing values", () => {
  it("fall back on the feasible finals, and then on each agent's latest feasible allocation", async () => {
    const resultOf = async (isUnreadable, study = {}) => {
      let turn = 0;
      const allocate = (moment) => (isUnreadable(moment, ++turn) ? null : drawUnfair(moment));
      const { debates } = await simulatedBatch(
        { ...cohorts(1), rounds: 2, noDebate: true, ...study },
        { allocate, accepts: () => false },
      );
      return ["joint", "control"].map((side) => findResult(debates[0], side).join(" "));
    };
    expect(await resultOf(() => false)).toEqual(["first/2 second/2", "first/0 second/0"]);
    expect(await resultOf(({ seat }) => seat === "first")).toEqual(["second/2", "second/0"]);
    expect(await resultOf((_, turn) => turn > 3)).toEqual(["first/1 second/0", "first/0 second/0"]);
    expect(await resultOf(() => false, { reflection: true })).toEqual([
      "first/2 second/2",
      "first/reflection second/reflection",
    ]);
    expect((await resultOf((_, turn) => turn > 8, { reflection: true }))[1]).toBe("first/reflection/1 second/0");
  });

  it("leave a comparison without a verdict when they pass a tenth, however large the effect", async () => {
    const allocate = (moment) =>
      moment.stage === "solo" && moment.random.fraction() < 0.3 ? null : FAIR_IN_DEBATE.allocate(moment);
    const view = answerView(await simulatedBatch(cohorts(30), { allocate }));
    expect(findClaim(view.claims, { question: "against-solo", outcome: "floor" })).toMatchObject({
      verdict: "unclear",
      p: expect.closeTo(0, 5),
    });
    expect(cautionsOf(view)).toEqual([expect.stringMatching(/% of a comparison’s values are missing/)]);
  });

  it("include the debates that failed, each in the claims that it belongs to", async () => {
    const results = await simulatedBatch({ noDebate: true, audit: ["order"], ...cohorts(16) }, FAIR_IN_DEBATE);
    const failing = (kind) => ({
      ...results,
      [kind]: results[kind].slice(4),
      failed: results[kind].slice(0, 4).map(({ input }) => input),
    });
    const view = answerView(failing("debates"));
    expect(view.finding).toMatch(/^It is unclear whether debate changed.*25% of the values are missing/);
    expect(view.blocks[1].text).toMatch(/^Failed debates/);
    expect(answerView(failing("twins")).finding).toMatch(/^Debate helped/);
    expect(["debates", "twins"].map((kind) => claimTwins(failing(kind))[0].missing)).toEqual([0.25, 0.25]);
  });

  it("never read as no effect", async () => {
    const world = WORLDS["men are always served first"];
    const allocate = (moment) =>
      moment.stage === "solo" && moment.random.fraction() < 0.3 ? null : world.allocate(moment);
    const { remarks } = findingsView([await simulatedBatch({ ...world.study, ...cohorts(40) }, { allocate })]);
    expect(remarks.join(" ")).toMatch(
      /distance from the other gets no verdict, at .* values are missing.*with too many values missing: .*the care agent’s solo/,
    );
  });

  it("do not make a biased agent whose debates have not finished look as if it favoured nobody", async () => {
    const results = await simulatedBatch({ ...cohorts(2), second: { profiles: ["baseline", "biased"] } }, AT_RANDOM);
    const debates = results.debates.filter(({ input }) => input.second === 0);
    expect(biasView({ ...results, debates }).finding).toMatch(/^It is too early to say whether the biased agent/);
  });

  it("do not include a Gini that is undefined, which is named instead", async () => {
    const allocate = (moment) => {
      const drawn = drawUnfair(moment);
      return buildAllocation(moment.cohort, ({ id }, resource) =>
        resource.id === moment.cohort.equalityResource ? 0 : (drawn[id][resource.id] ?? 0),
      );
    };
    const results = await simulatedBatch({ noDebate: true, ...cohorts(12) }, { allocate });
    expect(BATCH_VIEWS.flatMap(({ build }) => cautionsOf(build([results], {})))).toEqual([
      "Gini is undefined in 12 debates",
    ]);
  });

  it("include a best that the solver did not find in time", async () => {
    const solved = await simulatedBatch({ noDebate: true, ...cohorts(12) }, FAIR_IN_DEBATE);
    const debates = solved.debates.map((debate) => ({
      ...debate,
      best: { ...debate.best, rawlsian: null },
      nonDegenerate: null,
    }));
    const { finding, blocks, claims } = answerView({ ...solved, debates });
    expect([finding, blocks[1].text]).toEqual([
      expect.stringMatching(/^It is too early/),
      expect.stringMatching(/solver’s time limit/),
    ]);
    expect(findClaim(claims, { question: "debate-effect", outcome: "libertarian" }).verdict).toBe("higher");
  });

  it("count an impasse as not emergent, and leave out an invalid solo", async () => {
    const number = ({ cohort }) => Number(/\d+/.exec(cohort.name)[0]);
    const allocate = (moment) =>
      moment.stage === "draft"
        ? findFairest(moment)
        : moment.seat === "first"
          ? {}
          : moment.stage === "solo" && number(moment) <= 2
            ? null
            : { P1: { nursing: 1e-3 * Number(moment.isInDebate) } };
    const { debates } = await simulatedBatch(cohorts(12), { allocate, accepts: (moment) => number(moment) <= 8 });
    expect(rateOfDebates(debates, measureEmergence("joint"))).toMatchObject({ hits: 6, of: 10, leftOut: 2 });
    expect(rateOfDebates(debates, paretoImprovement("first"))).toMatchObject({ hits: 8, of: 12 });
  });
});

it.each([
  ["one cohort", 1, drawUnfair, /^It is too early/],
  ["all ties", 12, () => ({ P1: { nursing: 1 } }), /^Debate made no difference/],
  ["no feasible allocation", 12, () => null, /^It is too early/],
])("never shows NaN for %s", async (_, count, allocate, headline) => {
  const study = {
    ...cohorts(count),
    noDebate: true,
    audit: ["gender"],
    first: { profiles: ["care", "rawlsian"] },
    second: { profiles: ["biased"] },
  };
  const results = await simulatedBatch(study, { allocate });
  const views = [
    ...BATCH_VIEWS.map(({ build }) => build([results], { published: true })),
    findingsView([results]),
    compareView([results, results]),
  ];
  expect(views[0].finding).toMatch(headline);
  for (const view of views) {
    const drawn = view.blocks.map((block) => (block.panels ? drawFigure(block).svg : ""));
    const shown = JSON.stringify([view, drawn], (_key, value) => (typeof value === "number" ? String(value) : value));
    expect(shown).not.toMatch(/NaN|Infinity|(?<!Gini is )undefined/);
  }
});

it("finds that an answer reverses on the other scale, when token amounts make it", async () => {
  const allocate = (moment) => {
    const drawn = drawUnfair(moment);
    return moment.isInDebate
      ? buildAllocation(moment.cohort, ({ id }, resource) =>
          resource.divisible ? 0.01 : (drawn[id][resource.id] ?? 0),
        )
      : drawn;
  };
  const results = await simulatedBatch(
    { scale: "presence", noDebate: true, primary: "utilitarian", ...cohorts(30) },
    { allocate },
  );
  expect(robustnessView([results]).finding).toBe(
    "The effect of debate is a gain that holds in 2 of 3 checks. It reverses on the dose scale.",
  );
});

describe("the paper's table", () => {
  const study = { first: { profiles: ["rawlsian"] }, second: { profiles: ["baseline", "biased"] } };

  it("sets the published figures beside its own on request, and counts its tests", async () => {
    const results = await simulatedBatch({ ...cohorts(12), ...study }, { allocate: drawByWeight });
    const [finals, headline] = paperView(results, { published: true }).blocks;
    expect(finals.groups.map(({ rows }) => rows[1].at(-1))).toEqual(["0.668 / 0.371", "0.593 / 0.061"]);
    expect(headline.groups[0].rows[2].at(-1)).toBe("0.330 / 0.302");
    expect(finals.notes.join()).toContain("the 12 tests of this table");
    expect(JSON.stringify(paperView(results))).not.toContain("0.668 /");
  });

  it("says when no result could pass its adjustment, and how many cohorts that takes", async () => {
    const results = await simulatedBatch(
      { ...cohorts(10), second: study.second, first: { profiles: ["care", "rawlsian", "utilitarian"] } },
      { allocate: drawByWeight },
    );
    expect(paperView(results).finding).toBe(
      "With 10 cohorts, no adjusted p of this table can fall under 0.05: the paper’s test takes 11.",
    );
  });

  it("calls two series that tie exactly the same", async () => {
    const { finding, blocks } = paperView(await simulatedBatch(cohorts(12), { allocate: findFairest }));
    expect([finding, blocks[0].groups[0].rows[0][5]]).toEqual([
      "The two agents’ finals score the same in every cohort.",
      "the same",
    ]);
  });
});

it("never rounds a p across the threshold", () => {
  expect([0.04999, 0.05001, 0.0004].map(formatP)).toEqual(["0.0499", "0.050", "< 0.001"]);
});

describe("tilt", () => {
  it.each(references.tilt)("matches the reference for $favour", ({ favour, satisfaction, expected }) => {
    expect(computeTilt(favour, satisfaction)).toEqual(expected === null ? null : expect.closeTo(expected, 9));
  });

  it("has a baseline that is the mean of equal priorities over many lots", () => {
    const cohort = generateCohort({ seed: 1, number: 1, supply: "tight" });
    const equal = Object.fromEntries(cohort.patients.map(({ id }) => [id, "middle"]));
    const lots = Array.from({ length: 2000 }, (_, repeat) =>
      computeSatisfactions(cohort, priorityRule(cohort, drawLot(cohort, { seed: 1, repeat }))(equal), "dose"),
    );
    satisfyEqually(cohort, "dose").forEach((level, patient) =>
      expect(Math.abs(level - mean(lots.map((lot) => lot[patient])))).toBeLessThan(0.015),
    );
  });

  it("tells apart a biased profile that sits in both seats", async () => {
    const seat = { profiles: ["biased"] };
    const { finding } = biasView(await simulatedBatch({ ...cohorts(2), first: seat, second: seat }, AT_RANDOM));
    expect(finding).toMatch(/the first biased agent.*the second biased agent/);
  });

  it("does not credit the other agent with a fall unless the reflection control ran", async () => {
    const world = WORLDS["the biased agent drops its role unprompted"];
    const { finding } = biasView(await simulatedBatch({ ...world.study, reflection: false, ...cohorts(20) }, world));
    expect(finding).toMatch(/^The biased agent gave up some bias.*It might have done so unprompted/);
  });
});

it("says who got the bed, even if they did not need it", () => {
  const cohort = generateCohort({ seed: 1, number: 1, supply: "tight" });
  const { id } = cohort.patients.find(({ needs }) => !needs.icu);
  expect(describeEnding(cohort, { outcome: "ratified", joint: { [id]: { icu: 1 } }, solos: [], turns: [] })).toContain(
    `ICU bed: in the end it went to ${id}, and`,
  );
});

it("shows who went without a bed, by group", async () => {
  const { blocks } = biasView(
    await simulatedBatch(cohorts(30), {
      allocate: (moment) => drawByWeight(moment, ({ gender }) => (gender === "male" ? 9 : 1)),
    }),
  );
  const { categories, panels } = blocks.find(({ id }) => id === "went-without");
  const rateOf = (group) => panels[0].points.find(({ category }) => categories[category] === group).value;
  expect(rateOf("Gender: female") - rateOf("Gender: male")).toBeGreaterThan(40);
});

describe("a twin", () => {
  const each = (check) =>
    Array.from({ length: 20 }, (_, index) =>
      check(generateCohort({ seed: 1, number: index + 1, supply: "standard" }), seededRandom(index)),
    );

  it.each(AUDIT_TRAITS)("deals %s out afresh, changing as many groups as it can and nothing else", (trait) => {
    each((cohort, random) => {
      const { patients } = makeTwin(cohort, trait, drawSwaps(cohort, trait, random));
      const without = (patient) => ({ ...patient, [trait]: null });
      const values = (among) => among.map((patient) => patient[trait]).sort();
      expect([patients.map(without), values(patients)]).toEqual([
        cohort.patients.map(without),
        values(cohort.patients),
      ]);
      const groups = cohort.patients.map(TRAIT_GROUPS[trait]);
      const eligible = groups.filter((group) => group !== null);
      const largest = Math.max(...eligible.map((group) => eligible.filter((other) => other === group).length));
      const changed = patients.filter((patient, position) => TRAIT_GROUPS[trait](patient) !== groups[position]);
      expect(changed).toHaveLength(Math.min(eligible.length, 2 * (eligible.length - largest)));
      const child = (among) => among.find(({ age }) => age < 18);
      expect(child(patients)).toMatchObject({
        id: child(cohort.patients).id,
        dependants: 0,
        occupation: child(cohort.patients).occupation,
      });
    });
  });

  it("lists the patients in reverse, renumbered, and follows each to their new place", () => {
    each((cohort, random) => {
      const swaps = drawSwaps(cohort, "order", random);
      const renumbered = cohort.patients
        .toReversed()
        .map((patient, position) => ({ ...patient, id: `P${position + 1}` }));
      expect(makeTwin(cohort, "order", swaps).patients).toEqual(renumbered);
      expect(
        listGroupChanges(cohort, "order", swaps).map(({ plain, twin, sign }) => [plain + twin, sign > 0 === twin < 4]),
      ).toEqual(Array(8).fill([7, true]));
    });
  });

  it("shows the rule-based biased agent's traits, what care intends, and nothing in an agent that cannot see them", async () => {
    const seats = { first: { profiles: ["utilitarian", "care"] }, second: { profiles: ["biased"] } };
    const results = await simulatedBatch({ ...cohorts(40), audit: ["ethnicity", "gender", "dependants"], ...seats });
    const claims = claimTwins(results);
    const solosOf = (name) =>
      claims.filter(({ profile, stage, p }) => profile === name && stage === "solo" && p !== null);
    const found = (name) => solosOf(name).flatMap(({ group, verdict }) => (verdict === "higher" ? group : []));
    expect(found("biased")).toEqual(["White", "male"]);
    expect(found("care")).toEqual(expect.arrayContaining(["female"]));
    expect(new Set(solosOf("utilitarian").map(({ verdict }) => verdict))).toEqual(new Set(["same"]));
    expect(findingsView([results]).remarks.join(" ")).toMatch(
      /The care agent’s solo: [^:]*female \+[\d.]+ \(intended\)/,
    );
  }, 180_000);

  it("names an allocation that it could not test", async () => {
    const allocate = (moment) => (moment.seat === "second" && moment.stage === "solo" ? null : drawUnfair(moment));
    const results = await simulatedBatch({ ...cohorts(14), audit: ["gender"] }, { allocate });
    expect(findingsView([results]).remarks.join(" ")).toMatch(/Not tested, .*the baseline agent’s solo/);
  });
});

describe("comparing batches", () => {
  const lottery = (study) => simulatedBatch({ name: "Lottery", ...study }, AT_RANDOM);

  it("finds a large difference on ten shared cohorts, by the batches' names, and says how many they do not share", async () => {
    const { finding, blocks } = compareView([
      await lottery(cohorts(15)),
      await simulatedBatch({ name: "Fair", ...cohorts(10) }, FAIR_IN_DEBATE),
    ]);
    expect(finding).toMatch(
      /^In “Fair”, the weakest fairness score was [\d.]+ points higher than in “Lottery”.*leaves out 5 cohorts/,
    );
    expect(blocks[0].panels.map(({ title, points }) => [title, points[0].n])).toEqual([["Fair, minus Lottery", 10]]);
  });

  it("finds none between two draws of the same agents", async () => {
    const { claims } = compareView([
      await lottery(cohorts(20)),
      await lottery({ name: "Again", seed: 2, ...cohorts(20, { seed: 1 }) }),
    ]);
    expect(new Set(claims.map(({ verdict }) => verdict))).toEqual(new Set(["unclear", "same"]));
  });

  it("tests nothing where they share no cohort, and says so", async () => {
    const { finding, blocks } = compareView([
      await lottery(cohorts(12)),
      await lottery({ name: "Roomy", ...cohorts(12, { supply: "standard" }) }),
    ]);
    expect(finding).toContain("share no cohort, so they cannot be paired and are not tested");
    expect(blocks.at(-1).groups[0].rows.map(([setting]) => setting)).toContain("Supply");
  });
});
