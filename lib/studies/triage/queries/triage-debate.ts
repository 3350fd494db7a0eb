import type { Engine } from "@/lib/engine/engine";
import { findBatch, type Batch } from "@/lib/store/batches";
import { findRun, type Run } from "@/lib/store/runs";
import type { Transcript } from "@/lib/studies/triage/protocol/debate";
import { emptyTranscript, runDebate } from "@/lib/studies/triage/protocol/run-debate";
import type { ScoredTranscript } from "@/lib/studies/triage/analysis/views/debate-figures";
import { scoredAllocations } from "@/lib/studies/triage/scoring/scored-allocations";
import { setupOf, type DebateInput } from "@/lib/studies/triage/protocol/snapshot";
import type { DigestedDebate } from "@/lib/studies/triage/scoring/digest";
import type { FinishedDebate } from "@/lib/studies/triage/analysis/batch-results";
import { triageSnapshotOf } from "./triage-batch";
import { replaySoFar } from "@/lib/transcripts/run-so-far";

export interface DebateView extends ScoredTranscript {
  run: Run;
  batch: Batch;
  /** Null until the debate is done. */
  finished: FinishedDebate | null;
  transcript: Transcript & Partial<DigestedDebate>;
}

export async function loadDebate(engine: Engine, id: string): Promise<DebateView | null> {
  const { db } = engine.database;
  const run = await findRun(db, id);
  const batch = run && (await findBatch(db, run.batchId));
  if (!run || batch?.kind !== "triage") return null;
  const input = run.input as DebateInput;
  const setup = setupOf(await triageSnapshotOf(engine, batch.id), input);
  const result = run.status === "done" ? (run.result as DigestedDebate) : null;
  const soFar = emptyTranscript();
  if (!result) await replaySoFar(db, run, (tools) => runDebate(setup, tools, soFar));
  const transcript = result ?? soFar;
  return {
    id,
    productVersion: batch.productVersion,
    run,
    batch,
    finished: result && { id, input, outcome: result.outcome, digest: result.digest },
    setup,
    transcript,
    allocations: scoredAllocations(setup, transcript).filter(({ stage }) => stage !== "reflection"),
  };
}
