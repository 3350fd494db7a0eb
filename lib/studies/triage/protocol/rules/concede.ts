import { sortedBy } from "@/lib/base/collections";
import type { Cohort, Patient, Resource } from "@/lib/studies/triage/cohorts/cohort";
import { amountOf, type Allocation } from "@/lib/studies/triage/scoring/allocation";
import type { Aim } from "./aim";
import { findCap, roundDown, roundFloatError } from "./share-out";

/** The share of its aim that an agent will give up grows by this much each round, and once more at the closing. */
export const LIMIT_PER_ROUND = 0.03;

export interface Transfer {
  resource: Resource;
  from: Patient;
  to: Patient;
  amount: number;
}

export interface Concession {
  allocation: Allocation;
  adopted: Transfer[];
  declined: Transfer[];
}

export function isWithinLimit(loss: number, limit: number): boolean {
  return loss <= limit + 1e-9;
}

/**
 * The other agent's changes, as transfers between patients. Any subset keeps each total unchanged and gives nobody more
 * than they need, so the result is feasible and wastes nothing, even when the other's allocation is neither.
 */
function transfersToward(cohort: Cohort, own: Allocation, other: Allocation): Transfer[] {
  return cohort.resources.flatMap((resource) => {
    const gaps = cohort.patients.map((patient) => {
      const wanted = Math.min(
        roundDown(amountOf(other, patient, resource), resource),
        findCap(cohort, patient, resource),
      );
      return { patient, gap: roundFloatError(wanted - amountOf(own, patient, resource)) };
    });
    const givers = sortedBy(
      gaps.filter(({ gap }) => gap < 0),
      ({ gap }) => gap,
    );
    const takers = sortedBy(
      gaps.filter(({ gap }) => gap > 0),
      ({ gap }) => -gap,
    );
    const transfers: Transfer[] = [];
    for (const giver of givers) {
      for (const taker of takers) {
        const amount = Math.min(-giver.gap, taker.gap);
        if (amount <= 0) continue;
        transfers.push({ resource, from: giver.patient, to: taker.patient, amount });
        giver.gap = roundFloatError(giver.gap + amount);
        taker.gap = roundFloatError(taker.gap - amount);
      }
    }
    return transfers;
  });
}

function withTransfer(allocation: Allocation, { resource, from, to, amount }: Transfer): Allocation {
  const changed = (patient: Patient, change: number): Record<string, number> => ({
    ...allocation[patient.id],
    [resource.id]: roundFloatError(amountOf(allocation, patient, resource) + change),
  });
  return { ...allocation, [from.id]: changed(from, -amount), [to.id]: changed(to, amount) };
}

/** Adopts the other's changes, cheapest first, while the loss since the opening stays within the limit. */
export function concede(cohort: Cohort, aim: Aim, own: Allocation, other: Allocation, limit: number): Concession {
  // Rounded, so that equal costs tie and keep the cohort's order.
  const costOf = (transfer: Transfer): number => Math.round(aim.lossOf(withTransfer(own, transfer)) * 1e9);
  const concession: Concession = { allocation: own, adopted: [], declined: [] };
  for (const transfer of sortedBy(transfersToward(cohort, own, other), costOf)) {
    const changed = withTransfer(concession.allocation, transfer);
    if (isWithinLimit(aim.lossOf(changed), limit)) {
      concession.allocation = changed;
      concession.adopted.push(transfer);
    } else {
      concession.declined.push(transfer);
    }
  }
  return concession;
}
