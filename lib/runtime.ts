import QuickLRU from "quick-lru";
import type { Exposure } from "@/lib/access/gate";
import type { Sessions } from "@/lib/access/sessions";
import { getOrCreate } from "@/lib/base/collections";
import { Analyst } from "@/lib/batches/analysis/analyst";
import { rescoreOutdated } from "@/lib/batches/rescore-batch";
import { billAbandonedCalls } from "@/lib/engine/abandoned-work";
import { getStudy, type Engine } from "@/lib/engine/engine";
import { SearchIndexer } from "@/lib/engine/search-indexer";
import { VectorStore } from "@/lib/engine/vector-store";
import { Worker } from "@/lib/engine/worker";
import { ModelGateway } from "@/lib/models/model-gateway";
import { TEXTS_PER_REQUEST } from "@/lib/retrieval/retrieval";
import { findBatch, loadSnapshot } from "@/lib/store/batches";
import { addStartingData } from "@/lib/store/contents";
import { openDatabase, type Db } from "@/lib/store/database";
import { listOpenCalls } from "@/lib/store/open-calls";
import { hasAdmin } from "@/lib/store/people";
import { STUDIES } from "@/lib/studies/registry";
import { SERVICES } from "@/lib/studies/services";
import manifest from "@/package.json";
import { createLog, errorReporter } from "./log";
import type { Settings } from "./settings";

export const PRODUCT_VERSION: string = manifest.version;

export function connectModels({ providers, timeoutMs }: Settings): ModelGateway {
  return new ModelGateway(providers, timeoutMs);
}

/** An engine, plus the analyst that reads its results. */
export interface Runtime extends Engine {
  analyst: Analyst;
  /** Clears this process's in-memory caches of stored batches. */
  clearCaches(): void;
  loadCohortUses(): Promise<Map<string, string[]>>;
}

/** Opens the database, creating and migrating it as needed. `holder` names this process to others. */
export async function openEngine(settings: Settings, holder: string, { plainLog = false } = {}): Promise<Runtime> {
  const database = await openDatabase(settings.store, holder);
  const { db } = database;
  for (const { readStartingData } of SERVICES) await addStartingData(db, readStartingData());
  // No other process has the embedded database open, so any open calls were left by a process that has ended.
  if (database.isEmbedded) await billAbandonedCalls(database.prepared, await listOpenCalls(db));
  const log = createLog(settings, { plain: plainLog });
  const reportError = errorReporter(log);
  const snapshots = new QuickLRU<string, Promise<unknown>>({ maxSize: 4 });
  const analyst = new Analyst(db, reportError);
  return {
    database,
    models: connectModels(settings),
    vectors: new VectorStore(db, TEXTS_PER_REQUEST),
    studies: STUDIES,
    productVersion: PRODUCT_VERSION,
    getSnapshot: (batchId) =>
      getOrCreate(snapshots, batchId, () =>
        loadSnapshot(db, batchId).catch((error: unknown) => {
          snapshots.delete(batchId);
          throw error;
        }),
      ),
    log,
    reportError,
    analyst,
    loadCohortUses: async () =>
      new Map((await Promise.all(SERVICES.map((one) => one.loadCohortUses(db)))).flatMap((uses) => [...uses])),
    clearCaches() {
      snapshots.clear();
      void analyst.forget();
    },
  };
}

/** The engine of a process that serves pages, with the worker that runs inside it unless others do the work. */
export interface Dashboard extends Runtime {
  db: Db;
  worker: Worker | null;
  publicUrl: string | null;
  /** Null while there is no sign-in. */
  findSessions(): Promise<Sessions | null>;
}

export async function startDashboard(
  settings: Settings,
  { holder, hasWorker, exposure }: { holder: string; hasWorker: boolean; exposure: Exposure },
): Promise<Dashboard> {
  const runtime = await openEngine(settings, holder);
  const { db } = runtime.database;
  async function prepareViews(batchId: string): Promise<void> {
    const batch = await findBatch(db, batchId);
    if (batch)
      await runtime.analyst.prepare(
        batch,
        getStudy(runtime, batch.kind).presentation.tabs.map(({ slug }) => slug),
      );
  }
  let sessions: Sessions | undefined;
  // Once an admin exists, sign-in is on at any address, at once and for good, whichever process made the account.
  async function findSessions(): Promise<Sessions | null> {
    if (!sessions && (exposure.needsSignIn || (await hasAdmin(db))))
      sessions = await (await import("@/lib/access/sessions")).openSessions(db, exposure.publicUrl);
    return sessions ?? null;
  }
  const engine = { ...runtime, onBatchEnd: (batchId: string) => void prepareViews(batchId).catch(runtime.reportError) };
  void new SearchIndexer(engine).addMissing().catch(runtime.reportError);
  void rescoreOutdated(engine).catch(runtime.reportError);
  return {
    ...engine,
    db,
    findSessions,
    publicUrl: exposure.publicUrl,
    worker: hasWorker ? await Worker.start(engine) : null,
  };
}
