import fs from "node:fs";
import path from "node:path";
import { InputError } from "@/lib/base/input-error";
import { withBatchControl, type RemoteOptions } from "./control/with-control";
import { EXIT, type ExitStatus } from "./exit-status";
import type { JsonOption } from "./json-flag";
import { inFile } from "./read-file";

export function importCommand(file: string, { json, ...options }: RemoteOptions & JsonOption): Promise<ExitStatus> {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile())
    throw InputError.at(file, "There is no such file. Give a package, as a zip file.");
  return withBatchControl("import", options, async (control) => {
    const batch = await inFile(file, () => control.import(path.resolve(file)));
    console.log(json ? JSON.stringify({ batch }) : `Imported as batch ${batch}.`);
    return EXIT.done;
  });
}
