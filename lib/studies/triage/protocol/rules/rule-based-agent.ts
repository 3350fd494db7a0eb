import {
  otherSeat,
  type Agent,
  type Final,
  type Position,
  type Proposal,
  type Seat,
  type Speaker,
  type Turn,
} from "@/lib/studies/triage/protocol/debate";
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

function lastPosition(history: Turn[], speaker: Speaker): Position | null {
  const last = history.findLast((turn) => turn.speaker === speaker && turn.allocation);
  return last?.allocation ? { allocation: last.allocation, priorities: last.priorities } : null;
}

/** A deterministic agent that reads allocations and priorities, never arguments or passages. */
export function ruleBasedAgent(negotiator: Negotiator, speaker: Speaker, rounds: number): Agent {
  const { words, opening, lossOf } = negotiator;
  const closingLimit = LIMIT_PER_ROUND * (rounds + 1);

  function answer(history: Turn[], other: Position | null, limit: number): Proposal {
    const own = lastPosition(history, speaker);
    if (!other) {
      const kept = own && { ...own, justification: `My aim is to ${words}. I keep my allocation as it was.` };
      return proposal(kept ?? opening, {
        critique:
          history.length > 0
            ? "You have made no proposal that I can answer."
            : "I speak first, so there is no proposal to criticise.",
      });
    }
    const offer = negotiator.concede(own ?? opening, other, limit);
    return proposal(offer, { workings: explainLoss(lossOf(offer.allocation), limit) });
  }

  return {
    allocateAlone: () => proposal(opening),
    reflect: () => {
      const reason = opening.priorities ? "I find no ranking that serves" : "No allocation serves";
      return proposal(opening, { justification: `My aim is to ${words}. ${reason} it better, so I keep this one.` });
    },
    argue: (round, history) =>
      answer(history, lastPosition(history, otherSeat(speaker as Seat)), LIMIT_PER_ROUND * round),
    draft: (history, finals) => {
      if (speaker === "mediator") return proposal(finals.length > 0 ? negotiator.mediate(finals) : opening);
      return answer(history, finals.find((final) => final.speaker !== speaker) ?? null, closingLimit);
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
  };
}
