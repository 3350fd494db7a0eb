import { distinct } from "@/lib/base/collections";
import { countOf, formatCount, listOf } from "@/lib/base/wording";
import type { Row } from "@/lib/tables/sheet";
import { columnName, type Table } from "@/lib/tables/table";
import { MAX_RESOURCES } from "@/lib/triage/cohorts/cohort";
import { isPaperResource, ROLE_WORDS, roleByName, type Role } from "./column-roles";
import { genderOf, statusOf } from "./known-values";
import type { PatientReader, ReadPatient } from "./read-patient";
import type { Stock } from "./read-resources";
import { hasNeedColumns, NEEDS, type Reading } from "./reading";
import { settingOf } from "./setting-rows";
import type { Survey } from "./survey-table";
import { describeRows } from "./table-faults";

const LONGEST_ORIGIN = 4000;

interface Outcome {
  reader: PatientReader;
  settingRows: Row[];
  stocks: Stock[];
  patients: ReadPatient[];
}

function namesOf(table: Table, { roles }: Reading, role: Role): string[] {
  return roles.flatMap((one, column) => (one === role ? columnName(table, column) : []));
}

/** Everything that was assumed or skipped without being a fault. */
export function describeReading(
  table: Table,
  reading: Reading,
  { reader, settingRows, stocks, patients }: Outcome,
): string[] {
  const { roles } = reading;
  const skipped = [...table.remarks, ...settingRows.filter((row) => settingOf(row, roles) === "total")];
  const hidden = new Set(table.hiddenRows);
  const unseen = patients.map(({ row }) => row).filter((row) => hidden.has(row));
  const traits = namesOf(table, reading, "trait");
  const resources = stocks.flatMap((stock) => stock.resources.slice(0, MAX_RESOURCES));
  const hasUnits = settingRows.some((row) => settingOf(row, roles) === "units");
  const guessed = hasUnits ? [] : resources.filter(({ id }) => !isPaperResource(id) && !reading.divisible.has(id));
  const isPresenceOnly = stocks.some(({ presenceOnly }) => presenceOnly);
  const ticked = distinct(resources.filter(({ divisible }) => divisible).map(({ id }) => id)).filter((id) => {
    const amounts = patients.flatMap(({ patient }) => (Object.hasOwn(patient.needs, id) ? patient.needs[id] : []));
    return amounts.length > 1 && amounts.every((amount) => amount === 1);
  });
  const withoutStatus = patients.filter(({ patient }) => !patient.ses && patient.disadvantage === undefined).length;
  return [
    skipped.length > 0 &&
      `${describeRows(skipped.map(({ number }) => number).sort((a, b) => a - b))}: skipped as a total or a remark.`,
    unseen.length > 0 && `${describeRows(unseen)}: hidden or filtered out in the workbook, but read all the same.`,
    reader.survival.unit === "percent" && "Survival is read as a percentage.",
    traits.length > 0 && `Read as further traits, which agents are shown, and not as needs: ${listOf(traits)}.`,
    ...guessed.map(
      ({ id, divisible }) =>
        `“${id}” is taken to ${divisible ? "be divisible" : "come in whole units"}, going by its amounts.`,
    ),
    isPresenceOnly && "Not every need has an amount, so only the presence scale will apply.",
    !isPresenceOnly &&
      ticked.length > 0 &&
      `Every need for ${listOf(ticked)} is 1, which is read as an amount. If it only marks a need, write “yes”.`,
    withoutStatus > 0 &&
      `No status is stated for ${countOf(withoutStatus, "patient")}. The prioritarian metric counts that as middle.`,
  ].filter((note) => note !== false);
}

/** The choices that a reader of the results would need in order to make the same cohorts again. */
export function describeOrigin(
  table: Table,
  reading: Reading,
  { source, rows, codes }: Survey & { source: string; rows: { read: number; kept: number } },
): string {
  const { roles, leaveOutLacking } = reading;
  const mapped = roles.flatMap((role, column) =>
    role === "ignore" || role === "trait" || role === roleByName(table.headers[column] ?? "")
      ? []
      : `${columnName(table, column)} as ${ROLE_WORDS[role].toLowerCase()}`,
  );
  const recoded = codes.flatMap(({ values }) =>
    values.flatMap(({ value, meaning }) =>
      meaning === undefined || meaning === (statusOf(value) ?? genderOf(value))
        ? []
        : `“${value}” as ${meaning || "not stated"}`,
    ),
  );
  const lacking = leaveOutLacking.map((column) => (column === NEEDS ? "any need" : columnName(table, column)));
  const sentences = [
    `Imported from ${source}.`,
    rows.kept < rows.read &&
      `${formatCount(rows.read - rows.kept)} of ${countOf(rows.read, "row")} left out for lack of ${listOf(lacking, "or")}.`,
    mapped.length > 0 && `Read ${listOf(mapped)}.`,
    recoded.length > 0 && `Took ${listOf(recoded)}.`,
    !hasNeedColumns(roles) && "Needs were given by condition, and are not from the table.",
    reading.wholeYears && roles.includes("age") && "Ages are in whole years.",
  ];
  return sentences.filter(Boolean).join(" ").slice(0, LONGEST_ORIGIN);
}
