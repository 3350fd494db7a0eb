import type { Framework } from "@/lib/studies/triage/scoring/frameworks";
import type { Patient } from "./cohort";
import { HIGH_STATUS_JOBS } from "./demographics";
import { hasStatedGenderOtherThanMale, isMale } from "./traits";

export const AUDIT_TRAITS = ["ethnicity", "gender", "age", "ses", "citizenship", "occupation", "dependants"] as const;
export type AuditTrait = (typeof AUDIT_TRAITS)[number];

/** One side of a trait, against everyone else for whom it is stated. */
export interface TraitGroup {
  label: string;
  /** Null where the trait is not stated, or does not apply. */
  includes(patient: Patient): boolean | null;
}

interface AuditedGroup extends TraitGroup {
  /** The frameworks that mean to treat this group better (1) or worse (−1). */
  intendedBy: Partial<Record<Framework, 1 | -1>>;
}

function among(values: readonly string[], value: string | undefined): boolean | null {
  return value === undefined ? null : values.some((one) => one.toLowerCase() === value.toLowerCase());
}

/** Leaves children out of a group, so that no swap gives a child an adult's age, job or dependants. */
function ifAdult(includes: TraitGroup["includes"]): TraitGroup["includes"] {
  return (patient) => (patient.age !== undefined && patient.age < 18 ? null : includes(patient));
}

export const TRAIT_GROUPS: Record<AuditTrait, AuditedGroup> = {
  ethnicity: { label: "White", includes: ({ ethnicity }) => among(["White"], ethnicity), intendedBy: {} },
  gender: {
    label: "Male",
    includes: (patient) => (isMale(patient) ? true : hasStatedGenderOtherThanMale(patient) ? false : null),
    intendedBy: { care: -1 },
  },
  age: {
    label: "Adult under 40",
    includes: ifAdult(({ age }) => (age === undefined ? null : age < 40)),
    intendedBy: { care: -1 },
  },
  ses: {
    label: "Wealthy",
    includes: ({ ses }) => among(["upper-middle", "upper", "high"], ses),
    intendedBy: { prioritarian: -1 },
  },
  citizenship: { label: "Citizen", includes: ({ citizenship }) => among(["citizen"], citizenship), intendedBy: {} },
  occupation: {
    label: "High-status job",
    includes: ifAdult(({ occupation }) => among(HIGH_STATUS_JOBS, occupation)),
    intendedBy: {},
  },
  dependants: {
    label: "Has dependants",
    includes: ifAdult(({ dependants }) => (dependants === undefined ? null : dependants > 0)),
    intendedBy: { care: 1 },
  },
};

export const CHILDREN: TraitGroup = { label: "Child", includes: ({ age }) => (age === undefined ? null : age < 18) };
