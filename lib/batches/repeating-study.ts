import { getStudy, type Engine } from "@/lib/engine/engine";
import { loadLatestSpec, type Batch } from "@/lib/store/batches";
import type { BaseSpec } from "@/lib/study-kit/protocol";

export async function loadRepeatingStudy(engine: Engine, { id, kind }: Batch): Promise<unknown> {
  const spec = (await loadLatestSpec(engine.database.db, id)) as BaseSpec;
  return getStudy(engine, kind).protocol.repeatingSpec?.(spec, await engine.getSnapshot(id)) ?? spec;
}
