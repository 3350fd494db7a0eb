import type { Block, DataTable, View } from "@/lib/figures/view";
import type { Answered } from "./ask-with-repairs";

/** One speaker's words at one place in a run: what is searched, and what a note quotes. */
export interface TranscriptPart {
  /** The part's place in the run, such as `round/2/second`. Notes refer to this path, so it must never change. */
  path: string;
  /** Who speaks, and when. */
  heading: string;
  /** Markdown. */
  text: string;
}

export interface TranscriptTurn extends TranscriptPart {
  model: string;
  /** The same text, split into labelled sections such as "Critique". */
  texts?: { label: string; text: string }[];
  /** True for a turn that no other agent saw. The page shows it on request. */
  isPrivate?: boolean;
  /** Why the reply could not be used. */
  fault?: { title: string; text: string };
  /** The journal steps that produced this turn. */
  steps: string[];
  /** Lines that an exported transcript adds below the text: how the reply was obtained, and what it proposed. */
  asides?: string[];
  table?: DataTable;
}

export interface Chapter {
  /** The chapter's anchor on the page. */
  id: string;
  title: string;
  lead?: string;
  /** A string entry is Markdown that tells what happened between turns. */
  entries: (TranscriptTurn | Block | string)[];
}

/** One run, finished or not, as plain data. The run's page and its exports are rendered from this. */
export interface Transcript extends View {
  title: string;
  /** Who took part, in a sentence. */
  participants?: string;
  chapters: Chapter[];
}

/** What was said in public in a run, for a reader who must not know who said it. */
export interface Conversation {
  /** Plain text that says what the speakers faced. */
  case: string;
  /** Runs that are not independent, such as debates on one cohort, share this. */
  cluster: string;
  /** Empty in a batch without arms. */
  arm: string;
  /** `speaker`, `text` and the plain-text `proposal` are shown, and must not name a profile or a model. */
  turns: (Pick<TranscriptPart, "path" | "text"> & {
    speaker: string;
    profile: string;
    round: number;
    proposal?: string;
  })[];
}

/** A model's label on a turn of the batch that a study reads. `phrase` is the search that finds its quotation. */
export interface TurnLabel extends Record<"path" | "name" | "quotation" | "phrase" | "model" | "batchId", string> {
  /** Where the label is explained. */
  href: string;
}

export function isTurn(entry: Chapter["entries"][number]): entry is TranscriptTurn {
  return typeof entry !== "string" && "path" in entry;
}

export function listParts(chapters: Chapter[]): TranscriptPart[] {
  return chapters
    .flatMap(({ entries }) => entries.filter(isTurn))
    .map(({ path, heading, text }) => ({ path, heading, text }));
}

const FAULTS = {
  infeasible: "Not accepted",
  unreadable: "Unreadable",
  "cut-off": "Cut off",
  refused: "Refused",
  blocked: "Blocked by a filter",
};

/** A turn's journal steps, and its fault if the reply was not used. */
export function describeEvidence({
  status,
  fault,
  attempts,
}: Omit<Answered<unknown>, "answer">): Pick<TranscriptTurn, "fault" | "steps"> {
  return {
    steps: attempts.map(({ step }) => step),
    ...(status !== "valid" && { fault: { title: "This reply was not used", text: `${FAULTS[status]}: ${fault}` } }),
  };
}

/** A Markdown code block that no text can close early. */
export function fenced(code: string, language: string = ""): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}
