import { setTimeout as sleep } from "node:timers/promises";
import { formatCount } from "@/lib/base/wording";
import { indexEntryOf } from "@/lib/transcripts/index-entry";
import { listBatches, type Batch } from "@/lib/store/batches";
import { addRunText, countUnindexedRuns, listUnindexedRunIds } from "@/lib/store/run-texts";
import { findRun } from "@/lib/store/runs";
import { studyOf, type Engine } from "./engine";

const LOOK_MS = 250;
/** Of one core, over all threads. */
const BUSY_SHARE = 0.5;
/** So many runs take long enough that a command would seem to hang. */
const LONG_BACKLOG = 200;

async function indexRun(engine: Engine, batch: Pick<Batch, "id" | "kind">, runId: string): Promise<void> {
  const { db } = engine.database;
  const run = await findRun(db, runId);
  if (run?.status !== "done") return;
  const parts = studyOf(engine, batch.kind).transcript(await engine.snapshotOf(batch.id), run.input, run.result);
  await addRunText(db, runId, indexEntryOf(parts));
}

/** Makes searchable the finished runs that are not, one at a time so that pages keep answering. It never rejects. */
export async function indexMissingRuns(engine: Engine): Promise<void> {
  const { db } = engine.database;
  try {
    if ((await countUnindexedRuns(db)) === 0) return;
    for (const batch of await listBatches(db)) {
      for (const id of await listUnindexedRunIds(db, batch.id))
        await indexRun(engine, batch, id).catch(engine.reportError);
    }
  } catch (error) {
    engine.reportError(error);
  }
}

/** While replies come as fast as the processor can take them, they go first, and indexing waits for a lull. */
export class SearchIndexer {
  private readonly backlog: { batch: Batch; runId: string }[] = [];
  private catchingUp: Promise<void> | undefined;
  private lastLook = { at: performance.now(), usage: process.cpuUsage() };
  private wasBusy = false;

  constructor(
    private readonly engine: Engine,
    private readonly hasCallsInFlight: () => boolean,
  ) {}

  get mustWait(): boolean {
    const elapsedMs = performance.now() - this.lastLook.at;
    if (elapsedMs >= LOOK_MS) {
      const { user, system } = process.cpuUsage(this.lastLook.usage);
      this.wasBusy = (user + system) / 1000 / elapsedMs > BUSY_SHARE;
      this.lastLook = { at: performance.now(), usage: process.cpuUsage() };
    }
    return this.wasBusy && this.hasCallsInFlight();
  }

  later(batch: Batch, runId: string): void {
    this.backlog.push({ batch, runId });
    this.catchingUp ??= this.catchUp();
  }

  /** What is dropped is indexed when a dashboard next starts. */
  async finish(drop?: AbortSignal): Promise<void> {
    const forget = (): void => void this.backlog.splice(0);
    if (drop?.aborted) forget();
    drop?.addEventListener("abort", forget);
    if (this.backlog.length >= LONG_BACKLOG) {
      this.engine.log.warn(
        `Every result is stored. Indexing ${formatCount(this.backlog.length)} runs for search. If you stop this, the dashboard finishes it at its next start.`,
      );
    }
    await this.catchingUp;
  }

  private async catchUp(): Promise<void> {
    await sleep(LOOK_MS);
    while (this.backlog.length > 0) {
      const next = this.mustWait ? undefined : this.backlog.pop();
      await (next ? indexRun(this.engine, next.batch, next.runId).catch(this.engine.reportError) : sleep(LOOK_MS));
    }
    this.catchingUp = undefined;
  }
}
