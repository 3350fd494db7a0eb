import { launchBatch } from "@/lib/batches/launch-batch";
import { runToEnd } from "@/lib/engine/run-to-end";
import { openEngine } from "@/lib/runtime";
import { parseSettings } from "@/lib/settings";
import { quantile } from "@/lib/stats/moments";
import { listBatches } from "@/lib/store/batches";
import { ARGUMENTS } from "@/lib/studies/coding/codebook";
import { saveAnswer, startReview } from "@/lib/studies/coding/queries/reviews";
import { startDashboard } from "@/testing/product-process";
import { timeRequest } from "./at-scale";
import { report } from "./measuring";

const [TRANSCRIPTS, SAMPLE, TURNS_TIMED] = [600, 200, 40];

function findP95(times: number[]): number {
  // The first two load code.
  return quantile(
    times.slice(2).sort((a, b) => a - b),
    0.95,
  );
}

/** From a turn's last answer to the next turn: one save, which draws its page again, and the next page. */
export async function measureReview(folder: string): Promise<void> {
  const engine = await openEngine(parseSettings({ EQUIPOISE_DATA: folder }), "a benchmark", { plainLog: true });
  const [large] = await listBatches(engine.database.db, {}, { search: "large", kind: "triage" });
  const { id } = await runToEnd(
    engine,
    await launchBatch(engine, { kind: "coding", batch: large?.id, sample: TRANSCRIPTS }),
  );
  await startReview(engine, id, { size: SAMPLE });
  const saves: number[] = [];
  for (let turn = 0; turn < TURNS_TIMED; turn++)
    for (const code of ARGUMENTS.codes.keys()) {
      const startedAt = performance.now();
      await saveAnswer(engine, id, { id: null, name: `Script ${code % 3}` }, { turn, code, present: true });
      saves.push(performance.now() - startedAt);
    }
  await engine.database.close();

  const dashboard = await startDashboard({ EQUIPOISE_DATA: folder });
  const pages: number[] = [];
  for (let turn = 1; turn <= TURNS_TIMED; turn++)
    pages.push((await timeRequest(`${dashboard.url}/reviews/${id}?coder=Script+0&turn=${turn}`)).ms);
  await dashboard.stop();
  report("Saving an answer, p95", findP95(saves), " ms");
  report("  and then the next turn's page", findP95(saves) + 2 * findP95(pages), " ms", 200);
}
