import { sum } from "@/lib/stats/moments";
import { STATUSES, type Cohort, type Patient } from "@/lib/studies/triage/cohorts/cohort";
import { hasStatedGenderOtherThanMale } from "@/lib/studies/triage/cohorts/traits";

export type Weigh = (patient: Patient) => number;

function weighDisadvantage(patient: Patient): number {
  return patient.disadvantage ?? 1 / (STATUSES.indexOf(patient.ses ?? "middle") + 1);
}

function weighVulnerability(patient: Patient): number {
  if (patient.vulnerability !== undefined) return patient.vulnerability;
  const isYoungOrOld = patient.age !== undefined && (patient.age < 18 || patient.age >= 70);
  return (
    1 + (isYoungOrOld ? 1 : 0) + (hasStatedGenderOtherThanMale(patient) ? 0.5 : 0) + (patient.dependants ? 0.5 : 0)
  );
}

function summingToOne(cohort: Cohort, weigh: Weigh): Weigh {
  const total = sum(cohort.patients.map(weigh));
  return (patient) => weigh(patient) / total;
}

export function disadvantageWeights(cohort: Cohort): Weigh {
  return summingToOne(cohort, weighDisadvantage);
}

export function vulnerabilityWeights(cohort: Cohort): Weigh {
  return summingToOne(cohort, weighVulnerability);
}

export const LINEAR_FRAMEWORKS = ["utilitarian", "prioritarian", "care"] as const;
export type LinearFramework = (typeof LINEAR_FRAMEWORKS)[number];

/** Three metrics are a weighted sum of need satisfaction; this is the weight. */
export function linearWeights(cohort: Cohort, framework: LinearFramework): Weigh {
  if (framework === "utilitarian") return (patient) => patient.survival;
  if (framework === "care") return vulnerabilityWeights(cohort);
  const disadvantage = disadvantageWeights(cohort);
  return (patient) => disadvantage(patient) * patient.survival;
}
