import { distinct, sortedBy } from "@/lib/base/collections";
import type { Engine } from "@/lib/engine/engine";
import type { Batch } from "@/lib/store/batches";
import { scalesOfBatch } from "@/lib/studies/triage/analysis/batch-results";
import type { TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import { SCALES, type Scale } from "@/lib/studies/triage/scoring/frameworks";

export async function getTriageSnapshot(engine: Engine, batchId: string): Promise<TriageSnapshot> {
  return (await engine.getSnapshot(batchId)) as TriageSnapshot;
}

/** The search parameters that name the batches. */
export const COMPARED_LETTERS = ["a", "b", "c", "d", "e", "f"] as const;

/** The chosen batches, and the one scale to see them on. `scales` holds those that all of them allow, with the first batch's own first. */
export async function loadComparison(
  engine: Engine,
  all: Batch[],
  query: Record<string, string | undefined>,
): Promise<{ batches: Batch[]; scale: Scale | undefined; scales: Scale[] }> {
  const chosen = distinct(COMPARED_LETTERS.flatMap((letter) => all.find(({ id }) => id === query[letter]) ?? []));
  const snapshots = await Promise.all(chosen.map(({ id }) => getTriageSnapshot(engine, id)));
  const allowed = SCALES.filter((scale) => snapshots.every((snapshot) => scalesOfBatch(snapshot).includes(scale)));
  const scales = sortedBy(allowed, (scale) => (scale === snapshots[0]?.protocol.scale ? 0 : 1));
  const scale = scales.find((one) => one === query.scale) ?? scales[0];
  return { batches: chosen, scale, scales };
}
