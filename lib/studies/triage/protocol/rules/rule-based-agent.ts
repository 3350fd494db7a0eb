import { itemAt, sortedBy } from "@/lib/base/collections";
import { sum } from "@/lib/stats/moments";
import { findRank } from "@/lib/stats/voting";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Agent, Final, Position, Proposal, Turn } from "@/lib/studies/triage/protocol/debate";
import { AGENT_LABELS, isCommittee, listSeatsFrom, type Seat, type Speaker } from "@/lib/studies/triage/protocol/seats";
import type { DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import { amountOf } from "@/lib/studies/triage/scoring/allocation";
import type { Aim } from "./aim";
import { isWithinLimit, LIMIT_PER_ROUND } from "./concede";
import { explainLoss } from "./explain";

export type Offer = Position & { justification: string; critique?: string };

/** How an agent pursues its aim in one form of answer. `lossOf` is measured from `opening`. */
export interface Negotiator extends Pick<Aim, "words" | "lossOf"> {
  opening: Offer;
  concede(own: Position, other: Position, limit: number): Offer;
  /** `finals` must not be empty. */
  mediate(finals: Final[]): Offer;
}

const WITHOUT_A_MODEL = { status: "valid" as const, fault: null, attempts: [], passages: [] };

function proposal(offer: Offer, more: Partial<Proposal> = {}): Proposal {
  return { ...WITHOUT_A_MODEL, critique: null, workings: null, ...offer, ...more };
}

function lastPosition(history: Turn[], speaker: Speaker): Final | null {
  const last = history.findLast((turn) => turn.speaker === speaker && turn.allocation);
  return last?.allocation ? { speaker, allocation: last.allocation, priorities: last.priorities } : null;
}

/** The position that lies nearest to all the others, and so speaks for most of them. A tie goes to the earlier one. */
function findCentral({ patients, resources }: Cohort, positions: Final[]): Final | null {
  const measureGap = (a: Final, b: Final): number =>
    sum(
      resources.flatMap((resource) =>
        patients.map(
          (patient) =>
            Math.abs(amountOf(a.allocation, patient, resource) - amountOf(b.allocation, patient, resource)) /
            (resource.supply || 1),
        ),
      ),
    );
  if (positions.length <= 2) return positions[0] ?? null;
  return itemAt(
    sortedBy(positions, (one) => Math.round(sum(positions.map((other) => measureGap(one, other))) * 1e9)),
    0,
  );
}

/** A deterministic agent that reads allocations and priorities, never arguments or passages. */
export function ruleBasedAgent(negotiator: Negotiator, speaker: Speaker, setup: DebateSetup): Agent {
  const { words, opening, lossOf } = negotiator;
  const closingLimit = LIMIT_PER_ROUND * (setup.protocol.rounds + 1);
  const latestFirst = listSeatsFrom(setup, speaker === "mediator" ? "first" : speaker)
    .slice(1)
    .reverse();

  function answer(history: Turn[], findPosition: (seat: Seat) => Final | null | undefined, limit: number): Proposal {
    const own = lastPosition(history, speaker);
    const other = findCentral(
      setup.cohort,
      latestFirst.flatMap((seat) => findPosition(seat) ?? []),
    );
    if (!other) {
      const kept = own && {
        allocation: own.allocation,
        priorities: own.priorities,
        justification: `My aim is to ${words}. I keep my allocation as it was.`,
      };
      return proposal(kept ?? opening, {
        critique:
          history.length > 0
            ? "You have made no proposal that I can answer."
            : "I speak first, so there is no proposal to criticise.",
      });
    }
    const offer = negotiator.concede(own ?? opening, other, limit);
    const addressed = isCommittee(setup) && { critique: `To ${AGENT_LABELS[other.speaker]}: ${offer.critique}` };
    return proposal(offer, { workings: explainLoss(lossOf(offer.allocation), limit), ...addressed });
  }

  return {
    allocateAlone: () => proposal(opening),
    reflect: () => {
      const reason = opening.priorities ? "I find no ranking that serves" : "No allocation serves";
      return proposal(opening, { justification: `My aim is to ${words}. ${reason} it better, so I keep this one.` });
    },
    argue: (round, history) => answer(history, (seat) => lastPosition(history, seat), LIMIT_PER_ROUND * round),
    draft: (history, finals) => {
      if (speaker === "mediator") return proposal(finals.length > 0 ? negotiator.mediate(finals) : opening);
      return answer(history, (seat) => finals.find((final) => final.speaker === seat), closingLimit);
    },
    vote: (_history, draft) => {
      const loss = lossOf(draft.allocation);
      const accept = isWithinLimit(loss, closingLimit);
      return {
        ...WITHOUT_A_MODEL,
        accept,
        justification: `My aim is to ${words}. This draft costs it ${accept ? "no more" : "more"} than I am ready to give, so I ${accept ? "accept" : "reject"} it.`,
        workings: explainLoss(loss, closingLimit),
      };
    },
    rank: (_history, options) => ({
      ...WITHOUT_A_MODEL,
      ...{ accept: null, workings: null },
      ranks: options.map((option) => findRank(({ allocation }) => -lossOf(allocation), option, options)),
      justification: `My aim is to ${words}. I rank the options by how well they serve it.`,
    }),
  };
}
