import type { TranscriptPart } from "@/lib/study/study-kind";
import { turnPath, VOTE_PATH, type Transcript } from "@/lib/triage/debate/debate";
import { profileTitle } from "@/lib/triage/profiles/profile";
import { participantOf, type DebateSetup } from "@/lib/triage/snapshot";

/** What was said, in reading order. */
export function transcriptParts(
  setup: DebateSetup,
  { solos, turns, draft, vote, reflections }: Transcript,
): TranscriptPart[] {
  const spoken = [...solos, ...turns, ...(draft ? [draft] : [])].map((turn) => ({ ...turn, path: turnPath(turn) }));
  const revised = reflections.map((turn) => ({ ...turn, path: turnPath(turn) }));
  return [...spoken, ...(vote ? [{ ...vote, critique: null, path: VOTE_PATH }] : []), ...revised].map((turn) => ({
    path: turn.path,
    heading: profileTitle(participantOf(setup, turn.speaker).profile),
    text: [turn.critique, turn.justification].filter(Boolean).join("\n\n"),
  }));
}
