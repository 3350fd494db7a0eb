import type { Engine } from "@/lib/engine/engine";
import type { Batch } from "@/lib/store/batches";
import { formatRunId } from "@/lib/store/runs";
import { loadDebate } from "./triage-debate";

/** Enough debates to see a pattern, and few enough to replay while a page loads. */
const DEBATES_READ = 12;

/** Returns the counts if most allocations that models wrote in a stopped batch were infeasible, repairs included. */
export async function findMostlyInfeasible(
  engine: Engine,
  batch: Batch,
): Promise<{ infeasible: number; proposals: number } | null> {
  if (batch.status === "running" || batch.expectedCalls === 0) return null;
  const debates = await Promise.all(
    Array.from({ length: DEBATES_READ }, (_, position) => loadDebate(engine, formatRunId(batch.id, position))),
  );
  const attempts = debates
    .flatMap((debate) => [...(debate?.transcript.solos ?? []), ...(debate?.transcript.turns ?? [])])
    .flatMap((turn) => turn.attempts);
  const infeasible = attempts.filter(({ status }) => status === "infeasible").length;
  const proposals = infeasible + attempts.filter(({ status }) => status === "valid").length;
  return infeasible > proposals / 2 ? { infeasible, proposals } : null;
}
