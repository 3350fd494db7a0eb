import fs from "node:fs";
import { decodeText } from "@/lib/base/decode-text";
import { InputError, isInputError, placeFaults } from "@/lib/base/input-error";
import { parseJson } from "@/lib/base/parse-json";
import { checkFileSize } from "@/lib/tables/sheet";

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "This is a folder. Give a file.",
  EACCES: "This file may not be read. Check its permissions.",
};

export function readBytes(file: string): Uint8Array {
  try {
    checkFileSize(fs.statSync(file).size);
    return fs.readFileSync(file);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw InputError.at("", FILE_FAULTS[code] ?? message);
  }
}

/** Puts the file's name before the field of each fault that `work` finds. */
export async function inFile<Value>(file: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!isInputError(error) || error.faults[0]?.field === "EQUIPOISE_TOKEN") throw error;
    throw placeFaults(file, error);
  }
}

export function readJsonFile(file: string): Promise<unknown> {
  return inFile(file, () => parseJson(decodeText(readBytes(file)).text));
}
