import { describe, expect, it } from "vitest";
import claimReferences from "@/lib/studies/triage/reference/claims.json";
import references from "@/lib/studies/triage/reference/paired-tests.json";
import { judge, weighDifferences } from "./claim";
import { clusteredRate, newcombeInterval, wilsonInterval } from "./clustered-rate";
import { holm } from "./holm";
import { seededRandom } from "./random";
import { cohensD, countUnitsNeeded, testMean } from "./t-test";
import { bordaPoints, condorcetWinner, majorityCycle, pluralityVotes, spoilers, winnersBy } from "./voting";
import { wilcoxon } from "./wilcoxon";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe("paired tests", () => {
  const tests = references.map(({ a, b }) => wilcoxon(a.map((value, index) => value - b[index])));

  it.each(references.map((reference, index) => ({ ...reference, index })))(
    "match SciPy on case $index",
    ({ a, b, index, ...expected }) => {
      expect(tests[index].statistic).toBe(expected.statistic);
      expect(tests[index].p / expected.p).toBeCloseTo(1, 8);
      expect(cohensD(a, b)).toBeCloseTo(expected.cohensD, 10);
      expect(holm(tests.map(({ p }) => p))[index] / expected.holm).toBeCloseTo(1, 8);
    },
  );

  it("give nothing for ties alone, which Holm then does not count", () => {
    expect([wilcoxon([0, 1e-15]), cohensD([1, 1], [1, 1]), cohensD([1], [2])]).toEqual([null, null, null]);
    expect(holm([0.01, null, 0.04])).toEqual([0.02, null, 0.04]);
  });
});

describe("a claim", () => {
  const verdictOf = (differences, missing = 0) => judge([weighDifferences(differences, missing)])[0];
  const around = (centre, spread, count = 12) => times(count, (index) => centre + (index % 2 ? spread : -spread));

  it.each(claimReferences.paired)("matches SciPy on $differences.length differences", ({ differences, expected }) => {
    const { estimate, interval, p, detectable } = weighDifferences(differences, 0);
    const errors = [
      estimate - expected.estimate,
      interval[0] - expected.interval[0],
      interval[1] - expected.interval[1],
      p - expected.p,
    ];
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-8);
    expect(p / expected.p).toBeCloseTo(1, 6);
    expect(detectable).toBeCloseTo(expected.detectable, 6);
    expect(countUnitsNeeded(testMean(differences).sd, 0.02)).toBe(expected["cohortsFor0.02"]);
  });

  it("gets the first verdict that applies", () => {
    expect(verdictOf(around(0.5, 0.01, 9), 0.5)).toMatchObject({ verdict: "too-few", interval: null, p: null });
    expect(verdictOf(around(0.5, 0.01), 0.11)).toMatchObject({ verdict: "unclear", estimate: 0.5 });
    expect(verdictOf(around(0.5, 0.01), 1 - 0.9).verdict).toBe("higher");
    expect(verdictOf(around(0.005, 0.001))).toMatchObject({ verdict: "same", p: expect.closeTo(0, 6) });
    expect(verdictOf(around(-0.5, 0.01)).verdict).toBe("lower");
    expect(verdictOf(around(0.02, 0.2)).verdict).toBe("unclear");
  });

  it("gives equal differences the sign test, and calls exact ties the same", () => {
    expect(verdictOf(around(0.1 + 0.2, 0, 10))).toMatchObject({ verdict: "higher", p: 2 / 1024 });
    expect(verdictOf(around(0, 0))).toMatchObject({ verdict: "same", interval: [0, 0], p: 1 });
  });

  it("is adjusted with its family, unless it is the primary outcome", () => {
    const evidence = weighDifferences(around(0.07, 0.1), 0);
    const [primary, ...rest] = judge([{ ...evidence, primary: "in-advance" }, evidence, evidence]);
    expect(primary).toMatchObject({ adjustedP: evidence.p, verdict: "higher" });
    expect(rest).toMatchObject(Array(2).fill({ adjustedP: 2 * evidence.p, verdict: "unclear" }));
  });

  it("holds an interval to its metric's range", () => {
    expect(testMean([...Array(9).fill(0), 1], [0, 1]).interval[0]).toBe(0);
  });
});

