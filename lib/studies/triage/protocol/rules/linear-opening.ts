import { sortedBy } from "@/lib/base/collections";
import { needCount, needOf, patientsNeeding, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";
import type { Weigh } from "@/lib/studies/triage/scoring/weights";
import { allocateByResource, fillInOrder, serveEach } from "./share-out";

/** The exact maximum of Σ weight·satisfaction. Resources add up separately, so each is filled greedily. */
export function linearOpening(cohort: Cohort, scale: Scale, weigh: Weigh): Allocation {
  return allocateByResource(cohort, (resource) => {
    const bestFirst = sortedBy(patientsNeeding(cohort, resource), (patient) => {
      const unitsForFullCredit = scale === "dose" ? needOf(patient, resource) : 1;
      return -weigh(patient) / needCount(patient) / unitsForFullCredit;
    });
    return scale === "dose" ? fillInOrder(cohort, resource, bestFirst) : serveEach(cohort, resource, bestFirst);
  });
}
