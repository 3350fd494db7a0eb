// Recognises the same patient in different cohorts, although no name or record number is stored.
import type { Cohort, Patient } from "./cohort";

export interface SourcedCohort {
  cohort: Cohort;
  /** The stored description of how the cohort was made. */
  origin?: string | null;
}

/** The table row that a randomly drawn patient came from. */
export interface TablePlace {
  file: string;
  /** A checksum of the table's cells. Draws of version 0.1 have none. */
  checksum: string | undefined;
  row: number;
}

export interface PatientIdentity {
  /** Facts that are the same in any import of a table, whichever traits and needs were chosen. "" is not stated. */
  facts: [survival: string, age: string, gender: string, condition: string];
  place?: TablePlace;
}

/** The sentences that end the `origin` of a drawn cohort. `identifyPatients` parses them. */
export function describeDraw(checksum: string, rows: number[]): string {
  return `The table’s checksum is ${checksum}. Drawn by lot: rows ${rows.join(", ")}, in order.`;
}

const DRAW = /(?:The table’s checksum is (\w+)\. )?Drawn by lot: rows ([\d, ]+), in order\.$/;
const FILE = /Imported from (.*?)\. /;

export function identifyPatient(
  { survival, age, gender = "", condition = "" }: Patient,
  place?: TablePlace,
): PatientIdentity {
  const years = age === undefined ? "" : String(Math.floor(age));
  return { facts: [String(survival), years, gender.toLowerCase(), condition.toLowerCase()], place };
}

export function identifyPatients({ cohort, origin }: SourcedCohort): PatientIdentity[] {
  const [, checksum, list] = DRAW.exec(origin ?? "") ?? [];
  const [file, rows] = [FILE.exec(origin ?? "")?.[1] ?? "", list?.split(", ") ?? []];
  return cohort.patients.map((patient) => {
    // Look the row up by patient id, not position, since an edit may have removed a patient.
    const row = rows[Number(/^P(\d+)$/.exec(patient.id)?.[1]) - 1];
    return identifyPatient(patient, row === undefined ? undefined : { file, checksum, row: Number(row) });
  });
}

/** Two patients who share one of these keys came from the same row, even if the file was renamed or extended. */
export function listRowKeys({ facts, place }: PatientIdentity): string[] {
  if (!place) return [];
  const [{ file, checksum, row }, [, age]] = [place, facts];
  const byFacts = ["facts", row, age ? "" : file, ...facts].join("\n");
  return checksum ? [byFacts, `table\n${row}\n${checksum}`] : [byFacts];
}

/**
 * A key that still matches if another column is read as the survival chance. Two different files with the same name can
 * share it by chance.
 */
export function makeLooseRowKey({ facts: [, age, ...others], place }: PatientIdentity): string | undefined {
  return place && age ? ["file", place.row, place.file, age, ...others].join("\n") : undefined;
}
