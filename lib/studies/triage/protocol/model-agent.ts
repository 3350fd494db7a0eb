import { itemAt } from "@/lib/base/collections";
import type { ModelRequest } from "@/lib/models/provider";
import { searchPassages, usesSegmenter } from "@/lib/retrieval/search-passages";
import { instructionsFor } from "@/lib/studies/triage/profiles/instructions";
import { brokenLimits } from "@/lib/studies/triage/scoring/allocation";
import { askWithRepairs } from "@/lib/study-kit/ask-with-repairs";
import type { RunTools } from "@/lib/study-kit/protocol";
import {
  toControlPath,
  turnPath,
  VOTE_PATH,
  type Agent,
  type Proposal,
  type Seat,
  type Speaker,
  type Turn,
} from "./debate";
import { passageQuery, type Said } from "./passage-query";
import {
  asksForCritique,
  draftRequest,
  historyParts,
  instructionParts,
  ownHistoryParts,
  passageParts,
  reflectionRequest,
  soloRequest,
  systemParts,
  turnRequest,
  voteRequest,
} from "./prompts";
import { readProposal, readVote } from "./read-reply";
import { proposalFormat, proposalTokens, VOTE_FORMAT, type ReplyFormat } from "./reply-formats";
import { getParticipant, priorityRuleFor, type DebateSetup } from "./snapshot";

export function modelAgent(setup: DebateSetup, speaker: Speaker, tools: RunTools): Agent {
  const { cohort, protocol } = setup;
  const { profile, model, sampling, passages: library } = getParticipant(setup, speaker);
  const rule = priorityRuleFor(setup);
  const formats: ReplyFormat[] = [];

  function retrieve(path: string, said: Said[]): Promise<number[]> {
    const search = {
      passages: library,
      query: passageQuery(cohort, said),
      retrieval: protocol.retrieval,
      count: protocol.passagesPerTurn,
      keywordVersion: protocol.keywordVersion,
    };
    const find = (): Promise<number[]> => searchPassages(search, tools.embedder(`${path}/retrieval`));
    return usesSegmenter(search)
      ? tools.step(`${path}/passages`, search.query, find, { variesByMachine: true })
      : find();
  }

  /** Orders the prompt from the most stable parts to the least, with the passages just before the instructions. */
  function requestFor(
    debate: string[],
    passages: number[],
    task: string[],
    { format, description }: ReplyFormat,
    isAlone: boolean = false,
  ): ModelRequest {
    // An agent whose search found nothing is not told to apply passages.
    const given = library.length > 0 ? { passagesPerTurn: passages.length } : protocol;
    const instructions = instructionParts(instructionsFor(profile, given), speaker, protocol, isAlone);
    const reading = passageParts(passages.map((position) => itemAt(library, position)));
    return {
      model,
      system: systemParts(cohort, protocol),
      messages: [{ role: "user", parts: [...debate, ...reading, ...instructions, ...task, description] }],
      repeatedParts: debate.length,
      format,
      sampling,
      answerTokens: proposalTokens(cohort, protocol),
    };
  }

  /** A closing with no history is the no-debate control's. */
  function placeClosing(path: string, history: Turn[]): { step: string; said: string[] } {
    return history.length > 0
      ? { step: path, said: historyParts(cohort, protocol, history) }
      : { step: toControlPath(path), said: [] };
  }

  async function propose(
    stage: Turn["stage"],
    round: number | null,
    history: Turn[],
    task: string[],
  ): Promise<Proposal> {
    const withCritique =
      stage === "reflection" || (stage === "round" && asksForCritique(protocol, speaker as Seat, history));
    const shape = { withCritique, answer: protocol.answer, rule };
    const path = turnPath({ stage, speaker, round });
    const { step, said } = {
      solo: () => ({ step: path, said: [] }),
      reflection: () => ({ step: path, said: ownHistoryParts(cohort, history) }),
      round: () => ({ step: path, said: historyParts(cohort, protocol, history) }),
      draft: () => placeClosing(path, history),
    }[stage]();
    const passages = await retrieve(step, history);
    const { answer, ...outcome } = await askWithRepairs(tools, {
      step,
      request: requestFor(
        said,
        passages,
        task,
        (formats[Number(shape.withCritique)] ??= proposalFormat(cohort, shape)),
        stage === "solo" || stage === "reflection",
      ),
      repairs: protocol.repairs,
      read: (text) => readProposal(cohort, text, shape),
      brokenRules: ({ allocation }) => brokenLimits(cohort, allocation),
    });
    return { critique: null, justification: null, allocation: null, ...answer, ...outcome, passages, workings: null };
  }

  return {
    allocateAlone: () => propose("solo", null, [], [soloRequest(protocol)]),
    reflect: (round, own) => propose("reflection", round, own, [reflectionRequest(round, protocol)]),
    argue: (round, history) =>
      propose("round", round, history, [turnRequest(speaker as Seat, round, protocol, history)]),
    draft: (history, finals) =>
      propose("draft", null, history, draftRequest(cohort, protocol, speaker, finals, history)),
    async vote(history, draft) {
      const { step, said } = placeClosing(VOTE_PATH, history);
      const passages = await retrieve(step, [...history, draft]);
      const { answer, ...outcome } = await askWithRepairs(tools, {
        step,
        request: requestFor(said, passages, voteRequest(cohort, speaker as Seat, draft, history), VOTE_FORMAT),
        repairs: protocol.repairs,
        read: readVote,
      });
      return { justification: null, accept: null, ...answer, ...outcome, passages, workings: null };
    },
  };
}
