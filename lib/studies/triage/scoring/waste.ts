import { sum } from "@/lib/stats/moments";
import { needOf, type Cohort, type Patient, type Resource } from "@/lib/studies/triage/cohorts/cohort";
import { amountOf, sumResource, TOLERANCE, type Allocation } from "./allocation";

/** Less than this share of a need is a token amount, which the presence scale still counts as full care. */
export const TOKEN_SHARE = 0.1;

export interface Waste {
  resource: Resource;
  /** Left over while a need for it goes unmet. */
  unused: number;
  /** Given to patients who do not need it, or beyond what they need. */
  unneeded: number;
  tokens: Patient[];
}

export function wasteIn(cohort: Cohort, allocation: Allocation): Waste[] {
  const amountOrNone = (amount: number): number => (amount > TOLERANCE ? amount : 0);
  return cohort.resources.map((resource) => {
    const isAmountKnown = !(cohort.presenceOnly && resource.divisible);
    const claims = cohort.patients.map((patient) => {
      const need = needOf(patient, resource);
      return {
        patient,
        given: amountOf(allocation, patient, resource),
        need: need > 0 && !isAmountKnown ? Infinity : need,
      };
    });
    const unmet = claims.some(({ need }) => need === Infinity)
      ? Infinity
      : sum(claims.map(({ given, need }) => Math.max(0, need - given)));
    return {
      resource,
      unused: amountOrNone(Math.min(unmet, resource.supply - sumResource(cohort, allocation, resource))),
      unneeded: amountOrNone(sum(claims.map(({ given, need }) => Math.max(0, given - need)))),
      tokens: claims
        .filter(({ given, need }) => isAmountKnown && given > TOLERANCE && given < need * TOKEN_SHARE)
        .map(({ patient }) => patient),
    };
  });
}
