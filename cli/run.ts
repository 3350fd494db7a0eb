import { checkStudy, launchBatch } from "@/lib/runs/launch-batch";
import { connectModels } from "@/lib/runtime";
import { parseSettings, readEnvironment } from "@/lib/settings";
import { STUDIES } from "@/lib/studies";
import type { ExitStatus } from "./exit-status";
import { finishBatch } from "./finish-batch";
import { inFile } from "./read-file";
import { readStudyFile } from "./read-study-file";
import { withEngine } from "./with-engine";

export async function run(file: string, options: { json?: boolean }): Promise<ExitStatus> {
  const study = await readStudyFile(file);
  const models = connectModels(parseSettings(readEnvironment()));
  // Before the database opens, so that a slip in the file is reported at once and creates nothing.
  await inFile(file, () => checkStudy({ models, studies: STUDIES }, study));
  return withEngine("run", async (engine) =>
    finishBatch(engine, await inFile(file, () => launchBatch(engine, study)), options),
  );
}
