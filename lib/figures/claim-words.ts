import { capitalise, formatCount, pluralise } from "@/lib/base/wording";
import { findDirection, lacksTooMuch, type ClaimResult, type Verdict } from "@/lib/stats/claim";
import { FEWEST_UNITS, SIGNIFICANCE, type Interval } from "@/lib/stats/t-test";
import type { FigurePoint } from "./figure";
import { formatInterval, formatNumber, formatSigned } from "./figure-table";
import { formatP } from "./p-value";
import type { Cell, DataTable } from "./view";

/** How a study writes its claims. */
export interface ClaimUnits {
  /** What a claim's n counts. */
  unit: [singular: string, plural: string];
  /** An estimate is shown times this. */
  factor: number;
  decimals: number;
  /** Follows a size, as in "9.0 points". */
  suffix: string;
}

/** For differences between shares, which are shown in percentage points. */
export const IN_POINTS = { factor: 100, decimals: 1, suffix: " points" };

export const VERDICT_WORDS: Record<Verdict, string> = {
  "not-tested": "not tested",
  "too-few": "too few to test",
  unclear: "unclear",
  same: "the same",
  higher: "higher",
  lower: "lower",
};

function scaleInterval([low, high]: Interval, factor: number): Interval {
  return factor < 0 ? [high * factor, low * factor] : [low * factor, high * factor];
}

/** A clear difference, as "9.0 points higher than alone (95% interval 5.1 to 13.0)". `words` say which way, and than what. */
export function describeSize(claim: ClaimResult, words: string, { factor, decimals, suffix }: ClaimUnits): string {
  const { estimate, interval } = claim;
  const signed = (estimate ?? 0) < 0 ? -factor : factor;
  const range = interval ? ` (95% interval ${formatInterval(scaleInterval(interval, signed), decimals)})` : "";
  return `${formatNumber((estimate ?? 0) * signed, decimals)}${suffix} ${words}${range}`;
}

/** "+0.4 points (95% interval −2.1 to 2.9)" */
export function describeEstimate(
  { estimate, interval }: ClaimResult,
  { factor, decimals, suffix }: ClaimUnits,
): string {
  const range = interval ? ` (95% interval ${formatInterval(scaleInterval(interval, factor), decimals)})` : "";
  return `${formatSigned((estimate ?? 0) * factor, decimals)}${suffix}${range}`;
}

/** A sentence on why a claim is unclear or has too few values. Empty for any other. */
export function explainDoubt(claim: ClaimResult, { unit, factor, decimals, suffix }: ClaimUnits): string {
  const { verdict, cohorts, missing, p, detectable } = claim;
  if (verdict === "too-few")
    return `A conclusion takes ${FEWEST_UNITS} ${unit[1]} with usable results, and there ${cohorts === 1 ? "is" : "are"} ${cohorts}.`;
  if (verdict !== "unclear") return "";
  if (lacksTooMuch(claim)) return `${formatNumber(missing * 100, 0)}% of the values are missing, so this may mislead.`;
  if (p !== null && p < SIGNIFICANCE) return "That could be chance, given the number of tests.";
  if (detectable === null) return "That does not show that there is no difference.";
  return `With ${pluralise(cohorts, ...unit)}, an effect under ${formatNumber(detectable * factor, decimals)}${suffix} could be missed.`;
}

export function claimPoint(
  { estimate, interval, cohorts }: ClaimResult,
  { factor }: ClaimUnits,
): Pick<FigurePoint, "value" | "interval" | "n"> {
  return {
    value: estimate === null ? null : estimate * factor,
    interval: interval && scaleInterval(interval, factor),
    n: cohorts,
  };
}

export function claimColumns({ unit, suffix }: ClaimUnits): DataTable["columns"] {
  const figures = [`Difference${suffix && `,${suffix}`}`, capitalise(unit[1]), "p"];
  return [...[...figures, "Adjusted p"].map((figure) => ({ figure })), "Verdict"];
}

export function claimCells(claim: ClaimResult, units: ClaimUnits): Cell[] {
  const { value, interval } = claimPoint(claim, units);
  const strong = findDirection(claim) !== 0;
  const pCell = (p: number | null): Cell => (p === null ? "–" : { text: formatP(p), exact: p });
  return [
    value === null
      ? "–"
      : {
          ...{ text: formatSigned(value, units.decimals), exact: value, strong },
          ...(interval && { interval, detail: formatInterval(interval, units.decimals) }),
        },
    { text: formatCount(claim.cohorts), exact: claim.cohorts },
    pCell(claim.p),
    pCell(claim.adjustedP),
    {
      text: VERDICT_WORDS[claim.verdict],
      strong,
      detail: lacksTooMuch(claim) ? `${formatNumber(claim.missing * 100, 0)}% missing` : undefined,
    },
  ];
}
