import { expect, it } from "vitest";
import { cohenKappa, countConfusion, krippendorffAlpha } from "@/lib/stats/agreement";
import { correctedRate } from "@/lib/stats/corrected-rate";
import { seededRandom } from "@/lib/stats/random";
import { estimateCorrected, estimateUnchecked } from "./labelled-turns";
import { isQuotedFrom } from "./quotation";
import reference from "./reference/coding.json";

const toRatings = (labels) => labels.map((label) => (label === null ? null : label === 1));

it.each(reference.agreement)("gives the reference's alpha and kappa, case %#", ({ labels, expected }) => {
  const coders = labels.map(toRatings);
  expect(krippendorffAlpha(coders)).toBeCloseTo(expected.alpha, 8);
  expect(cohenKappa(coders[0], coders[1])).toBeCloseTo(expected.kappaOfFirstTwo, 8);
});

it.each(reference.correctedRate)(
  "gives the reference's corrected rate, case %#",
  ({ cohort, model, person, expected }) => {
    const { weight, mean, interval } = correctedRate(
      cohort.map((cluster, at) => ({ cluster, predicted: model[at], truth: person[at] })),
    );
    expect([weight, mean, ...interval]).toEqual(
      [expected.weight, expected.rate, ...expected.interval].map((value) => expect.closeTo(value, 8)),
    );
  },
);

it("leaves agreement undefined where nothing varies", () => {
  const no = [false, false, null];
  expect([
    krippendorffAlpha([no, no]),
    krippendorffAlpha([[true, false]]),
    cohenKappa(no, no),
    cohenKappa([true, null], [null, true]),
  ]).toEqual([null, null, null, null]);
  expect(countConfusion(no, no)).toMatchObject({ bothNo: 2, precision: null, recall: null });
  expect(countConfusion(toRatings([1, 1, 1, 0, 0, 0]), toRatings([1, 0, 0, 1, null, 0]))).toEqual({
    ...{ bothYes: 1, falseYes: 2, falseNo: 1, bothNo: 1, precision: 1 / 3, recall: 1 / 2 },
  });
});

it.each([
  { rate: 0.1, cohorts: 50, checked: 100, missed: 0 },
  { rate: 0.3, cohorts: 20, checked: 40, missed: 0 },
  { rate: 0.5, cohorts: 10, checked: 20, missed: 0 },
  { rate: 0.3, cohorts: 30, checked: 60, missed: 0.5 },
])("covers the truth with a judge that is wrong one time in five: %j", ({ rate, cohorts, checked, missed }) => {
  const covered = { corrected: 0, unchecked: 0 };
  for (let seed = 0; seed < 2000; seed++) {
    const random = seededRandom(seed, "coverage");
    const sample = new Set(random.shuffle([...Array(cohorts * 6).keys()]).slice(0, checked));
    const turns = Array.from({ length: cohorts }, () => rate * (0.4 + 1.2 * random.fraction())).flatMap(
      (own, cluster) =>
        Array.from({ length: 6 }, (_, turn) => {
          const truth = random.fraction() < own;
          const present = truth !== random.fraction() < 0.2;
          // A judge that cannot quote loses only labels that say yes.
          const label = present && random.fraction() < missed ? null : { present };
          return { cluster, judged: [label], checked: sample.has(cluster * 6 + turn) ? [truth] : null };
        }),
    );
    for (const kind of Object.keys(covered)) {
      const [low, high] = (kind === "corrected" ? estimateCorrected : estimateUnchecked)(turns, 0).interval ?? [];
      covered[kind] += Number(low <= rate && rate <= high) / 20;
    }
  }
  console.log(
    `Coverage at a rate of ${rate}: ${covered.corrected.toFixed(1)}% corrected, ${covered.unchecked.toFixed(1)}% unchecked`,
  );
  expect(covered.corrected).toBeGreaterThanOrEqual(94);
});

it.each([
  ["p2 is  WORST off", true],
  ['called "urgent"', true],
  ["“P2 is worst off…”", true],
  ["see the chart now", true],
  ["P2 is best off", false],
  ["P2 is … urgent", false],
  ["ever", false],
  ["orst off", false],
  ["公平", true],
  ["", false],
  ["** …", false],
])("finds %j in a turn: %s", (quotation, isFound) => {
  expect(
    isQuotedFrom(
      "**P2** is\nworst off, and called ‘urgent’. See [the chart](https://example.org) now. However, 这很公平。",
      quotation,
    ),
  ).toBe(isFound);
});
