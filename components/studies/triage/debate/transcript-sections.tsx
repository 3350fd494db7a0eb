import type { ReactNode } from "react";
import { RoleMarker } from "@/components/charts/role-marker";
import { TableBody } from "@/components/charts/table-card";
import { isWantedBy, type ReaderState } from "@/components/notes/turn-words";
import { PatientTable } from "@/components/studies/triage/cohort/patient-table";
import { FoldedTurns } from "@/components/transcript/folded-turns";
import { Section } from "@/components/ui/section";
import type { DataTable } from "@/lib/figures/view";
import type { DebateRecord, Position, Turn } from "@/lib/studies/triage/protocol/debate";
import type { DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import type { DebateView } from "@/lib/studies/triage/queries/triage-debate";
import type { Stage } from "@/lib/studies/triage/transcript/stages";
import { toAnchor } from "@/lib/transcripts/links";
import { AllocationTable, type Comparison } from "./allocation-table";
import { TurnAllocation } from "./turn-allocation";
import { TurnCard } from "./turn-card";

/** The same speaker's latest allocation before this turn. */
function earlierAllocation({ solos, turns, reflections, control }: DebateRecord, turn: Turn): Comparison | undefined {
  const all =
    turn.stage === "reflection" || turn === control?.draft || turn === control?.failedDraft
      ? [...solos, ...reflections, turn]
      : [...solos, ...turns, turn];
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

function BallotsCard({ table }: { table: DataTable }): ReactNode {
  return (
    <div className="card max-w-2xl space-y-2 p-4 sm:px-6">
      <h3 className="font-semibold">{table.title}</h3>
      <TableBody table={table} />
      <p className="text-[0.8125rem] text-muted">{table.notes.join(" ")}</p>
    </div>
  );
}

/** A card for each turn of a stage, and one for a joint allocation that nobody drafted. */
export function stageCards({ id, setup, transcript }: DebateView, stage: Stage, reading?: ReaderState): ReactNode[] {
  const cards = stage.entries.map((spoken) => (
    <TurnCard key={spoken.path} runId={id} setup={setup} spoken={spoken} reading={reading}>
      {"allocation" in spoken.turn && spoken.turn.allocation && (
        <TurnAllocation
          isOpening={spoken.turn.stage === "round" && spoken.turn.round === 1}
          isFaulty={spoken.turn.status !== "valid"}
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
  const { ballots, undrafted } = stage;
  return [
    ...(ballots ? [<BallotsCard key="ballots" table={ballots} />] : []),
    ...cards,
    ...(undrafted ? [<JointCard key="joint" setup={setup} joint={undrafted} />] : []),
  ];
}

/** The rounds and the closing are open. The patients, the solos and the controls open on request. */
export function TranscriptSections({
  debate,
  stages,
  reading,
}: {
  debate: DebateView;
  stages: Stage[];
  reading: ReaderState;
}): ReactNode {
  const isAside = ({ id }: Stage): boolean => ["solos", "reflection", "control"].includes(id);
  const fold = (stage: Stage): ReactNode => (
    <div key={stage.id} id={stage.id}>
      <FoldedTurns
        summary={<h2 className="inline">{stage.title}</h2>}
        anchors={[stage.id, ...stage.entries.map(({ path }) => toAnchor(path))]}
        isWanted={(stage.id === "solos" && !debate.finished) || stage.entries.some((turn) => isWantedBy(reading, turn))}
      >
        <p className="text-sm text-muted">{stage.lead}</p>
        {stageCards(debate, stage, reading)}
      </FoldedTurns>
    </div>
  );
  return (
    <>
      <div>
        <div id="patients">
          <FoldedTurns
            summary={<h2 className="inline">The patients</h2>}
            anchors={["patients"]}
            isWanted={stages.length === 0}
          >
            <PatientTable cohort={debate.setup.cohort} />
          </FoldedTurns>
        </div>
        {stages.filter(({ id }) => id === "solos").map(fold)}
      </div>
      {stages
        .filter(({ id }) => id !== "solos")
        .map((stage) =>
          isAside(stage) ? (
            fold(stage)
          ) : (
            <Section key={stage.id} id={stage.id} title={stage.title} lead={stage.lead}>
              {stageCards(debate, stage, reading)}
            </Section>
          ),
        )}
    </>
  );
}
