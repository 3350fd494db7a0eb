import type { ReactNode } from "react";
import { RoleMarker } from "@/components/charts/role-marker";
import type { ReaderState } from "@/components/notes/turn-words";
import { Section } from "@/components/ui/section";
import type { DebateRecord, Position, Turn } from "@/lib/studies/triage/protocol/debate";
import type { DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import type { DebateView } from "@/lib/studies/triage/queries/triage-debate";
import { jointPriorities } from "@/lib/studies/triage/scoring/scored-allocations";
import { transcriptStages, type Stage } from "@/lib/studies/triage/transcript/stages";
import { AllocationTable, type Comparison } from "./allocation-table";
import { TurnCard } from "./turn-card";

/** The same speaker's latest allocation before this turn. */
function earlierAllocation({ solos, turns, draft, reflections }: DebateRecord, turn: Turn): Comparison | undefined {
  const all =
    turn.stage === "reflection" ? [...solos, ...reflections] : [...solos, ...turns, ...(draft ? [draft] : [])];
  const earlier = all
    .slice(0, all.indexOf(turn))
    .findLast(({ speaker, allocation }) => speaker === turn.speaker && allocation);
  return earlier?.allocation
    ? {
        allocation: earlier.allocation,
        priorities: earlier.priorities,
        name:
          earlier.round === null
            ? "its solo"
            : `its ${earlier.stage === "round" ? "turn in round" : "revision"} ${earlier.round}`,
      }
    : undefined;
}

function JointCard({ setup, joint }: { setup: DebateSetup; joint: Position }): ReactNode {
  return (
    <div className="card max-w-2xl space-y-3 border-l-3 border-l-ink p-4 sm:px-6">
      <h3 className="font-semibold">
        <RoleMarker role="joint" /> The joint allocation
      </h3>
      <AllocationTable cohort={setup.cohort} scale={setup.protocol.scale} {...joint} label="Joint allocation" />
    </div>
  );
}

/** A card for each turn of a stage, and one for a joint allocation that nobody drafted. */
export function stageCards({ id, setup, transcript }: DebateView, stage: Stage, reading?: ReaderState): ReactNode[] {
  const cards = stage.entries.map((spoken) => (
    <TurnCard key={spoken.path} runId={id} setup={setup} spoken={spoken} reading={reading}>
      {"allocation" in spoken.turn && spoken.turn.allocation && (
        <AllocationTable
          cohort={setup.cohort}
          scale={setup.protocol.scale}
          allocation={spoken.turn.allocation}
          priorities={spoken.turn.priorities}
          before={earlierAllocation(transcript, spoken.turn)}
          label="Allocation"
        />
      )}
    </TurnCard>
  ));
  const { joint, draft } = transcript;
  return stage.id === "closing" && joint && !draft
    ? [
        ...cards,
        <JointCard key="joint" setup={setup} joint={{ allocation: joint, priorities: jointPriorities(transcript) }} />,
      ]
    : cards;
}

export function TranscriptSections({ debate, reading }: { debate: DebateView; reading: ReaderState }): ReactNode {
  return transcriptStages(debate.setup, debate.transcript).map((stage) => (
    <Section key={stage.id} id={stage.id} title={stage.title} lead={stage.lead}>
      {stageCards(debate, stage, reading)}
    </Section>
  ));
}
