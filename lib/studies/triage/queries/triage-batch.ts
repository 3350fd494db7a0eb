import type { Engine } from "@/lib/engine/engine";
import type { TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";

export async function getTriageSnapshot(engine: Engine, batchId: string): Promise<TriageSnapshot> {
  return (await engine.getSnapshot(batchId)) as TriageSnapshot;
}
