import fs from "node:fs";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { launchBatch } from "@/lib/batches/launch-batch";
import { resumeBatch } from "@/lib/batches/steer-batch";
import { runToEnd } from "@/lib/engine/run-to-end";
import { ModelGateway } from "@/lib/models/model-gateway";
import type { Budget } from "@/lib/models/prices";
import type { RetryPolicy } from "@/lib/models/with-retries";
import { openEngine, type Runtime } from "@/lib/runtime";
import { parseSettings } from "@/lib/settings";
import { findBatch, type Batch } from "@/lib/store/batches";
import { newDataFolder } from "./data-folder";
import { StandInServer } from "./stand-in-server";

export const QUICK_RETRIES = { tries: 3, firstDelayMs: 5 };

export interface TestBed {
  engine: Runtime;
  folder: string;
  gatewayWith(retries: RetryPolicy, timeoutMs?: number): ModelGateway;
  server: StandInServer;
  /** Launches a triage study and works on it to its end. */
  run(study: object): Promise<Batch>;
  resume(batch: Pick<Batch, "id">, budget?: Budget): Promise<Batch>;
}

/** A real embedded database and a stand-in server for the tests of one file. */
export function withTestBed(): TestBed {
  const folder = newDataFolder();
  const bed = {
    folder,
    run: async (study) => runToEnd(bed.engine, await launchBatch(bed.engine, { kind: "triage", ...study })),
    async resume({ id }, budget) {
      await resumeBatch(bed.engine, (await findBatch(bed.engine.database.db, id))!, budget);
      return runToEnd(bed.engine, id);
    },
  } as TestBed;
  beforeAll(async () => {
    bed.server = await StandInServer.start();
    const settings = parseSettings({ ...bed.server.settings, EQUIPOISE_DATA: folder, EQUIPOISE_LOG_LEVEL: "warn" });
    bed.gatewayWith = (retries, timeoutMs = settings.timeoutMs) =>
      new ModelGateway(settings.providers, timeoutMs, retries);
    bed.engine = {
      ...(await openEngine(settings, "a test")),
      models: bed.gatewayWith(QUICK_RETRIES),
    };
  });
  beforeEach(() => bed.server.follow());
  afterAll(async () => {
    bed.server.close();
    await bed.engine.database.close();
    fs.rmSync(folder, { recursive: true });
  });
  return bed;
}
