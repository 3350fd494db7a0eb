import { pipeline } from "node:stream/promises";
import { InputError } from "@/lib/base/input-error";
import type { ExportFormat } from "@/lib/batches/export/export-batch";
import type { PackageOptions } from "@/lib/batches/package/package-source";
import { withBatchControl, type RemoteOptions } from "./control/with-control";
import { EXIT, type ExitStatus } from "./exit-status";

export interface ExportOptions extends RemoteOptions, PackageOptions {
  format: ExportFormat;
}

export function exportCommand(
  name: string,
  { format, anonymous, withPassages, ...options }: ExportOptions,
): Promise<ExitStatus> {
  if (format === "zip" && process.stdout.isTTY)
    throw InputError.at("--format", "A zip file cannot be shown. Send it to a file, with > batch.zip.");
  return withBatchControl("export", options, async (control) => {
    const { id, status } = await control.report(name);
    if (status !== "done") console.error(`Batch ${id} is ${status}, so some of its runs have no result.`);
    try {
      await pipeline(await control.export(id, format, { anonymous, withPassages }), process.stdout, { end: false });
    } catch (error) {
      // EPIPE is not a failure: a reader such as `head` has closed the pipe after reading enough.
      if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
    }
    return EXIT.done;
  });
}