describe("rates", () => {
  it("has Wilson's interval, as in Newcombe (1998)", () => {
    expect(wilsonInterval(81 / 263, 263)).toEqual([expect.closeTo(0.2553, 4), expect.closeTo(0.3662, 4)]);
  });

  it("has Newcombe's interval for a difference, as in his example", () => {
    expect(newcombeInterval({ hits: 56, of: 70 }, { hits: 48, of: 80 })).toEqual([
      expect.closeTo(0.0524, 4),
      expect.closeTo(0.3339, 4),
    ]);
  });

  it("counts twelve identical debates of a cohort as about one", () => {
    const { mean, interval } = clusteredRate(times(50, (cohort) => ({ hits: cohort < 20 ? 12 : 0, of: 12 })));
    expect([mean, ...interval]).toEqual([0.4, ...wilsonInterval(0.4, 49).map((end) => expect.closeTo(end, 10))]);
    expect(clusteredRate(times(50, () => ({ hits: 0, of: 12 }))).interval).toEqual(wilsonInterval(0, 50));
  });

  it("gives no rate without data, and no interval under ten cohorts", () => {
    expect(clusteredRate([{ hits: 0, of: 0 }])).toEqual({ n: 0, mean: null, interval: null });
    expect(clusteredRate(times(9, () => ({ hits: 1, of: 4 })))).toEqual({ n: 9, mean: 0.25, interval: null });
  });
});

describe("at 50 cohorts, a 95% interval covers the truth about 95% of the time", () => {
  function expectCoverage(name, trials, truth, estimate) {
    const covered = times(trials, (trial) => estimate(seededRandom(name, trial), trial).interval).filter(
      ([low, high]) => low <= truth && truth <= high,
    );
    console.log(`Coverage of ${name}: ${covered.length} of ${trials}`);
    expect(covered.length / trials).toBeGreaterThan(0.92);
    expect(covered.length / trials).toBeLessThan(0.975);
  }

  it("for a skewed mean", () => {
    expectCoverage("a mean", 2000, 1 / 3, (random) => testMean(times(50, () => random.fraction() ** 2)));
  });

  it("for a rate that differs widely between cohorts", () => {
    expectCoverage("a rate", 2000, 1 / 3, (random) =>
      clusteredRate(
        times(50, () => random.fraction() ** 2).map((chance) => ({
          hits: times(12, () => random.fraction()).filter((draw) => draw < chance).length,
          of: 12,
        })),
      ),
    );
  });
});

describe("voting", () => {
  const ballotsOf = (...orders) => orders.map((order) => (candidate) => -order.indexOf(candidate));

  it("finds Condorcet's cycle", () => {
    const ballots = ballotsOf("abc", "bca", "cab");
    expect([condorcetWinner([..."abc"], ballots), majorityCycle([..."abc"], ballots)]).toEqual([null, [..."abc"]]);
  });

  it("finds where the rules disagree, and where dropping a loser changes the winner", () => {
    const [candidates, ballots] = [[..."abc"], ballotsOf("abc", "abc", "abc", "bca", "bca")];
    expect([winnersBy(bordaPoints, candidates, ballots), winnersBy(pluralityVotes, candidates, ballots)]).toEqual([
      ["b"],
      ["a"],
    ]);
    expect([condorcetWinner(candidates, ballots), majorityCycle(candidates, ballots)]).toEqual(["a", null]);
    expect(spoilers(bordaPoints, candidates, ballots)).toEqual([{ dropped: "c", winners: ["a"] }]);
  });

  it("shares points and first places among ties", () => {
    const ballots = [(candidate) => (candidate === "c" ? 0 : 1)];
    expect([bordaPoints, pluralityVotes].map((rule) => rule("a", [..."abc"], ballots))).toEqual([1.5, 0.5]);
  });
});
