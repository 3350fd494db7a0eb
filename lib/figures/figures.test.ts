import fc from "fast-check";
import { expect, it } from "vitest";
import { csvLines } from "@/lib/base/csv";
import { formatAmount } from "@/lib/base/wording";
import { SEEDED } from "@/testing/arbitraries";
import { ticksAround } from "./axes";
import { formatNumber } from "./figure-table";
import { formatShare } from "./shade";

it("draws an axis that takes in every value, in a few distinct ticks", () => {
  const value = fc.oneof(fc.double({ min: -1e3, max: 1e3, noNaN: true }), fc.constantFrom(0, 1, 2 / 3));
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 4 }), (values) => {
      const ticks = ticksAround(values);
      expect(ticks[0]).toBeLessThanOrEqual(Math.min(...values));
      expect(ticks.at(-1)).toBeGreaterThanOrEqual(Math.max(...values));
      expect(new Set(ticks).size).toBe(ticks.length);
      expect([2, 3, 4, 5, 6]).toContain(ticks.length);
    }),
    { ...SEEDED, numRuns: 500 },
  );
});

it("leaves little of an axis empty", () =>
  expect(ticksAround([-0.41, 0.51])).toEqual([-0.5, -0.25, 0, 0.25, 0.5, 0.75]));

it("does not stretch an axis over rounding noise", () => {
  expect([ticksAround([0, 0]), ticksAround([0, 3e-17])]).toEqual(Array(2).fill([0, 0.5, 1]));
});

it("never rounds a little to nothing, or nearly all to all", () => {
  expect([0, 0.001, 0.999, 1, null].map(formatShare)).toEqual(["0%", "<1%", ">99%", "100%", "–"]);
  expect([0.0004, 12.345].map(formatAmount)).toEqual(["0.0004", "12.35"]);
  expect([-0.0001, -0.25].map((value) => formatNumber(value, 2))).toEqual(["0.00", "−0.25"]);
});

it("keeps text as text in CSV, and numbers as numbers", () => {
  expect(csvLines([["=1+1", " @x", "-a\nb", "a;=b", -0.5, null, true]])).toBe(
    `"'=1+1","' @x","'-a\nb","a;=b",-0.5,,true\r\n`,
  );
});
