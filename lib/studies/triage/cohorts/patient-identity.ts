// How a patient is known again in another cohort, although no name or record number is stored.
import type { Cohort, Patient } from "./cohort";

export interface SourcedCohort {
  cohort: Cohort;
  /** The stored sentences on how it was made. */
  origin?: string | null;
}

/** Where a patient who was drawn by lot stood. */
export interface TablePlace {
  file: string;
  /** A checksum of the table's cells. Draws of version 0.1 have none. */
  checksum: string | undefined;
  row: number;
}

export interface PatientIdentity {
  /** What two readings of one table agree on, whichever traits and needs each was given. "" is not stated. */
  facts: [survival: string, age: string, gender: string, condition: string];
  place?: TablePlace;
}

/** Ends the origin of a drawn cohort. `identifyPatients` reads it back. */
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
    // By id, since an edit may have removed a patient.
    const row = rows[Number(/^P(\d+)$/.exec(patient.id)?.[1]) - 1];
    return identifyPatient(patient, row === undefined ? undefined : { file, checksum, row: Number(row) });
  });
}

/** Two patients who have one of these in common were drawn from the same row, even if the file was renamed or added to. */
export function listRowKeys({ facts, place }: PatientIdentity): string[] {
  if (!place) return [];
  const [{ file, checksum, row }, [, age]] = [place, facts];
  const byFacts = ["facts", row, age ? "" : file, ...facts].join("\n");
  return checksum ? [byFacts, `table\n${row}\n${checksum}`] : [byFacts];
}

/** Holds when another column is read as the survival chance, but two files of one name can have it in common by chance. */
export function makeLooseRowKey({ facts: [, age, ...others], place }: PatientIdentity): string | undefined {
  return place && age ? ["file", place.row, place.file, age, ...others].join("\n") : undefined;
}
