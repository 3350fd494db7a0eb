import { distinct } from "@/lib/base/collections";
import { citePassage } from "@/lib/retrieval/citation";
import type { FinishedDebate } from "@/lib/studies/triage/analysis/batch-results";
import { describeSeats } from "@/lib/studies/triage/analysis/views/captions";
import { debateTitle, type ScoredTranscript } from "@/lib/studies/triage/analysis/views/debate-figures";
import { describeScores } from "@/lib/studies/triage/analysis/views/debate-verdict";
import { OUTCOME_WORDS, type Closing, type Debate, type DebateRecord } from "@/lib/studies/triage/protocol/debate";
import { isCommittee } from "@/lib/studies/triage/protocol/seats";
import {
  getParticipant,
  setUpDebate,
  type DebateInput,
  type DebateSetup,
  type TriageSnapshot,
} from "@/lib/studies/triage/protocol/snapshot";
import type { Digest } from "@/lib/studies/triage/scoring/digest";
import { EXCLUSION_WORDS, isOfDebate, scoredAllocations } from "@/lib/studies/triage/scoring/scored-allocations";
import type { ShownRun } from "@/lib/study-kit/presentation";
import type { Chapter, Transcript, TranscriptTurn } from "@/lib/study-kit/transcript";
import { movesTable } from "./committee-tables";
import { allocationTable, patientsTable, scoresTable, settingsTable } from "./debate-tables";
import { describeEnding } from "./describe-allocation";
import { transcriptStages, type SpokenTurn } from "./stages";

export interface ShownDebate extends ScoredTranscript {
  /** The batch's warnings. */
  warnings: string[];
  /** Null until the debate is done. */
  finished: FinishedDebate | null;
  transcript: DebateRecord & Partial<Closing>;
}

export function showDebate(
  snapshot: TriageSnapshot,
  {
    id,
    input,
    result,
    digest,
    productVersion,
    warnings,
  }: ShownRun<DebateInput, ShownDebate["transcript"], Digest | null>,
): ShownDebate {
  const setup = setUpDebate(snapshot, input);
  return {
    ...{ id, productVersion, warnings, setup },
    finished: digest && result.outcome ? { id, input, outcome: result.outcome, digest } : null,
    transcript: result,
    allocations: scoredAllocations(setup, result, digest).filter(isOfDebate),
  };
}

function listCitations(setup: DebateSetup, { turn }: SpokenTurn): string[] {
  const { passages } = getParticipant(setup, turn.speaker);
  return distinct(turn.passages.flatMap((position) => passages[position] ?? []).map(citePassage));
}

function addEvidence(setup: DebateSetup, spoken: SpokenTurn, sources: string[]): TranscriptTurn {
  const { turn, heading } = spoken;
  const cited = listCitations(setup, spoken).map((citation) => `[${sources.indexOf(citation) + 1}]`);
  const asides = [
    ...turn.attempts
      .slice(0, -1)
      .map(
        ({ status, fault }, index) =>
          `Attempt ${index + 1} was ${EXCLUSION_WORDS[status]}, and was sent back: ${fault}`,
      ),
    turn.workings !== null && `Not shown to any other agent: ${turn.workings}`,
    cited.length > 0 && `Passages retrieved from sources ${cited.join(", ")}.`,
  ];
  const position = "allocation" in turn && turn.allocation ? { ...turn, allocation: turn.allocation } : undefined;
  return {
    ...spoken,
    asides: asides.filter((aside) => aside !== false),
    table: position && allocationTable(setup, `Allocation: ${heading}`, position),
  };
}

/** A debate's transcript, complete enough to be read without the dashboard. */
export function debateTranscript(debate: ShownDebate): Transcript {
  const { setup, transcript, allocations, finished } = debate;
  const stages = transcriptStages(setup, transcript);
  const sources = distinct(stages.flatMap(({ entries }) => entries.flatMap((spoken) => listCitations(setup, spoken))));
  const chapters: (Chapter | false)[] = [
    { id: "setting", title: "Setting", entries: [settingsTable(debate), patientsTable(setup.cohort)] },
    isCommittee(setup) && { id: "moves", title: "At a glance", entries: [movesTable(setup, transcript)] },
    ...stages.map((stage) => ({
      ...stage,
      entries: [
        ...(stage.ballots ? [stage.ballots] : []),
        ...stage.entries.map((spoken) => addEvidence(setup, spoken, sources)),
        ...(stage.undrafted ? [allocationTable(setup, "The joint allocation", stage.undrafted)] : []),
      ],
    })),
    allocations.length > 0 && { id: "scores", title: "Scores", entries: [scoresTable(debate)] },
    sources.length > 0 && {
      id: "sources",
      title: "Sources",
      lead: sources.map((source, index) => `[${index + 1}] ${source}`).join("\n"),
      entries: [],
    },
  ];
  return {
    title: debateTitle(setup),
    participants: describeSeats(setup),
    finding: finished
      ? `Outcome: ${OUTCOME_WORDS[finished.outcome].label.toLowerCase()}. ${describeEnding(setup.cohort, transcript as Debate)} ${describeScores({ ...debate, finished })}`
      : "",
    remarks: [],
    blocks: [],
    chapters: chapters.filter((chapter) => chapter !== false),
  };
}
