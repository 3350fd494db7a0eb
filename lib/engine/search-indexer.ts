import { setTimeout as sleep } from "node:timers/promises";
import { getOrCreate } from "@/lib/base/collections";
import { formatCount } from "@/lib/base/wording";
import { sum } from "@/lib/stats/moments";
import { listBatches, type Batch } from "@/lib/store/batches";
import { addRunTexts, countUnindexedRuns, listUnindexedRunIds, readResults } from "@/lib/store/run-texts";
import { listParts } from "@/lib/study-kit/transcript";
import { buildIndexEntry } from "@/lib/transcripts/index-entry";
import { getStudy, type Engine } from "./engine";

/** Indexing holds up the embedded database, so it waits until no call has ended for this long. */
const LULL_MS = 250;
/** Few enough that pages keep answering. */
const CHUNK = 20;
/** So many runs take long enough that a command would seem to hang. */
const LONG_BACKLOG = 200;

type BatchName = Pick<Batch, "id" | "kind">;

/** Makes finished runs searchable. While replies come in quick succession, it waits for a lull. */
export class SearchIndexer {
  private readonly backlog = new Map<string, { batch: BatchName; runIds: string[] }>();
  private working: Promise<void> | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly getLastCallEnd: () => number = () => -Infinity,
  ) {}

  add(batch: BatchName, runIds: string[]): void {
    const waiting = getOrCreate(this.backlog, batch.id, () => ({ batch, runIds: [] }));
    for (const id of runIds) waiting.runIds.push(id);
    this.working ??= this.work();
  }

  /** Adds the runs that an earlier process left without an entry. */
  async addMissing(): Promise<void> {
    const { db } = this.engine.database;
    if ((await countUnindexedRuns(db)) === 0) return;
    for (const batch of await listBatches(db)) this.add(batch, await listUnindexedRunIds(db, batch.id));
  }

  /** What is dropped is indexed when a dashboard next starts. */
  async finish(drop?: AbortSignal): Promise<void> {
    if (drop?.aborted) this.backlog.clear();
    drop?.addEventListener("abort", () => this.backlog.clear());
    const left = sum([...this.backlog.values()].map(({ runIds }) => runIds.length));
    if (left >= LONG_BACKLOG) {
      this.engine.log.warn(
        `Every result is stored. Indexing ${formatCount(left)} runs for search. If you stop this, the dashboard finishes it at its next start.`,
      );
    }
    await this.working;
  }

  private async work(): Promise<void> {
    await sleep(0);
    // A map's iterator also reaches what is added meanwhile, so batches take turns.
    for (const [id, waiting] of this.backlog) {
      while (this.backlog.size > 0 && performance.now() - this.getLastCallEnd() < LULL_MS) await sleep(LULL_MS);
      if (!this.backlog.delete(id)) continue;
      const runIds = waiting.runIds.splice(-CHUNK);
      if (waiting.runIds.length > 0) this.backlog.set(id, waiting);
      await this.index(waiting.batch, runIds).catch(this.engine.reportError);
    }
    this.working = undefined;
  }

  private async index(batch: BatchName, runIds: string[]): Promise<void> {
    const { db, prepared } = this.engine.database;
    const runs = await readResults(db, runIds);
    if (runs.length === 0) return;
    const [{ presentation }, snapshot] = [getStudy(this.engine, batch.kind), await this.engine.getSnapshot(batch.id)];
    await addRunTexts(
      prepared,
      runs.map(({ id, input, result }) => ({
        runId: id,
        ...buildIndexEntry(listParts(presentation.chapters(snapshot, input, result))),
      })),
    );
  }
}
