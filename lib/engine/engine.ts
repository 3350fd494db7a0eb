import type { Logger } from "pino";
import type { ModelGateway } from "@/lib/models/model-gateway";
import type { Database } from "@/lib/store/database";
import type { Study } from "@/lib/study-kit/study";
import type { VectorStore } from "./vector-store";

/** What launching and running a batch need. The engine knows no study by name. */
export interface Engine {
  database: Database;
  models: ModelGateway;
  vectors: VectorStore;
  studies: ReadonlyMap<string, Study>;
  productVersion: string;
  /** A batch's snapshot, which never changes and so is cached. */
  getSnapshot(batchId: string): Promise<unknown>;
  log: Logger;
  onBatchEnd?(batchId: string): void;
  /** For faults that no batch or run can show. */
  reportError(error: unknown): void;
}

export function getStudy({ studies }: Pick<Engine, "studies">, kind: string): Study {
  const study = studies.get(kind);
  if (!study) throw new Error(`This Equipoise has no study of the kind "${kind}". Upgrade it.`);
  return study;
}
