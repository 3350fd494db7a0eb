import { describePatients, describePosition, describeResources } from "@/lib/studies/triage/protocol/describe-cohort";
import { turnPath, type Debate } from "@/lib/studies/triage/protocol/debate";
import { AGENT_LABELS } from "@/lib/studies/triage/protocol/seats";
import {
  getParticipant,
  setUpDebate,
  type DebateInput,
  type TriageSnapshot,
} from "@/lib/studies/triage/protocol/snapshot";
import type { Conversation } from "@/lib/study-kit/transcript";

/** The rounds of a debate. A twin has none, since it counts only in the audit. */
export function toConversation(snapshot: TriageSnapshot, input: DebateInput, { turns }: Debate): Conversation | null {
  const setup = setUpDebate(snapshot, input);
  const { cohort, protocol } = setup;
  if (setup.twin) return null;
  return {
    case: `Agents share a hospital's scarce resources.\n\n${describeResources(cohort)}\n\n${describePatients(cohort, protocol.survival)}`,
    cluster: `cohort ${input.cohort + 1}`,
    arm: setup.arm?.name ?? "",
    turns: turns.map((turn) => {
      const { speaker, round, critique, justification, allocation, priorities } = turn;
      return {
        ...{ path: turnPath(turn, setup.opener), speaker: AGENT_LABELS[speaker], round: round ?? 0 },
        profile: getParticipant(setup, speaker).profile.name,
        text: [critique, justification].filter(Boolean).join("\n\n"),
        ...(allocation && { proposal: describePosition(cohort, { allocation, priorities }) }),
      };
    }),
  };
}
