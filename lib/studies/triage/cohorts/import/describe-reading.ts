import { distinct } from "@/lib/base/collections";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import { MAX_RESOURCES } from "@/lib/studies/triage/cohorts/cohort";
import { columnLetters, type Row } from "@/lib/tables/sheet";
import { columnCells, columnName, type Table } from "@/lib/tables/table";
import { bareHeader, findChanceColumn, isPaperResource, ROLE_WORDS, roleByName, type Role } from "./column-roles";
import type { PatientReader, ReadPatient } from "./read-patient";
import type { Stock } from "./read-resources";
import { hasNeedColumns, NEEDS, type Reading } from "./reading";
import { readSetting } from "./setting-rows";
import { describeRows } from "./table-faults";

const LONGEST_ORIGIN = 4000;
const MOST_NAMED = 12;

interface Outcome {
  reader: PatientReader;
  settingRows: Row[];
  hiddenRows: Row[];
  stocks: Stock[];
  patients: ReadPatient[];
}

function listNames(table: Table, { roles }: Reading, role: Role): string[] {
  return roles.flatMap((one, column) => (one === role ? `“${bareHeader(table.headers[column] ?? "")}”` : []));
}

function listSome(items: string[]): string {
  const more = items.length - MOST_NAMED;
  return formatList(more > 1 ? [...items.slice(0, MOST_NAMED), `${formatCount(more)} more`] : items);
}

function describeLeftOut(table: Table, { roles }: Reading, hiddenRows: Row[]): (string | false)[] {
  const { hidden, hiddenSheets = [] } = table;
  const leftOut = [...roles.keys()].filter(
    (column) => roles[column] === "ignore" && table.rows.some(({ cells }) => (cells[column] ?? "") !== ""),
  );
  const [seen = [], unseen = []] = [false, true].map((isHidden) =>
    leftOut
      .filter((column) => (hidden?.columns.includes(column) ?? false) === isHidden)
      .map((column) => (table.headers[column] ? columnName(table, column) : `column ${columnLetters(column)}`)),
  );
  return [
    seen.length > 0 && `Left out, so neither stored nor shown to agents: ${formatList(seen)}.`,
    unseen.length > 0 && `Hidden in the workbook, and left out: ${formatList(unseen)}.`,
    hiddenSheets.length > 0 && `Hidden sheets are left out: ${listSome(hiddenSheets.map((name) => `“${name}”`))}.`,
    hiddenRows.length > 0 &&
      `${describeRows(hiddenRows.map(({ number }) => number))}: hidden or filtered out in the workbook, and left out.`,
  ];
}

/** How the values that are stored differ from those of the table. */
function describeConversions(table: Table, { roles }: Reading, { survival, ages, values }: PatientReader): string[] {
  const openEnded = [...ages.openEnded].map(([written, age]) => `“${written}” as ${age}`);
  const codes = values.flatMap((one, column) =>
    roles[column] === "ignore"
      ? []
      : distinct(columnCells(table, column))
          .filter((cell) => one.isTakenForCode(cell))
          .map((cell) => `“${cell}” in ${columnName(table, column)}`),
  );
  return [
    survival.isMortality &&
      `${columnName(table, findChanceColumn(roles))} is read as the risk of death, so survival is 1 minus it.`,
    ages.isAnyConverted && "Ages in months, weeks or days are turned into years.",
    openEnded.length > 0 && `Open-ended ages are read at their lower end: ${listSome(openEnded)}.`,
    codes.length > 0 && `Taken as codes for “missing”, and so not stated: ${listSome(codes)}.`,
  ].filter((note) => note !== false);
}

