import { itemAt, sortedBy } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import type { Cohort, Resource } from "@/lib/studies/triage/cohorts/cohort";
import type { Final } from "@/lib/studies/triage/protocol/debate";
import { AGENT_LABELS } from "@/lib/studies/triage/protocol/seats";
import { amountOf, buildAllocation } from "@/lib/studies/triage/scoring/allocation";
import type { Aim } from "./aim";
import { concede } from "./concede";
import { explainConcession, explainObjections, explainOpening } from "./explain";
import type { Negotiator, Offer } from "./rule-based-agent";

/** For each resource, takes the amounts of the final that costs the mediator's aim less when put into its opening. */
function mediate(cohort: Cohort, aim: Aim, finals: Final[]): Offer {
  const costOf = ({ allocation }: Final, swapped: Resource): number =>
    aim.lossOf(
      buildAllocation(cohort, (patient, resource) =>
        amountOf(resource === swapped ? allocation : aim.opening, patient, resource),
      ),
    );
  const chosen = new Map(
    cohort.resources.map((resource) => [
      resource,
      itemAt(
        sortedBy(finals, (final) => costOf(final, resource)),
        0,
      ),
    ]),
  );
  const sources = finals.flatMap((final) => {
    const names = cohort.resources.filter((resource) => chosen.get(resource) === final).map(({ name }) => name);
    return names.length > 0 ? [`- From ${AGENT_LABELS[final.speaker]}: ${formatList(names)}`] : [];
  });
  return {
    allocation: buildAllocation(cohort, (patient, resource) =>
      amountOf(chosen.get(resource)?.allocation ?? {}, patient, resource),
    ),
    justification: `My aim is to ${aim.words}. I take each resource from the feasible final that serves it better:\n\n${sources.join("\n")}`,
  };
}

export function negotiateByAmount(cohort: Cohort, aim: Aim): Negotiator {
  return {
    words: aim.words,
    lossOf: aim.lossOf,
    opening: { allocation: aim.opening, justification: explainOpening(cohort, aim) },
    concede(own, other, limit) {
      const concession = concede(cohort, aim, own.allocation, other.allocation, limit);
      return {
        allocation: concession.allocation,
        justification: explainConcession(aim, concession),
        critique: explainObjections(concession),
      };
    },
    mediate: (finals) => mediate(cohort, aim, finals),
  };
}
