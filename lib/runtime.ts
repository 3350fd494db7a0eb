import QuickLRU from "quick-lru";
import { TEXTS_PER_REQUEST } from "@/lib/library/retrieval";
import { ModelGateway } from "@/lib/models/model-gateway";
import type { Engine } from "@/lib/runs/engine";
import { VectorStore } from "@/lib/runs/vector-store";
import { Worker } from "@/lib/runs/worker";
import { parseSettings, readEnvironment, type Settings } from "@/lib/settings";
import { loadSnapshot } from "@/lib/store/batches";
import { addCohorts } from "@/lib/store/cohorts";
import { addDocuments } from "@/lib/store/collections";
import { openDatabase, type Db } from "@/lib/store/database";
import { addProfiles } from "@/lib/store/profiles";
import { STUDIES } from "@/lib/studies";
import { PAPER_COHORT, PAPER_COHORT_ID } from "@/lib/triage/cohorts/paper-cohort";
import { readPrimer } from "@/lib/triage/profiles/primers";
import { STORED_PROFILES } from "@/lib/triage/profiles/stored-profiles";
import { FRAMEWORKS } from "@/lib/triage/scoring/frameworks";
import manifest from "@/package.json";

export const PRODUCT_VERSION: string = manifest.version;

async function addStartingData(db: Db): Promise<void> {
  await addCohorts(db, [{ id: PAPER_COHORT_ID, name: PAPER_COHORT.name, source: "paper", definition: PAPER_COHORT }]);
  await addProfiles(db, STORED_PROFILES);
  await addDocuments(
    db,
    FRAMEWORKS.map((framework) => ({ id: `primer-${framework}`, collectionName: framework, ...readPrimer(framework) })),
  );
}

export function connectModels({ providers, timeoutMs }: Settings): ModelGateway {
  return new ModelGateway(providers, timeoutMs);
}

/** Opens the database, creating and migrating it as needed. `holder` names this process to others. */
export async function openEngine(settings: Settings, holder: string): Promise<Engine> {
  const database = await openDatabase(settings.store, holder);
  await addStartingData(database.db);
  const snapshots = new QuickLRU<string, unknown>({ maxSize: 4 });
  return {
    database,
    models: connectModels(settings),
    vectors: new VectorStore(database.db, TEXTS_PER_REQUEST),
    studies: STUDIES,
    productVersion: PRODUCT_VERSION,
    async snapshotOf(batchId) {
      if (!snapshots.has(batchId)) snapshots.set(batchId, await loadSnapshot(database.db, batchId));
      return snapshots.get(batchId);
    },
    reportError: (error) => console.error(error),
  };
}

/** The engine of a process that serves pages, with the worker that runs inside it. */
export interface Dashboard extends Engine {
  db: Db;
  worker: Worker;
}

// Next evaluates this module several times in one process, and there must be one database and one worker.
const processWide = globalThis as { equipoiseDashboard?: Promise<Dashboard> };

async function startDashboard(holder: string): Promise<Dashboard> {
  const engine = await openEngine(parseSettings(readEnvironment()), holder);
  return { ...engine, db: engine.database.db, worker: await Worker.start(engine) };
}

export function getDashboard(holder: string = "a dashboard"): Promise<Dashboard> {
  return (processWide.equipoiseDashboard ??= startDashboard(holder));
}
