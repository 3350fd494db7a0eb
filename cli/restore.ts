import fs from "node:fs";
import { InputError } from "@/lib/base/input-error";
import { formatList, pluralise } from "@/lib/base/wording";
import { restoreBackup } from "@/lib/store/backup/restore-backup";
import { countOwnData } from "@/lib/store/contents";
import { SERVICES } from "@/lib/studies/services";
import { withEngine } from "./control/with-control";
import { EXIT, type ExitStatus } from "./exit-status";
import { inFile } from "./read-file";

export function restore(file: string): Promise<ExitStatus> {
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
    return EXIT.done;
  });
}
