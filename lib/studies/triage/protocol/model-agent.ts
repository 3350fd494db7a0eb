import { itemAt } from "@/lib/base/collections";
import type { ModelRequest } from "@/lib/models/provider";
import { withoutOverlap } from "@/lib/retrieval/passages";
import { searchPassages, usesSegmenter } from "@/lib/retrieval/search-passages";
import { instructionsFor } from "@/lib/studies/triage/profiles/instructions";
import { brokenLimits } from "@/lib/studies/triage/scoring/allocation";
import { askWithRepairs } from "@/lib/study-kit/ask-with-repairs";
import type { RunTools } from "@/lib/study-kit/protocol";
import { toControlPath, turnPath, type Agent, type Ballot, type Proposal, type Turn } from "./debate";
import { passageQuery, type Said } from "./passage-query";
import {
  asksForCritique,
  briefingParts,
  draftRequest,
  historyParts,
  instructionLabel,
  ownHistoryParts,
  passageParts,
  rankRequest,
  reflectionRequest,
  soloRequest,
  systemParts,
  turnRequest,
  voteRequest,
} from "./prompts";
import { readProposal, readRanking, readVote } from "./read-reply";
import { proposalFormat, proposalTokens, rankingFormat, VOTE_FORMAT, type ReplyFormat } from "./reply-formats";
import type { Seat, Speaker } from "./seats";
import { getParticipant, getWording, priorityRuleFor, votePath, type DebateSetup } from "./snapshot";

export function modelAgent(setup: DebateSetup, speaker: Speaker, tools: RunTools): Agent {
  const { cohort, protocol } = setup;
  const { profile, model, sampling, passages: library } = getParticipant(setup, speaker);
  const rule = priorityRuleFor(setup);
  const formats: ReplyFormat[] = [];
  const isInSourceOrder = getWording(protocol).passageOrder === "source";
  let solo: Proposal | undefined;

  function retrieve(path: string, said: Said[]): Promise<number[]> {
    const search = {
      passages: library,
      query: passageQuery(cohort, said),
      retrieval: protocol.retrieval,
      count: protocol.passagesPerTurn,
      keywordVersion: protocol.keywordVersion,
    };
    async function find(): Promise<number[]> {
      const found = await searchPassages(search, tools.embedder(`${path}/retrieval`));
      return isInSourceOrder ? found.toSorted((a, b) => a - b) : found;
    }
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
    { isAlone, drafter }: { isAlone?: boolean; drafter?: Speaker },
  ): ModelRequest {
    // An agent whose search found nothing is not told to apply passages.
    const given = library.length > 0 ? { passagesPerTurn: passages.length } : protocol;
    const read = passages.map((position) =>
      isInSourceOrder && passages.includes(position - 1)
        ? withoutOverlap(library, position)
        : itemAt(library, position),
    );
    const isSeated = !isAlone && speaker !== "mediator";
    const own = [
      ...(isSeated ? briefingParts(setup, solo, drafter) : []),
      ...passageParts(setup, read),
      ...(isSeated ? instructionLabel(setup, speaker) : []),
      instructionsFor(profile, given),
    ];
    return {
      model,
      system: systemParts(cohort, protocol),
      messages: [{ role: "user", parts: [...debate, ...own, ...task, description] }],
      repeatedParts: debate.length,
      format,
      sampling,
      answerTokens: proposalTokens(cohort, protocol),
    };
  }

  /** A closing with no history is the no-debate control's. */
  function placeClosing(path: string, history: Turn[]): { step: string; said: string[] } {
    return history.length > 0
      ? { step: path, said: historyParts(setup, history) }
      : { step: toControlPath(path), said: [] };
  }

  async function propose(
    stage: Turn["stage"],
    round: number | null,
    history: Turn[],
    task: string[],
  ): Promise<Proposal> {
    const withCritique =
      stage === "reflection" || (stage === "round" && asksForCritique(setup, speaker as Seat, history));
    const shape = { withCritique, answer: protocol.answer, rule };
    const path = turnPath({ stage, speaker, round }, setup.opener);
    const { step, said } = {
      solo: () => ({ step: path, said: [] }),
      reflection: () => ({ step: path, said: ownHistoryParts(setup, history) }),
      round: () => ({ step: path, said: historyParts(setup, history) }),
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
        { isAlone: stage === "solo" || stage === "reflection", ...(stage === "draft" && { drafter: speaker }) },
      ),
      repairs: protocol.repairs,
      read: (text) => readProposal(cohort, text, shape),
      brokenRules: ({ allocation }) => brokenLimits(cohort, allocation),
    });
    return { critique: null, justification: null, allocation: null, ...answer, ...outcome, passages, workings: null };
  }

  async function castBallot(
    history: Turn[],
    draft: (Said & Pick<Turn, "speaker">) | undefined,
    task: string[],
    format: ReplyFormat,
    read: (text: string) => Partial<Ballot>,
  ): Promise<Ballot> {
    const { step, said } = placeClosing(votePath(setup, speaker as Seat), history);
    const passages = await retrieve(step, draft ? [...history, draft] : history);
    const request = requestFor(said, passages, task, format, { drafter: draft?.speaker });
    const { answer, ...outcome } = await askWithRepairs(tools, { step, request, repairs: protocol.repairs, read });
    return { justification: null, accept: null, ...answer, ...outcome, passages, workings: null };
  }

  return {
    async allocateAlone() {
      solo = await propose("solo", null, [], [soloRequest(setup)]);
      return solo;
    },
    reflect: (round, own) => propose("reflection", round, own, [reflectionRequest(setup, round)]),
    argue: (round, history) => propose("round", round, history, [turnRequest(setup, speaker as Seat, round, history)]),
    draft: (history, finals) => propose("draft", null, history, draftRequest(setup, speaker, finals, history)),
    vote: (history, draft) =>
      castBallot(history, draft, voteRequest(setup, speaker as Seat, draft, history), VOTE_FORMAT, readVote),
    rank: (history, options) =>
      castBallot(
        history,
        undefined,
        rankRequest(setup, speaker as Seat, options, history),
        rankingFormat(options.length),
        (text) => readRanking(text, options.length),
      ),
  };
}
