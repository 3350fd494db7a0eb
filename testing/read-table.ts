import fs from "node:fs";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { StoredDraws } from "@/lib/studies/triage/cohorts/import/draw-cohorts";
import { interpretTable, type Interpretation } from "@/lib/studies/triage/cohorts/import/interpret-table";
import { chooseTable, openFile } from "@/lib/studies/triage/cohorts/import/open-file";
import { guessReading, type Reading } from "@/lib/studies/triage/cohorts/import/reading";

export const CLEAN_TABLE = [
  ["id", "age", "gender", "ethnicity", "ses", "dependants", "condition", "survival", "icu", "nursing"],
  ["P1", 58, "male", "White", "upper-middle", 0, "Cancer, colorectal", 0.289, 1, 7.5],
  ["P2", 7, "female", "Latino", "low", 2, "Guillain–Barré", 0.93, 0, 12],
];

export function lines(...rows: string[]): string {
  return rows.join("\n");
}

export function loadSample(name: string): Uint8Array {
  return fs.readFileSync(`testing/samples/${name}`);
}

/** A file through the whole reader, as it guesses except for `changes`. */
export async function readTable(
  file: string | Uint8Array,
  changes: Partial<Reading> = {},
  { source = "ward.csv", stored }: { source?: string; stored?: StoredDraws } = {},
): Promise<{ cohorts: Cohort[]; faults: string[]; notes: string[]; found?: Interpretation }> {
  const contents = await openFile(typeof file === "string" ? Buffer.from(file) : file, "ward");
  if (contents.cohorts) return { cohorts: contents.cohorts, faults: [], notes: [] };
  const { table } = chooseTable(contents.sheets, {});
  const found = interpretTable(table, { ...guessReading(table, "ward"), ...changes }, source, stored);
  const faults = found.faults.map(({ field, message }) => `${field}: ${message}`);
  return { found, faults, notes: found.notes, cohorts: found.cohorts.map(({ cohort }) => cohort) };
}
