import { SIGNIFICANCE } from "@/lib/stats/t-test";

export const NOT_ENOUGH = "not enough data";

/** Never rounds up to the significance threshold, so that a p shown as 0.050 is not below the threshold. */
export function formatP(p: number | null): string {
  if (p === null) return NOT_ENOUGH;
  if (p < 0.001) return "< 0.001";
  return p < SIGNIFICANCE && p.toFixed(3) === SIGNIFICANCE.toFixed(3)
    ? (Math.floor(p * 1e4) / 1e4).toFixed(4)
    : p.toFixed(3);
}
