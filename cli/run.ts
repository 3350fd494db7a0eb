import { checkStudy } from "@/lib/batches/launch-batch";
import { connectModels } from "@/lib/runtime";
import { STUDIES } from "@/lib/studies/registry";
import { withBatchControl, type RemoteOptions } from "./control/with-control";
import type { ExitStatus } from "./exit-status";
import { finishBatch } from "./finish-batch";
import { inFile } from "./read-file";
import { readStudyFile } from "./studies/read-study-file";

export async function run(file: string, options: RemoteOptions & { json?: boolean }): Promise<ExitStatus> {
  const study = await readStudyFile(file);
  return withBatchControl(
    "run",
    options,
    async (control, runtime) => {
      const { id, sharing } = await inFile(file, () => control.launch(study));
      if (sharing) console.error(sharing);
      return finishBatch(control, runtime, id, options);
    },
    // Validate before opening the database, so that a mistake in the file is reported at once and creates nothing.
    (settings) => inFile(file, () => checkStudy({ models: connectModels(settings), studies: STUDIES }, study)),
  );
}
