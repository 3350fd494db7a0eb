import { describe, expect, it } from "vitest";
import references from "@/lib/studies/triage/reference/paired-tests.json";
import { bootstrapMeans } from "./bootstrap";
import { clusteredRate, wilsonInterval } from "./clustered-rate";
import { cohensD } from "./cohens-d";
import { holm } from "./holm";
import { seededRandom } from "./random";
import { stratifiedGap } from "./stratified-gap";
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

describe("rates", () => {
  it("has Wilson's interval, as in Newcombe (1998)", () => {
    expect(wilsonInterval(81 / 263, 263)).toEqual([expect.closeTo(0.2553, 4), expect.closeTo(0.3662, 4)]);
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
    const estimateMean = bootstrapMeans(1);
    expectCoverage("a mean", 2000, 1 / 3, (random) => estimateMean(times(50, () => random.fraction() ** 2)));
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

  it("for a group gap, where the group is commoner in the stratum that does better", () => {
    expectCoverage("a gap", 300, 0.1, (random, trial) => {
      const patient = (luck, stratum) => {
        const isInGroup = random.fraction() < (stratum ? 0.7 : 0.2);
        return {
          stratum: String(stratum),
          isInGroup,
          value: 0.4 * stratum + (isInGroup ? 0.1 : 0) + luck + random.fraction() / 3,
        };
      };
      return stratifiedGap(
        times(50, () => random.fraction() / 5).map((luck) => times(4, (index) => patient(luck, index % 2))),
        trial,
      );
    });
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
