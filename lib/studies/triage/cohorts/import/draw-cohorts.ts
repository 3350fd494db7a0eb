import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { getOrCreate } from "@/lib/base/collections";
import { formatCount, pluralise } from "@/lib/base/wording";
import { seededRandom } from "@/lib/stats/random";
import { MAX_COHORTS, MAX_PATIENTS } from "@/lib/studies/triage/cohorts/cohort";
import { listRowKeys, makeLooseRowKey, type PatientIdentity } from "@/lib/studies/triage/cohorts/patient-identity";
import { readWholeNumber } from "@/lib/tables/numbers";
import type { Table } from "@/lib/tables/table";
import type { Reading } from "./reading";
import type { TableFaults } from "./table-faults";

/** The patients of each stored cohort that was drawn by lot. */
export type StoredDraws = PatientIdentity[][];

const CHECKSUM_DIGITS = 8;
const checksums = new WeakMap<Table, string>();

/** A short checksum of the whole table, so that it reveals nothing about any one patient. */
export function computeChecksum(table: Table): string {
  return getOrCreate(checksums, table, () => {
    const hash = sha256.create();
    for (const { number, cells } of table.rows) hash.update(`${number}\t${cells.join("\t")}\n`);
    return bytesToHex(hash.digest()).slice(0, CHECKSUM_DIGITS);
  });
}

/** For each patient, the index of a stored cohort that a batch's independence check could find them in, if any. */
export function findInStoredDraws(patients: PatientIdentity[], stored: StoredDraws): (number | undefined)[] {
  const checksum = patients[0]?.place?.checksum;
  const listKeys = (patient: PatientIdentity): string[] =>
    [listRowKeys(patient), makeLooseRowKey(patient) ?? []].flat();
  const holders = new Map<string, number>();
  for (const [position, cohort] of stored.entries()) {
    for (const patient of cohort) {
      for (const key of listKeys(patient)) holders.set(key, position);
      // Another version of the table may have its rows in another order.
      if (patient.place?.checksum !== checksum) holders.set(patient.facts.join("\n"), position);
    }
  }
  return patients.map((patient) =>
    [...listKeys(patient), patient.facts.join("\n")].map((key) => holders.get(key)).find((one) => one !== undefined),
  );
}

/**
 * Draws without replacement, since intervals and tests assume independent cohorts. The same rows and seed give the same
 * cohorts, and drawing more cohorts leaves the earlier ones unchanged.
 */
export function drawCohorts<Item>(pool: Item[], draw: NonNullable<Reading["draw"]>, faults: TableFaults): Item[][] {
  function whole(field: string, text: string, least: number, most: number): number | null {
    const number = readWholeNumber(text) ?? NaN;
    if (number >= least && number <= most) return number;
    faults.add(field, `Give a whole number from ${least} to ${formatCount(most)}.`);
    return null;
  }
  const count = whole("Cohorts to draw", draw.cohorts, 1, MAX_COHORTS);
  const size = whole("Patients in each", draw.size, 1, MAX_PATIENTS);
  const seed = whole("Seed", draw.seed, 0, 1_000_000_000);
  if (count === null || size === null || seed === null) return [];
  if (count * size > pool.length) {
    const most = pluralise(Math.floor(pool.length / size), "cohort");
    faults.add(
      "Cohorts to draw",
      `No patient is drawn twice, so ${pluralise(pool.length, "row")} give at most ${most} of ${size}.`,
    );
    return [];
  }
  const shuffled = seededRandom("draw", seed).shuffle(pool);
  return Array.from({ length: count }, (_, index) => shuffled.slice(index * size, (index + 1) * size));
}
