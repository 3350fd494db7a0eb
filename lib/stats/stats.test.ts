import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SEEDED } from "@/testing/arbitraries";
import { gini } from "./gini";
import { quantile, sum } from "./moments";
import { seededRandom } from "./random";

describe("gini", () => {
  it("equals the mean absolute difference over twice the mean", () => {
    fc.assert(
      fc.property(
        fc.array(fc.integer({ min: 0, max: 500 }), { minLength: 1 }).filter((values) => sum(values) > 0),
        (values) => {
          const differences = sum(values.flatMap((a) => values.map((b) => Math.abs(a - b))));
          expect(gini(values)).toBeCloseTo(differences / (2 * values.length * sum(values)), 12);
        },
      ),
      SEEDED,
    );
  });

  it("is null when everyone has nothing", () => expect(gini([0, 0])).toBeNull());
});

it("sums without drift", () => {
  expect(sum([1e16, 1, -1e16])).toBe(1);
  expect(sum(Array(10).fill(0.1))).toBe(1);
});

it("takes quantiles as NumPy does", () => {
  expect([0, 0.025, 0.5, 0.975, 1].map((share) => quantile([1, 2, 4, 8], share))).toEqual([
    1,
    1.075,
    3,
    expect.closeTo(7.7, 12),
    8,
  ]);
});

it("gives one stream for a seed, and another for its neighbour", () => {
  const draw = (seed) => seededRandom("test", seed).shuffle([...Array(20).keys()]);
  expect(draw(1)).toEqual(draw(1));
  expect(draw(1)).not.toEqual(draw(2));
});
