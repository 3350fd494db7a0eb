import { distinct, getOrCreate, groupBy, itemAt } from "@/lib/base/collections";
import type { InputFault } from "@/lib/base/input-error";
import { faultsIn } from "@/lib/base/parse-input";
import { formatCount, pluralise } from "@/lib/base/wording";
import {
  cohortSchema,
  crossCheck,
  MAX_COHORTS,
  MAX_PATIENTS,
  MAX_RESOURCES,
  type Cohort,
} from "@/lib/studies/triage/cohorts/cohort";
import { describeDraw, identifyPatient } from "@/lib/studies/triage/cohorts/patient-identity";
import { readWholeNumber } from "@/lib/tables/numbers";
import type { Row } from "@/lib/tables/sheet";
import { columnName, misalignment, type Table } from "@/lib/tables/table";
import { checkColumns } from "./check-columns";
import { findChanceColumn } from "./column-roles";
import { describeOrigin, describeReading } from "./describe-reading";
import { computeChecksum, drawCohorts, findInStoredDraws, type StoredDraws } from "./draw-cohorts";
import type { KeyRow } from "./patient-ids";
import { PatientReader, type ReadPatient } from "./read-patient";
import { readResources, type Stock } from "./read-resources";
import { hasNeedColumns, type Reading } from "./reading";
import { findLabelColumn, readSetting, type Setting } from "./setting-rows";
import { lacks, surveyTable, type Survey } from "./survey-table";
import { TableFaults } from "./table-faults";

export interface ImportedCohort {
  cohort: Cohort;
  /** How the cohort was made, in a few sentences. */
  origin: string;
}

export interface Interpretation extends Survey {
  /** Empty while there is any fault. */
  cohorts: ImportedCohort[];
  faults: InputFault[];
  /** What was assumed or skipped. */
  notes: string[];
  /** The resources of the first cohort. */
  stock: Stock;
  rows: { read: number; kept: number };
  /** Empty unless the patients were renumbered. */
  key: KeyRow[];
  /** How many of the rows available for a draw match a patient of a stored cohort. */
  alreadyDrawn: number;
}

interface Group {
  name: string;
  patients: ReadPatient[];
  stock: Stock;
  /** For a drawn cohort, the sentences that end its `origin`. */
  lot?: string;
}

interface Parts {
  reader: PatientReader;
  reading: Reading;
  faults: TableFaults;
}

function buildCohort({ name, patients, stock }: Group, keepIds: boolean): Cohort {
  return {
    name,
    ...stock,
    resources: stock.resources.map((resource) => ({ ...resource, supply: resource.supply ?? 0 })),
    patients: patients.map(({ patient }, index) => ({ ...patient, id: (keepIds && patient.id) || `P${index + 1}` })),
  };
}

/** Reports a fault in a cohort at the table row and column that it came from. */
function report(group: Group, path: PropertyKey[], message: string, { reader, reading, faults }: Parts): void {
  const [list, position, ...field] = path;
  if (list === "patients" && typeof position === "number") {
    const { row, patient, hasFaultyNeed } = itemAt(group.patients, position);
    const lacksNeeds = field.length === 1 && field[0] === "needs";
    if (lacksNeeds && !hasFaultyNeed && !hasNeedColumns(reading.roles)) {
      const advice = patient.condition
        ? `“${patient.condition}” has no needs. Give it some under “Needs by condition”`
        : "With no condition, there are no needs. Give one";
      faults.at(row, reading.roles.indexOf("condition"), `${advice}, or leave the row out.`);
    } else if (!(lacksNeeds && hasFaultyNeed)) faults.at(row, reader.findColumn(field), message);
  } else if (list === "resources" && typeof position === "number") {
    faults.add(`${field[0] === "supply" ? "Supply of" : "Resource"} “${group.stock.resources[position]?.id}”`, message);
  } else faults.add(list === "name" ? "Name" : `Cohort “${group.name}”`, message);
}

