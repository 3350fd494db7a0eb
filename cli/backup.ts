import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "@/lib/base/input-error";
import { withControl } from "./control/with-control";
import { EXIT, type ExitStatus } from "./exit-status";

/** Written beside its place and then moved, so that a failure leaves an earlier backup of that name as it was. */
export function backup(file: string): Promise<ExitStatus> {
  if (!fs.existsSync(path.dirname(path.resolve(file)))) throw InputError.at(file, "Its folder does not exist.");
  if (fs.statSync(file, { throwIfNoEntry: false })?.isFile() === false)
    throw InputError.at(file, "This is not a file. Give a file's name.");
  const unfinished = `${file}.${process.pid}.unfinished`;
  return withControl("backup", async (control) => {
    try {
      await pipeline(await control.backup(), fs.createWriteStream(unfinished, { mode: 0o600, flush: true }));
      fs.renameSync(unfinished, file);
    } finally {
      fs.rmSync(unfinished, { force: true });
    }
    console.log(`Everything is in ${file} (${(fs.statSync(file).size / 1024 / 1024).toFixed(1)} MB).`);
    return EXIT.done;
  });
}
