import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "@/lib/base/input-error";
import { formatList, pluralise } from "@/lib/base/wording";
import type { Control } from "@/lib/batches/local-control";
import { restoreBackup } from "@/lib/store/backup/restore-backup";
import { countOwnData } from "@/lib/store/contents";
import { syncFolder } from "@/lib/store/sync-to-disk";
import { SERVICES } from "@/lib/studies/services";
import { withControl, withEngine } from "./control/with-control";
import { inFile } from "./read-file";

/** Writes a temporary file and then renames it, so that a failure leaves an earlier backup of that name intact. */
async function writeBackup(control: Control, file: string): Promise<void> {
  const unfinished = `${file}.${process.pid}.unfinished`;
  const stopped = Promise.race(["SIGINT", "SIGTERM", "SIGHUP"].map((name) => once(process, name))).then(() => {
    throw new Error("The backup was stopped. Nothing was written.");
  });
  // Opened synchronously, so that the file cannot be created after the cleanup for an interrupt has run.
  const fd = fs.openSync(unfinished, "w", 0o600);
  const written = control.backup().then((pieces) => pipeline(pieces, fs.createWriteStream("", { fd, flush: true })));
  try {
    await Promise.race([written, stopped]);
    fs.renameSync(unfinished, file);
    syncFolder(path.dirname(file));
  } finally {
    fs.rmSync(unfinished, { force: true });
  }
}

export function backup(file: string): Promise<void> {
  if (!fs.existsSync(path.dirname(path.resolve(file)))) throw InputError.at(file, "Its folder does not exist.");
  if (fs.statSync(file, { throwIfNoEntry: false })?.isFile() === false)
    throw InputError.at(file, "This is not a file. Give a file's name.");
  return withControl("backup", async (control) => {
    await writeBackup(control, file);
    console.log(`Everything is in ${file} (${(fs.statSync(file).size / 1024 / 1024).toFixed(1)} MB).`);
  });
}

export function restore(file: string): Promise<void> {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) throw InputError.at(file, "There is no such file.");
  return withEngine("restore", async ({ database }) => {
    const own = await countOwnData(
      database.db,
      SERVICES.map(({ readStartingData }) => readStartingData()),
    );
    const found = Object.keys(own).filter((kind) => own[kind]);
    if (found.length > 0) {
      throw InputError.at(
        "",
        `This database is not empty: it has ${formatList(found)}. Set EQUIPOISE_DATA to a new folder, or DATABASE_URL to a new database. Nothing was changed.`,
      );
    }
    console.log(
      `Restored ${pluralise(await inFile(file, () => restoreBackup(database, () => fs.createReadStream(file))), "row")}.`,
    );
  });
}