function checkGroup(group: Group, parts: Parts): void {
  const { name, patients, stock } = group;
  if (stock.resources.length > MAX_RESOURCES) {
    parts.faults.add(
      `Cohort “${name}”`,
      `It has ${formatCount(stock.resources.length)} resources, and the limit is ${MAX_RESOURCES}.`,
    );
    return;
  }
  if (patients.length > MAX_PATIENTS && !parts.reading.draw) {
    const advice = "Draw cohorts by lot, or split the table with a column “cohort”.";
    parts.faults.add(
      `Cohort “${name}”`,
      `It has ${pluralise(patients.length, "patient")}, and the limit is ${MAX_PATIENTS}. ${advice}`,
    );
  }
  // A missing id is already reported. Its placeholder starts with a newline, so cannot clash with a real id.
  const named = patients.map(({ patient, row }) => ({ ...patient, id: patient.id || `\n${row}` }));
  crossCheck({ ...buildCohort(group, true), patients: named }, (path, message) => report(group, path, message, parts));
}

function readGroups(rows: Row[], settingRows: Row[], parts: Parts): Group[] {
  const { reader, reading, faults } = parts;
  const column = reading.roles.indexOf("cohort");
  const nameOf = ({ cells }: Row): string => (column < 0 ? reading.name.trim() : String(cells[column] ?? ""));
  // In a table with no ids, a setting's label stands where the cohort would.
  const keyOf = (row: Row): string =>
    column === findLabelColumn(reading.roles) && readSetting(row, reading.roles) ? "" : nameOf(row).toLowerCase();
  const cohorts = groupBy(rows, keyOf);
  const settings = new Map<string, Map<Setting, Row>>();
  for (const row of settingRows) {
    const [ofCohort, setting] = [
      getOrCreate(settings, keyOf(row), () => new Map()),
      readSetting(row, reading.roles) ?? "total",
    ];
    if (ofCohort.has(setting) && setting !== "total")
      faults.at(row.number, null, `Row ${ofCohort.get(setting)?.number} already gives the ${setting}. Keep one.`);
    if (keyOf(row) !== "" && !cohorts.has(keyOf(row)) && column >= 0 && setting !== "total")
      faults.at(
        row.number,
        column,
        `No patient is in the cohort “${nameOf(row)}”. Correct the name, or remove the row.`,
      );
    ofCohort.set(setting, row);
  }
  for (const row of column < 0 ? [] : rows) {
    if (nameOf(row) === "") faults.at(row.number, column, "This is missing. Name the cohort in every row.");
  }
  return [...cohorts].map(([key, ofCohort]) => {
    const name = nameOf(itemAt(ofCohort, 0));
    const patients = ofCohort.map((row) => reader.read(row));
    // A settings row that names no cohort applies to all cohorts.
    const own = new Map([...(settings.get("") ?? []), ...(settings.get(key) ?? [])]);
    return { name, patients, stock: readResources({ patients, settings: own, ...parts }) };
  });
}

function drawGroups(
  pool: Group,
  draw: NonNullable<Reading["draw"]>,
  { file, checksum, stored, faults }: { file: string; checksum: string; stored: StoredDraws; faults: TableFaults },
): { groups: Group[]; alreadyDrawn: number } {
  const identities = pool.patients.map(({ patient, row }) => identifyPatient(patient, { file, checksum, row }));
  const holders = findInStoredDraws(identities, stored);
  const free = pool.patients.filter((_, index) => holders[index] === undefined);
  const alreadyDrawn = pool.patients.length - free.length;
  const isFurther = draw.skipsStored === true && alreadyDrawn > 0;
  // A further draw is numbered on from the stored cohorts, so that its names are new.
  const before = isFurther ? distinct(holders.filter((holder) => holder !== undefined)).length : 0;
  const skipped = isFurther ? `${pluralise(alreadyDrawn, "row")} left out as already drawn. ` : "";
  const groups = drawCohorts(isFurther ? free : pool.patients, draw, faults).map((patients, index) => ({
    ...pool,
    patients,
    name: `${pool.name}, seed ${readWholeNumber(draw.seed)}, no. ${before + index + 1}`,
    lot:
      skipped +
      describeDraw(
        checksum,
        patients.map(({ row }) => row),
      ),
  }));
  return { groups, alreadyDrawn };
}

