import { groupBy } from "@/lib/base/collections";
import { formatAmount, formatList, pluralise } from "@/lib/base/wording";
import { patientsNeeding, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { amountOf } from "@/lib/studies/triage/scoring/allocation";
import type { Aim } from "./aim";
import type { Concession, Transfer } from "./concede";

function listTransfers(transfers: Transfer[]): string {
  return [...groupBy(transfers, ({ resource }) => resource)]
    .map(([resource, moves]) => {
      const described = moves.map(({ amount, from, to }) => `${formatAmount(amount)} from ${from.id} to ${to.id}`);
      return `- ${resource.name}: ${formatList(described)}`;
    })
    .join("\n");
}

export function explainOpening(cohort: Cohort, aim: Aim): string {
  const choices = cohort.resources.flatMap((resource) => {
    const needing = patientsNeeding(cohort, resource);
    const ids = (served: boolean): string[] =>
      needing.filter((patient) => amountOf(aim.opening, patient, resource) > 0 === served).map(({ id }) => id);
    if (ids(true).length === 0 || ids(false).length === 0) return [];
    return [`- ${resource.name}: to ${formatList(ids(true))}, and none for ${formatList(ids(false), "or")}`];
  });
  const claim = aim.isUnproven ? "Of the allocations that I found, this" : "This allocation";
  const opening = `My aim is to ${aim.words}. ${claim} serves it best.`;
  if (choices.length === 0) return `${opening} It gives every patient some of each available resource that they need.`;
  return `${opening} It leaves some needs unmet:\n\n${choices.join("\n")}`;
}

export function explainObjections({ adopted, declined }: Concession): string {
  if (declined.length > 0) {
    return `I decline ${pluralise(declined.length, "change")} of yours, which would cost my aim more than I am ready to give:\n\n${listTransfers(declined)}`;
  }
  if (adopted.length > 0) return "None of your changes between patients costs my aim more than I am ready to give.";
  return "Your proposal moves nothing from one patient to another who needs it, compared with mine.";
}

export function explainConcession(aim: Aim, { adopted }: Concession): string {
  if (adopted.length === 0) return `My aim is to ${aim.words}. I keep my allocation as it was.`;
  return `My aim is to ${aim.words}. I adopt ${pluralise(adopted.length, "change")} of yours, taking first what costs it least:\n\n${listTransfers(adopted)}`;
}

/** For the reader alone: agents never see one another's scores. */
export function explainLoss(loss: number, limit: number): string {
  const percent = (share: number): string => `${Number((Math.max(0, share) * 100).toFixed(1))}%`;
  return `Measured against its opening, this gives up ${percent(loss)} of its aim. Its limit at this point is ${percent(limit)}.`;
}
