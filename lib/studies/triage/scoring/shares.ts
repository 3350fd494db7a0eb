import { groupBy, recordOf, sortedBy } from "@/lib/base/collections";
import { mean } from "@/lib/stats/moments";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { FRAMEWORKS, SCALES, type Framework, type Scale } from "./frameworks";
import type { Metrics } from "./score-allocation";
import type { LinearFramework } from "./weights";

/** A share counts as higher than another only if it exceeds the other by more than this. */
export const MARGIN = 0.01;

/** Exact maxima over all feasible allocations. `rawlsian` is null when the solver reached its time limit. */
export type Best = Record<LinearFramework, number> & { rawlsian: number | null };

/** Each metric on one scale from 0 to 1, where 1 is the best possible. Null where the best is 0 or not known. */
export type Shares = Record<Framework, number | null>;

export interface Standing {
  shares: Shares;
  /** The lowest share. Null when a best is not known, since that share might be the lowest. */
  floor: number | null;
  floorSetBy: Framework | null;
}

export function listScales({ presenceOnly }: Cohort): readonly Scale[] {
  return presenceOnly ? ["presence"] : SCALES;
}

export function computeStanding(metrics: Metrics, best: Best): Standing {
  const ofBest = (framework: keyof Best): number | null =>
    best[framework] ? Math.min(1, (metrics[framework] ?? 0) / best[framework]) : null;
  const shares: Shares = {
    utilitarian: ofBest("utilitarian"),
    rawlsian: ofBest("rawlsian"),
    egalitarian: 1 - (metrics.egalitarian ?? 1),
    prioritarian: ofBest("prioritarian"),
    libertarian: 1 - 4 * (metrics.libertarian ?? 0),
    care: ofBest("care"),
  };
  if (best.rawlsian === null) return { shares, floor: null, floorSetBy: null };
  const floorSetBy = FRAMEWORKS.reduce((lowest, framework) =>
    (shares[framework] ?? Infinity) < (shares[lowest] ?? Infinity) ? framework : lowest,
  );
  return { shares, floor: shares[floorSetBy], floorSetBy };
}

/** The mean shares and the mean floor over some lots. */
export function averageStandings(lots: Standing[]): Standing {
  const meanOf = (values: (number | null)[]): number | null =>
    values.includes(null) ? null : mean(values as number[]);
  const [commonest] = sortedBy([...groupBy(lots, ({ floorSetBy }) => floorSetBy)], ([, same]) => -same.length);
  return {
    shares: recordOf(FRAMEWORKS, (framework) => meanOf(lots.map(({ shares }) => shares[framework]))),
    floor: meanOf(lots.map(({ floor }) => floor)),
    floorSetBy: commonest?.[0] ?? null,
  };
}

export function isAbove(share: number, other: number): boolean {
  return share - other > MARGIN + 1e-12;
}