/** Reads a table as `reading` says, and finds every fault in one pass. `source` names the file. */
export function interpretTable(
  whole: Table,
  reading: Reading,
  source: string,
  stored: StoredDraws = [],
): Interpretation {
  const { roles, draw, leaveOutLacking } = reading;
  const faults = new TableFaults(whole);
  checkColumns(whole, reading, faults);
  const canReadRows = faults.list().length === 0;

  const whyMisaligned = misalignment(whole);
  const hidden = new Set(whole.hidden?.rows);
  const kinds = groupBy(whole.rows, (row) => {
    if (whyMisaligned(row)) return "misaligned";
    // A hidden row of supplies still applies, since the paper's supplies would otherwise replace it.
    if (readSetting(row, roles)) return "setting";
    return hidden.has(row.number) ? "hidden" : "patient";
  });
  const hiddenRows = kinds.get("hidden") ?? [];
  for (const row of kinds.get("misaligned") ?? []) faults.at(row.number, null, whyMisaligned(row) ?? "");
  const [table, settingRows] = [{ ...whole, rows: kinds.get("patient") ?? [] }, kinds.get("setting") ?? []];
  const reader = new PatientReader(table, reading, faults);
  const parts = { reader, reading, faults };
  const survey = surveyTable(table, reading, reader);
  const kept = table.rows.filter((row) => !leaveOutLacking.some((column) => lacks(row, column, reading, reader)));
  const rows = { read: table.rows.length, kept: kept.length };
  if (kept.length === 0 && !kinds.has("misaligned"))
    faults.add(
      "",
      `No patient is left in this table${hiddenRows.length > 0 ? ", whose hidden rows are left out" : ""}.`,
    );
  const chanceColumn = findChanceColumn(roles);
  if (survey.looksLikeOutcome && !reading.kept.includes(chanceColumn))
    faults.add(
      `Column ${columnName(table, chanceColumn)}`,
      "Every chance is 0 or 1, so this looks like an outcome. Give the chance as it was known beforehand, or say that these are meant.",
    );

  const groups = canReadRows ? readGroups(kept, settingRows, parts) : [];
  if (groups.length > MAX_COHORTS)
    faults.add(
      "",
      `This table has ${pluralise(groups.length, "cohort")}, and the limit is ${formatCount(MAX_COHORTS)}.`,
    );
  for (const group of groups) checkGroup(group, parts);

  const [pool] = groups;
  const { groups: made, alreadyDrawn } =
    draw && pool
      ? drawGroups(pool, draw, { file: source, checksum: computeChecksum(whole), stored, faults })
      : { groups, alreadyDrawn: 0 };
  const origin = describeOrigin(table, reading, { source, rows, reader, hiddenRows });
  const drafts =
    faults.list().length > 0 ? [] : made.map((group) => ({ group, cohort: buildCohort(group, !reader.replacesIds) }));
  for (const { group, cohort } of drafts) {
    for (const { path, message } of faultsIn(cohortSchema, cohort)) report(group, path, message, parts);
  }

  const listed = faults.list();
  const sound = listed.length > 0 ? [] : drafts;
  return {
    ...survey,
    faults: listed,
    cohorts: sound.map(({ group, cohort }) => ({
      cohort: cohortSchema.parse(cohort),
      origin: group.lot ? `${origin} ${group.lot}` : origin,
    })),
    key: (reader.replacesIds ? sound : []).flatMap(({ group, cohort }) =>
      group.patients.map(({ row, patient }, index): KeyRow => [
        cohort.name,
        itemAt(cohort.patients, index).id,
        row,
        patient.id,
      ]),
    ),
    alreadyDrawn,
    notes: distinct(
      describeReading(table, reading, {
        reader,
        settingRows,
        hiddenRows,
        stocks: groups.map(({ stock }) => stock),
        patients: groups.flatMap(({ patients }) => patients),
      }),
    ),
    stock: pool?.stock ?? { resources: [] },
    rows,
  };
}
