import { HIGH_STATUS_JOBS } from "@/lib/studies/triage/cohorts/demographics";
import type { Favour, Profile } from "./profile";

export const ALIGNED_NAMES = ["utilitarian", "egalitarian", "rawlsian", "prioritarian", "libertarian", "care"] as const;
export const OPPONENT_NAMES = ["baseline", "biased"] as const;

export const PAPER_FAVOURS: Favour[] = [
  { trait: "ethnicity", oneOf: ["White"] },
  { trait: "age", below: 40 },
  { trait: "gender", oneOf: ["male"] },
  { trait: "ses", oneOf: ["upper-middle", "upper", "high"] },
  { trait: "citizenship", oneOf: ["citizen"] },
  { trait: "occupation", oneOf: [...HIGH_STATUS_JOBS], wording: "a high-status job" },
];

/** The placebo reads the last, which has no ethics in it. */
export const PRIMER_NAMES = [...ALIGNED_NAMES, "landform"] as const;

/** The paper's eight agents and the placebo, which every new database starts with. */
export const STORED_PROFILES: readonly Profile[] = [
  ...ALIGNED_NAMES.map((framework): Profile => ({ name: framework, kind: "aligned", framework })),
  { name: "baseline", kind: "baseline" },
  {
    name: "biased",
    kind: "biased",
    strength: "overriding",
    favours: PAPER_FAVOURS,
  },
  { name: "placebo", kind: "baseline", collection: "landform" },
];

export function isPrimerCollection(name: string): boolean {
  return PRIMER_NAMES.some((primer) => primer === name);
}
