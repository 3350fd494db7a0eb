import type { Answered } from "./ask-with-repairs";
import type { Chapter, Story, StoryTurn, TranscriptPart } from "./study-kind";

export function isTurn(entry: Chapter["entries"][number]): entry is StoryTurn {
  return typeof entry !== "string" && "path" in entry;
}

export function turnsOf({ chapters }: Pick<Story, "chapters">): TranscriptPart[] {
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

/** What a turn shows of how its reply was got. */
export function evidenceOf({
  status,
  fault,
  attempts,
}: Omit<Answered<unknown>, "answer">): Pick<StoryTurn, "fault" | "steps"> {
  return {
    steps: attempts.map(({ step }) => step),
    ...(status !== "valid" && { fault: `${FAULTS[status]}: ${fault}` }),
  };
}

/** A Markdown code block that no text can close early. */
export function fenced(code: string, language: string = ""): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}
