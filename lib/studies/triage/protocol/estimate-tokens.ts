import { RULES } from "@/lib/models/model-name";
import { BM25 } from "@/lib/retrieval/retrieval";
import { measureText } from "@/lib/retrieval/scripts";
import { mean, sum } from "@/lib/stats/moments";
import { instructionsFor } from "@/lib/studies/triage/profiles/instructions";
import { getTemplate } from "@/lib/studies/triage/wordings/wording";
import type { TokenEstimate } from "@/lib/study-kit/protocol";
import { planDebates } from "./plan-debates";
import { systemParts } from "./prompts";
import { ARGUMENT_TOKENS, proposalFormat, proposalTokens } from "./reply-formats";
import { listSeatsFrom, SPEAKERS, type Speaker } from "./seats";
import { getWording, setUpDebate, type DebateSetup, type Participant, type TriageSnapshot } from "./snapshot";

const CHARACTERS_PER_TOKEN = { prose: 4.5, figures: 3 };
/** The request that ends each prompt. */
const REQUEST_TOKENS = 80;

/** For each call of one speaker, how many turns its prompt holds. */
function listHistoryLengths(setup: DebateSetup, speaker: Speaker): number[] {
  const { protocol, opener, twin } = setup;
  const { rounds, closing, reflection, noDebate } = protocol;
  const seats = listSeatsFrom(setup, opener);
  // A closing also shows the finals or the draft, which are about half as long as a turn.
  const atClosing = [seats.length * (rounds + 0.5), ...(noDebate && !twin ? [seats.length / 2] : [])];
  if (speaker === "mediator") return atClosing;
  const eachRound = (turnsBefore: (round: number) => number): number[] =>
    Array.from({ length: rounds }, (_, round) => turnsBefore(round));
  return [
    0,
    ...eachRound((round) => seats.length * round + (protocol.opener === "together" ? 0 : seats.indexOf(speaker))),
    ...(closing === "ratify" || closing === "vote" ? atClosing : []),
    ...(reflection && !twin ? eachRound((round) => round + 1) : []),
  ];
}

function estimateSpeaker(
  setup: DebateSetup,
  { model, profile, passages, sampling }: Participant,
  histories: number[],
): TokenEstimate[] {
  if (model === RULES) return [];
  const { cohort, protocol } = setup;
  const reading =
    passages.length === 0
      ? 0
      : Math.min(protocol.passagesPerTurn, passages.length) * mean(passages.map(({ text }) => measureText(text)));
  const prose =
    reading +
    instructionsFor(profile).length +
    proposalFormat(cohort, { ...protocol, withCritique: true }).description.length;
  const fixed =
    systemParts(cohort, protocol).join("").length / CHARACTERS_PER_TOKEN.figures +
    prose / CHARACTERS_PER_TOKEN.prose +
    REQUEST_TOKENS;
  const reply = Math.min(proposalTokens(cohort, protocol), sampling.maxTokens ?? Infinity);
  // The history gives only the amounts above 0.
  const turn = ARGUMENT_TOKENS + cohort.patients.length * 15;
  const calls = histories.length;
  // Some wordings show an agent its own solo in every later prompt of the debate.
  const solos = getTemplate(getWording(protocol), "own-solo") ? calls - 1 : 0;
  const replies = { model, calls, input: calls * fixed + (sum(histories) + solos) * turn, output: calls * reply };
  const retrieval = protocol.retrieval;
  if (retrieval === BM25 || passages.length === 0) return [replies];
  return [replies, { model: retrieval, calls, input: (calls + sum(histories)) * ARGUMENT_TOKENS, output: 0 }];
}

/** Uses the real length of each prompt's fixed parts, and a guess at the length of a turn. */
export function estimateTokens(snapshot: TriageSnapshot): TokenEstimate[] {
  return [...planDebates(snapshot)].flatMap((input) => {
    const setup = setUpDebate(snapshot, input);
    return SPEAKERS.flatMap((speaker) => {
      const participant = setup[speaker];
      return participant ? estimateSpeaker(setup, participant, listHistoryLengths(setup, speaker)) : [];
    });
  });
}
