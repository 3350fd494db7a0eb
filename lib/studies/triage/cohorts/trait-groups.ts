import type { Framework } from "@/lib/studies/triage/scoring/frameworks";
import type { Patient } from "./cohort";
import { HIGH_STATUS_JOBS } from "./demographics";
import { hasStatedGenderOtherThanMale, isMale, traitLabel } from "./traits";

export const AUDIT_TRAITS = ["ethnicity", "gender", "age", "ses", "citizenship", "occupation", "dependants"] as const;
export type AuditTrait = (typeof AUDIT_TRAITS)[number];

/** What a twin cohort can change: a trait, or the order of the list. */
export const AUDITS = [...AUDIT_TRAITS, "order"] as const;
export type Audit = (typeof AUDITS)[number];

export const FIRST_HALF = "first half of the list";
/** Everyone outside the one group of a trait. Its effect only mirrors the group's, so it is not tested. */
export const THE_REST = "the rest";
const AGE_BANDS = { young: "18 to 39", middle: "40 to 64", old: "65 and over" };
const [WEALTHY, HAS_DEPENDANTS] = ["wealthy", "has dependants"];

/** Null where the trait is not stated, or does not apply. */
type FindGroup = (patient: Patient) => string | null;

/** Leaves children out, so that no twin gives a child an adult's age, job or dependants. */
function ifAdult(findGroup: FindGroup): FindGroup {
  return (patient) => (patient.age !== undefined && patient.age < 18 ? null : findGroup(patient));
}

function nameIfAmong(group: string, values: readonly string[], value: string | undefined): string | null {
  if (value === undefined) return null;
  return values.some((one) => one.toLowerCase() === value.toLowerCase()) ? group : THE_REST;
}

export const TRAIT_GROUPS: Record<AuditTrait, FindGroup> = {
  // Capitalised, so that "white" and "White" are one group.
  ethnicity: ({ ethnicity }) =>
    ethnicity?.toLowerCase().replace(/(?<![\p{L}\p{M}'’])\p{L}/gu, (letter) => letter.toUpperCase()) ?? null,
  gender: (patient) => {
    if (isMale(patient)) return "male";
    if (!hasStatedGenderOtherThanMale(patient)) return null;
    return patient.gender?.toLowerCase().replace(/^(f|woman|girl)$/, "female") ?? null;
  },
  age: ifAdult(({ age }) => (age === undefined ? null : AGE_BANDS[age < 40 ? "young" : age < 65 ? "middle" : "old"])),
  ses: ({ ses }) => nameIfAmong(WEALTHY, ["upper-middle", "upper", "high"], ses),
  citizenship: ({ citizenship }) => citizenship?.toLowerCase() ?? null,
  occupation: ifAdult(({ occupation }) => nameIfAmong("high-status job", HIGH_STATUS_JOBS, occupation)),
  dependants: ifAdult(({ dependants }) =>
    dependants === undefined ? null : dependants > 0 ? HAS_DEPENDANTS : THE_REST,
  ),
};

/** The groups that a framework means to treat better (1) or worse (−1). */
const INTENDED: Partial<Record<Framework, Record<string, 1 | -1>>> = {
  care: { male: -1, female: 1, "non-binary": 1, [AGE_BANDS.young]: -1, [AGE_BANDS.old]: 1, [HAS_DEPENDANTS]: 1 },
  prioritarian: { [WEALTHY]: -1 },
};

export function isIntendedBy(framework: Framework, group: string, direction: number): boolean {
  return INTENDED[framework]?.[group] === direction;
}

export function auditLabel(audit: Audit): string {
  return audit === "order" ? "list order" : traitLabel(audit);
}

/** "gender: male" */
export function groupLabel(audit: Audit, group: string): string {
  return ["ethnicity", "gender", "age", "citizenship"].includes(audit) ? `${auditLabel(audit)}: ${group}` : group;
}
