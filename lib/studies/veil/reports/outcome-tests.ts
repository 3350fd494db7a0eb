import { formatCount } from "@/lib/base/wording";
import { formatNumber } from "@/lib/figures/figure-table";
import { formatP, NOT_ENOUGH } from "@/lib/figures/p-value";
import type { Cell } from "@/lib/figures/view";
import type { Association } from "@/lib/stats/contingency";
import { OUTCOMES } from "@/lib/studies/veil/group";
import type { FinishedGroup } from "./captions";

export const TEST_NOTE =
  "p is from the two-sided Fisher-Freeman-Halton exact test, without the outcomes that nobody reached. V is Cramér’s, with Bergsma’s correction: 0 is no difference, and 1 a complete one.";

export function countOutcomes(groups: FinishedGroup[]): number[] {
  return OUTCOMES.map((outcome) => groups.filter(({ digest }) => digest.outcome === outcome).length);
}

export function testCells(test: Association | null): Cell[] {
  if (!test) return [NOT_ENOUGH, NOT_ENOUGH];
  const { p, draws, cramersV } = test;
  return [
    { text: formatP(p), exact: p, detail: draws === null ? undefined : `Monte Carlo, ${formatCount(draws)} tables` },
    cramersV === null ? NOT_ENOUGH : { text: formatNumber(cramersV, 2), exact: cramersV },
  ];
}
