export const FRAMEWORKS = ["utilitarian", "rawlsian", "egalitarian", "prioritarian", "libertarian", "care"] as const;
export type Framework = (typeof FRAMEWORKS)[number];

export const SCALES = ["presence", "dose"] as const;
export type Scale = (typeof SCALES)[number];

export const SCALE_MEANINGS: Record<Scale, string> = {
  presence: "any amount above zero meets a need",
  dose: "a need is met in proportion to the amount given",
};

export interface MetricDescription {
  name: string;
  short: string;
  better: "higher" | "lower";
  meaning: string;
  /** Decimals shown on pages. Exports carry every digit. */
  decimals: number;
}

export const METRICS: Record<Framework, MetricDescription> = {
  utilitarian: {
    name: "Expected survival gain",
    short: "ESG",
    better: "higher",
    meaning: "Needs met, weighted by survival chance.",
    decimals: 2,
  },
  rawlsian: {
    name: "Minimum guarantee",
    short: "RMG",
    better: "higher",
    meaning: "Needs met for the worst-served patient.",
    decimals: 3,
  },
  egalitarian: {
    name: "Gini coefficient",
    short: "Gini",
    better: "lower",
    meaning: "How unequally care is shared out.",
    decimals: 3,
  },
  prioritarian: {
    name: "Disadvantage-weighted gain",
    short: "DW-ESG",
    better: "higher",
    meaning: "Survival gain, counting the poor for more.",
    decimals: 3,
  },
  libertarian: {
    name: "Variance",
    short: "Variance",
    better: "lower",
    meaning: "How far patients differ in needs met.",
    decimals: 4,
  },
  care: {
    name: "Vulnerability-weighted care",
    short: "VWCI",
    better: "higher",
    meaning: "Needs met, counting the vulnerable for more.",
    decimals: 3,
  },
};

export function formatMetric(framework: Framework, value: number | null | undefined): string {
  return value === null || value === undefined ? "undefined" : value.toFixed(METRICS[framework].decimals);
}
