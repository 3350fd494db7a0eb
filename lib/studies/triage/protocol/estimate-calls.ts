import { recordOf } from "@/lib/base/collections";
import { RULES } from "@/lib/models/model-name";
import { sum } from "@/lib/stats/moments";
import type { CallEstimate } from "@/lib/study-kit/protocol";
import { countOpeners } from "./plan-debates";
import { SEATS, SPEAKERS, type Speaker } from "./seats";
import type { Protocol } from "./snapshot";

/** The size of one arm, which the form knows before anything is resolved. */
export interface Design extends Pick<
  Protocol,
  "rounds" | "repairs" | "closing" | "opener" | "repeats" | "reflection" | "noDebate" | "audit"
> {
  cohorts: number;
  /** The number of twin cohorts, summed over all cohorts. */
  twins: number;
  seats: number;
  pairings: number;
  /** A seat that the arm lacks counts as rule-based, since it makes no call. */
  models: Record<Speaker, string>;
  /** Present when passages are found by an embedding model. */
  embedding?: EmbeddingDesign;
}

export interface EmbeddingDesign {
  /** For each speaker, the share of its profiles that run on a model and read passages. */
  readers: Record<Speaker, number>;
  /** One call to identify the model, plus the calls to embed any passages whose vectors are not already stored. */
  passageCalls: number;
}

export function countDebates(design: Design): number {
  return (design.cohorts * design.repeats + design.twins) * design.pairings * countOpeners(design.opener, design.seats);
}

/** `callers` says what share of each speaker's turns make a call. */
function countTurns(design: Design, callers: Record<Speaker, number>): Omit<CallEstimate, "most"> {
  const seats = sum(SEATS.map((seat) => callers[seat]));
  const closing = { ratify: seats, vote: seats, mediator: callers.mediator, midpoint: 0 }[design.closing];
  const debates = countDebates(design);
  const plain = countDebates({ ...design, twins: 0 });
  const reflections = design.reflection ? plain * seats * design.rounds : 0;
  const fewest = debates * seats * (1 + design.rounds) + reflections;
  return {
    fewest: Math.round(fewest),
    usual: Math.round(fewest + (debates + (design.noDebate ? plain : 0)) * closing),
  };
}

/** One call for each turn of an agent that reads passages, regardless of repairs, plus the calls to embed passages. */
export function estimateEmbeddingCalls(design: Design): Omit<CallEstimate, "most"> {
  if (!design.embedding) return { fewest: 0, usual: 0 };
  const { fewest, usual } = countTurns(design, design.embedding.readers);
  return { fewest, usual: usual + design.embedding.passageCalls };
}

function estimateArm(design: Design): CallEstimate {
  const replies = countTurns(
    design,
    recordOf(SPEAKERS, (speaker) => Number(design.models[speaker] !== RULES)),
  );
  const embeddings = estimateEmbeddingCalls(design);
  // A committee asks a second seat for the draft if the first fails.
  const closings = countDebates(design) + (design.noDebate ? countDebates({ ...design, twins: 0 }) : 0);
  const redrafts = design.seats > 2 && design.closing === "ratify" && replies.usual > 0 ? closings : 0;
  return {
    fewest: replies.fewest + embeddings.fewest,
    usual: replies.usual + embeddings.usual,
    most: (replies.usual + redrafts) * (1 + design.repairs) + embeddings.usual,
  };
}

export function estimateCalls(arms: Design[]): CallEstimate {
  const estimates = arms.map(estimateArm);
  return recordOf(["fewest", "usual", "most"], (bound) => sum(estimates.map((estimate) => estimate[bound])));
}
