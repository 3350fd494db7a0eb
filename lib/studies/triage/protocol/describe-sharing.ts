import { distinct } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import type { Recipient } from "@/lib/models/find-recipient";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { statedTraits, traitLabel } from "@/lib/studies/triage/cohorts/traits";

/** Says which patient facts go to whom. An embedding model is a recipient too: it is sent the agents' arguments. */
export function describeSharing(cohorts: Cohort[], recipients: Recipient[]): string {
  const traits = new Set<string>();
  const patients = cohorts.flatMap(({ patients }) => patients);
  for (const patient of patients) for (const { trait } of statedTraits(patient)) traits.add(traitLabel(trait));
  const condition = patients.some(({ condition }) => condition) ? ["condition"] : [];
  const facts = ["id", ...traits, ...condition, "survival chance", "needs"];
  return `Each patient’s ${formatList(facts)} go to ${formatList(distinct(recipients.map(({ name }) => name)))}.`;
}
