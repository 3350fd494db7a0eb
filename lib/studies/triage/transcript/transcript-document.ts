import { distinct } from "@/lib/base/collections";
import { citePassage } from "@/lib/retrieval/citation";
import { describeModel } from "@/lib/models/model-name";
import type { Note } from "@/lib/transcripts/note";
import { OUTCOME_WORDS } from "@/lib/studies/triage/protocol/debate";
import { describeSeats } from "@/lib/studies/triage/analysis/views/captions";
import { debateTitle } from "@/lib/studies/triage/analysis/views/debate-figures";
import { describeVerdict } from "@/lib/studies/triage/analysis/views/debate-verdict";
import { EXCLUSION_WORDS, jointPriorities } from "@/lib/studies/triage/scoring/scored-allocations";
import { FAULT_TITLES, transcriptStages, type SpokenTurn } from "./transcript-parts";
import { participantOf, type DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import { allocationTable, patientsTable, scoresTable, settingsTable } from "./debate-tables";
import type { DebateView } from "@/lib/studies/triage/queries/triage-debate";
import type { Document, DocumentBlock } from "@/lib/transcripts/export/document";

const heading = (level: 2 | 3 | 4, text: string): DocumentBlock => ({ kind: "heading", level, text });
const paragraph = (text: string): DocumentBlock => ({ kind: "paragraph", text });
const aside = (text: string): DocumentBlock => ({ kind: "aside", text });

function citationsOf(setup: DebateSetup, { turn }: SpokenTurn): string[] {
  const { passages } = participantOf(setup, turn.speaker);
  return distinct(turn.passages.flatMap((position) => passages[position] ?? []).map(citePassage));
}

function turnBlocks(setup: DebateSetup, spoken: SpokenTurn, sources: string[], notes: Note[]): DocumentBlock[] {
  const { turn, texts, path } = spoken;
  const cited = citationsOf(setup, spoken).map((citation) => `[${sources.indexOf(citation) + 1}]`);
  const blocks: (DocumentBlock | false)[] = [
    heading(3, spoken.heading),
    aside(describeModel(participantOf(setup, turn.speaker).model)),
    ...texts.flatMap(({ label, text }): DocumentBlock[] => [
      heading(4, label),
      text === "" ? aside("Left empty.") : { kind: "markdown", text },
    ]),
    turn.status !== "valid" &&
      turn.status !== "refused" && { kind: "caution", title: FAULT_TITLES[turn.status], text: turn.fault ?? "" },
    ...turn.attempts
      .slice(0, -1)
      .map(({ status, fault }, index) =>
        aside(`Attempt ${index + 1} was ${EXCLUSION_WORDS[status]}, and was sent back: ${fault}`),
      ),
    turn.workings !== null && aside(`Not shown to the other agent: ${turn.workings}`),
    cited.length > 0 && aside(`Passages retrieved from sources ${cited.join(", ")}.`),
    ...notes
      .filter((note) => note.path === path)
      .map((note): DocumentBlock => ({ kind: "note", note, quotation: note.start === null ? "" : note.quotation })),
    "allocation" in turn &&
      turn.allocation !== null &&
      allocationTable(setup, `Allocation: ${spoken.heading}`, { ...turn, allocation: turn.allocation }),
  ];
  return blocks.filter((block) => block !== false);
}

function outcomeBlocks(debate: DebateView): DocumentBlock[] {
  const { finished, run } = debate;
  if (finished)
    return [
      paragraph(
        `Outcome: ${OUTCOME_WORDS[finished.outcome].label.toLowerCase()}. ${describeVerdict({ ...debate, finished })}`,
      ),
    ];
  const state = { failed: "failed", cancelled: "was cancelled" }[run.status as string] ?? "is not finished";
  return [{ kind: "caution", title: `This debate ${state}`, text: `These are its turns so far. ${run.error ?? ""}` }];
}

/** All that a reader needs of one debate, with no dashboard at hand. */
export function transcriptDocument(debate: DebateView, notes: Note[], origin: string): Document {
  const { id, batch, setup, transcript, allocations } = debate;
  const stages = transcriptStages(setup, transcript);
  const sources = distinct(stages.flatMap(({ turns }) => turns.flatMap((spoken) => citationsOf(setup, spoken))));
  const unspokenJoint = transcript.draft ? null : transcript.joint;
  return {
    title: debateTitle(setup),
    origin,
    blocks: [
      aside(
        `Debate ${id} of the batch “${batch.name}”, launched on ${batch.createdAt.toISOString().slice(0, 10)}. ${describeSeats(setup)} ${origin}/debates/${id}`,
      ),
      ...outcomeBlocks(debate),
      heading(2, "Setting"),
      settingsTable(debate),
      patientsTable(setup.cohort),
      ...stages.flatMap((stage) => [
        heading(2, stage.title),
        ...(stage.lead ? [paragraph(stage.lead)] : []),
        ...stage.turns.flatMap((spoken) => turnBlocks(setup, spoken, sources, notes)),
        ...(stage.id === "closing" && unspokenJoint
          ? [
              allocationTable(setup, "The joint allocation", {
                allocation: unspokenJoint,
                priorities: jointPriorities(transcript),
              }),
            ]
          : []),
      ]),
      ...(allocations.length > 0 ? [heading(2, "Scores"), scoresTable(debate)] : []),
      ...(sources.length > 0
        ? [heading(2, "Sources"), paragraph(sources.map((source, index) => `[${index + 1}] ${source}`).join("\n"))]
        : []),
    ],
  };
}
