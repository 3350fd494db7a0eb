import type { Engine } from "@/lib/engine/engine";
import { scalesOfBatch, type Scope } from "@/lib/studies/triage/analysis/batch-results";
import type { Participant, TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";

export async function triageSnapshotOf(engine: Engine, batchId: string): Promise<TriageSnapshot> {
  return (await engine.snapshotOf(batchId)) as TriageSnapshot;
}

/** Without what narrows nothing, so that one question has one stored answer. */
export function scopeIn(snapshot: TriageSnapshot, { first, opponent, scale }: Scope): Scope {
  const among = (seat: Participant[], name: string | undefined): string | undefined =>
    seat.find(({ profile }) => profile.name === name)?.profile.name;
  return {
    first: among(snapshot.first, first),
    opponent: among(snapshot.second, opponent),
    scale: scalesOfBatch(snapshot).find((one) => one === scale && one !== snapshot.protocol.scale),
  };
}
