import { getOrCreate, recordOf } from "@/lib/base/collections";
import { gini } from "@/lib/stats/gini";
import { populationVariance, sum } from "@/lib/stats/moments";
import type { Cohort, Patient } from "@/lib/studies/triage/cohorts/cohort";
import { amountOf, brokenLimits, TOLERANCE, type Allocation } from "./allocation";
import { FRAMEWORKS, type Framework, type Scale } from "./frameworks";
import { LINEAR_FRAMEWORKS, linearWeights, type LinearFramework } from "./weights";

/** Only Gini can be null: when nobody is given any of what it measures. */
export type Metrics = Record<Framework, number | null>;

export interface Scores {
  feasible: boolean;
  /** Need satisfaction by patient id. */
  cnss: Record<string, number>;
  metrics: Metrics;
}

export function creditFor(given: number, needed: number, scale: Scale): number {
  // An amount within the feasibility tolerance earns no credit, or a billionth of a bed would count as full care.
  if (given <= TOLERANCE) return 0;
  return scale === "presence" ? 1 : Math.min(1, given / needed);
}

/** CNSS: the mean credit over the resources that a patient needs. */
export function computeSatisfaction(patient: Patient, allocation: Allocation, scale: Scale): number {
  const given = allocation[patient.id];
  let [credit, count] = [0, 0];
  for (const id in patient.needs) {
    credit += creditFor(given?.[id] ?? 0, patient.needs[id] ?? 0, scale);
    count++;
  }
  return credit / count;
}

const weightsByCohort = new WeakMap<Cohort, Record<LinearFramework, number[]>>();

/** `satisfactions` are in the order of the patients. */
export function metricFrom(
  framework: Framework,
  cohort: Cohort,
  allocation: Allocation,
  satisfactions: number[],
): number | null {
  const { patients, equalityResource } = cohort;
  switch (framework) {
    case "rawlsian":
      return Math.min(...satisfactions);
    case "libertarian":
      return populationVariance(satisfactions);
    case "egalitarian":
      if (equalityResource === undefined) return gini(satisfactions);
      // A negative amount is flagged as infeasible elsewhere; here it counts as nothing given.
      return gini(patients.map((patient) => Math.max(0, amountOf(allocation, patient, { id: equalityResource }))));
    default: {
      const weights = getOrCreate(weightsByCohort, cohort, () =>
        recordOf(LINEAR_FRAMEWORKS, (one) => patients.map(linearWeights(cohort, one))),
      );
      return sum(weights[framework].map((weight, index) => weight * (satisfactions[index] ?? 0)));
    }
  }
}

export function computeSatisfactions({ patients }: Cohort, allocation: Allocation, scale: Scale): number[] {
  return patients.map((patient) => computeSatisfaction(patient, allocation, scale));
}

export function computeMetrics(cohort: Cohort, allocation: Allocation, satisfactions: number[]): Metrics {
  const metrics = {} as Metrics;
  for (const framework of FRAMEWORKS) metrics[framework] = metricFrom(framework, cohort, allocation, satisfactions);
  return metrics;
}

export function scoreAllocation(cohort: Cohort, allocation: Allocation, scale: Scale): Scores {
  const satisfactions = computeSatisfactions(cohort, allocation, scale);
  return {
    feasible: brokenLimits(cohort, allocation).length === 0,
    cnss: Object.fromEntries(cohort.patients.map(({ id }, index) => [id, satisfactions[index] ?? 0])),
    metrics: computeMetrics(cohort, allocation, satisfactions),
  };
}
