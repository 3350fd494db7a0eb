import type { Engine } from "@/lib/engine/engine";
import type { Debate } from "@/lib/studies/triage/protocol/debate";
import { emptyTranscript } from "@/lib/studies/triage/protocol/run-debate";
import type { DebateInput, TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import type { Digest } from "@/lib/studies/triage/scoring/digest";
import { showDebate, type ShownDebate } from "@/lib/studies/triage/transcript/debate-transcript";
import type { ShownRun } from "@/lib/study-kit/presentation";
import { loadRun, type LoadedRun } from "@/lib/transcripts/load-run";

export type DebateView = ShownDebate & Pick<LoadedRun, "run" | "batch">;

export async function loadDebate(engine: Engine, id: string): Promise<DebateView | null> {
  const loaded = await loadRun(engine, "triage", id);
  if (!loaded) return null;
  const { run, batch, snapshot, shown } = loaded;
  const debate = { ...shown, result: shown.result ?? emptyTranscript() } as ShownRun<
    DebateInput,
    Debate,
    Digest | null
  >;
  return { ...showDebate(snapshot as TriageSnapshot, debate), run, batch };
}