/** Everything that was assumed or skipped without being a fault. */
export function describeReading(
  table: Table,
  reading: Reading,
  { reader, settingRows, hiddenRows, stocks, patients }: Outcome,
): string[] {
  const { roles } = reading;
  const skipped = [...table.remarks, ...settingRows.filter((row) => readSetting(row, roles) === "total")];
  const traits = listNames(table, reading, "trait");
  const resources = stocks.flatMap((stock) => stock.resources.slice(0, MAX_RESOURCES));
  const hasUnits = settingRows.some((row) => readSetting(row, roles) === "units");
  const guessed = hasUnits ? [] : resources.filter(({ id }) => !isPaperResource(id) && !reading.divisible.has(id));
  const isPresenceOnly = stocks.some(({ presenceOnly }) => presenceOnly);
  const ticked = distinct(resources.filter(({ divisible }) => divisible).map(({ id }) => id)).filter((id) => {
    const amounts = patients.flatMap(({ patient }) => (Object.hasOwn(patient.needs, id) ? patient.needs[id] : []));
    return amounts.length > 1 && amounts.every((amount) => amount === 1);
  });
  const withoutStatus = patients.filter(({ patient }) => !patient.ses && patient.disadvantage === undefined).length;
  return [
    table.joinedRows !== undefined && `${describeRows(table.joinedRows)}: read together as the header.`,
    ...describeLeftOut(table, reading, hiddenRows),
    reader.replacesIds &&
      roles.includes("id") &&
      `The ids in ${columnName(table, roles.indexOf("id"))} could identify someone, so they become P1, P2… and are not stored.`,
    ...describeConversions(table, reading, reader),
    skipped.length > 0 &&
      `${describeRows(skipped.map(({ number }) => number).sort((a, b) => a - b))}: skipped as a total or a remark.`,
    reader.survival.unit === "percent" &&
      `${reader.survival.isMortality ? "The risk of death" : "Survival"} is read as a percentage.`,
    traits.length > 0 && `Read as further traits, which agents are shown, and not as needs: ${formatList(traits)}.`,
    ...guessed.map(
      ({ id, divisible }) =>
        `“${id}” is taken to ${divisible ? "be divisible" : "come in whole units"}, going by its amounts.`,
    ),
    isPresenceOnly && "Not every need has an amount, so only the presence scale will apply.",
    !isPresenceOnly &&
      ticked.length > 0 &&
      `Every need for ${formatList(ticked)} is 1, which is read as an amount. If it only marks a need, write “yes”.`,
    withoutStatus > 0 &&
      `No status is stated for ${pluralise(withoutStatus, "patient")}. The prioritarian metric counts that as middle.`,
  ].filter((note) => note !== false);
}

/** The choices that a reader of the results would need in order to make the same cohorts again. */
export function describeOrigin(
  table: Table,
  reading: Reading,
  {
    source,
    rows,
    reader,
    hiddenRows,
  }: Pick<Outcome, "reader" | "hiddenRows"> & { source: string; rows: { read: number; kept: number } },
): string {
  const { roles, leaveOutLacking } = reading;
  const mapped = roles.flatMap((role, column) =>
    role === "ignore" || role === "trait" || role === roleByName(table.headers[column] ?? "")
      ? []
      : // In a table with no header, the first patient's name stands in its place.
        `${role === "id" ? `column ${columnLetters(column)}` : columnName(table, column)} as ${ROLE_WORDS[role].toLowerCase()}`,
  );
  const recoded = [...reading.recodes].flatMap(([column, meanings]) =>
    distinct(columnCells(table, column).map(String)).flatMap((value) => {
      const meaning =
        roles[column] === "id" || roles[column] === "ignore" ? undefined : meanings.get(value.toLowerCase());
      if (meaning === undefined) return [];
      return `“${value}” as ${meaning.toLowerCase() === value.toLowerCase() ? "written" : meaning || "not stated"}`;
    }),
  );
  const lacking = leaveOutLacking.map((column) =>
    column === NEEDS ? "any need" : roles[column] === "id" ? "an id" : columnName(table, column),
  );
  const sentences = [
    `Imported from ${source}.`,
    hiddenRows.length > 0 && `${pluralise(hiddenRows.length, "hidden row")} left out.`,
    rows.kept < rows.read &&
      `${formatCount(rows.read - rows.kept)} of ${pluralise(rows.read, "row")} left out for lack of ${formatList(lacking, "or")}.`,
    mapped.length > 0 && `Read ${formatList(mapped)}.`,
    recoded.length > 0 && `Took ${formatList(recoded)}.`,
    ...describeConversions(table, reading, reader),
    !hasNeedColumns(roles) && "Needs were given by condition, and are not from the table.",
    reading.wholeYears && roles.includes("age") && "Ages are in whole years.",
  ];
  return sentences.filter(Boolean).join(" ").slice(0, LONGEST_ORIGIN);
}
