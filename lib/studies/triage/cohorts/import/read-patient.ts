import { getOrCreate, itemAt } from "@/lib/base/collections";
import { faultsIn } from "@/lib/base/parse-input";
import { patientSchema, type Patient } from "@/lib/studies/triage/cohorts/cohort";
import { decimalMarksIn, readNumber, type DecimalMark } from "@/lib/tables/numbers";
import type { Cell, Row } from "@/lib/tables/sheet";
import { columnCells, type Table } from "@/lib/tables/table";
import { bareHeader, findChanceColumn, findCheckboxChoice, toResourceId, type Role } from "./column-roles";
import { ColumnValues } from "./column-values";
import { isErrorValue, isMissing, readAnswer } from "./known-values";
import { couldIdentify } from "./patient-ids";
import { findAgeUnit, findUnitInHeader, readAge } from "./read-age";
import { readNeed, readNeedList, type ReadNeed } from "./read-needs";
import { namesDeath, survivalColumn, type SurvivalColumn } from "./read-survival";
import { hasNeedColumns, type Reading } from "./reading";
import type { TableFaults } from "./table-faults";

/** A patient as far as their row could be read. If a cell has a fault, the patient lacks that value. */
export interface ReadPatient {
  row: number;
  patient: Patient;
  /** Resources that are needed in an amount that is not said. They stand in `needs` as 1. */
  unmeasured: string[];
  hasFaultyNeed: boolean;
}

type Read = { value: string | number | undefined; fault?: undefined } | { fault: string };

const NOT_FIELDS: Role[] = ["ignore", "cohort", "resource", "needs", "ageUnit"];
const NUMERIC: Role[] = ["survival", "mortality", "age", "dependants", "resource", "disadvantage", "vulnerability"];

function findDecimalMark({ rows, separator }: Table, { roles, decimalMark }: Reading): DecimalMark | null {
  if (decimalMark) return decimalMark;
  const columns = [...roles.keys()].filter((column) => NUMERIC.includes(roles[column] ?? "ignore"));
  const cells = rows.flatMap((row) => columns.map((column) => row.cells[column] ?? ""));
  const [mark, rival] = decimalMarksIn(cells);
  return rival ? null : (mark ?? (separator === "," && !cells.some((cell) => /\d,\d/.test(String(cell))) ? "." : null));
}

/** Turns the rows of one table into patients. */
export class PatientReader {
  readonly mark: DecimalMark | null;
  readonly survival: SurvivalColumn;
  /** The column index of each resource that has a column of its own. */
  readonly resourceColumns = new Map<string, number>();
  /** Indexed by column. */
  readonly values: ColumnValues[];
  /** True if the table's own ids must not be stored. */
  readonly replacesIds: boolean;
  /** Age conversions seen in the rows read so far. */
  readonly ages = { isAnyConverted: false, openEnded: new Map<string, number>() };
  private readonly spellings = new Map<string, string>();

  constructor(
    private readonly table: Table,
    private readonly reading: Reading,
    private readonly faults: TableFaults,
  ) {
    const { headers } = table;
    const { roles, recodes, kept, survivalUnit } = reading;
    const [chanceColumn, idColumn] = [findChanceColumn(roles), roles.indexOf("id")];
    const chanceHeader = headers[chanceColumn] ?? "";
    this.mark = findDecimalMark(table, reading);
    this.values = roles.map(
      (role, column) =>
        new ColumnValues(role, role === "ignore" ? [] : columnCells(table, column), this.mark, {
          recodes: recodes.get(column),
          isKept: kept.includes(column),
        }),
    );
    this.survival = survivalColumn(
      chanceHeader,
      table.rows.map((row) => this.translate(row, chanceColumn) ?? ""),
      this.mark,
      { given: survivalUnit, isMortality: roles[chanceColumn] === "mortality" || namesDeath(chanceHeader) },
    );
    this.replacesIds =
      reading.draw !== null || (!kept.includes(idColumn) && couldIdentify(columnCells(table, idColumn).map(String)));
    for (const [index, header] of headers.entries()) {
      if (reading.roles[index] === "resource") this.resourceColumns.set(this.spelling(toResourceId(header)), index);
    }
  }

  /** A cell's value after recoding. Undefined until the user has said what the value means. */
  translate({ cells }: Row, column: number): Cell | undefined {
    return column < 0 ? "" : itemAt(this.values, column).translate(cells[column] ?? "");
  }

  private describeDoubt({ cells }: Row, column: number): { fault: string } {
    return { fault: itemAt(this.values, column).describeDoubt(cells[column] ?? "") };
  }

  /** Gives a resource one spelling however its letter case varies: the first spelling seen. */
  spelling(id: string): string {
    return getOrCreate(this.spellings, id.toLowerCase(), () => id);
  }

  /** The column behind a field of a patient, such as `age` or `needs.icu`. */
  findColumn([field, ...rest]: PropertyKey[]): number | null {
    const { roles } = this.reading;
    const name = rest.join(".");
    const trait = (): number =>
      this.table.headers.findIndex((header, index) => roles[index] === "trait" && bareHeader(header) === name);
    const own = field === "needs" ? this.resourceColumns.get(name) : field === "traits" ? trait() : undefined;
    const column = own ?? (field === "survival" ? findChanceColumn(roles) : roles.indexOf(field as Role));
    return column < 0 ? null : column;
  }

  /** The needs of a row, each with the column that it came from. */
  needsOf(row: Row): [id: string, need: ReadNeed, column: number][] {
    const { roles, conditionNeeds } = this.reading;
    const [listColumn, conditionColumn] = [roles.indexOf("needs"), roles.indexOf("condition")];
    if (!hasNeedColumns(roles)) {
      const amounts = conditionNeeds.get(String(this.translate(row, conditionColumn)).toLowerCase()) ?? [];
      return [...amounts].map(([id, amount]) => [id, readNeed(amount.trim(), null), conditionColumn]);
    }
    const list = this.translate(row, listColumn);
    const listed: [string, ReadNeed][] =
      list === undefined ? [["", this.describeDoubt(row, listColumn)]] : readNeedList(list, this.mark);
    return [
      ...[...this.resourceColumns].map(([id, column]): [string, ReadNeed, number] => [
        id,
        this.readOwnNeed(row, column),
        column,
      ]),
      ...listed.map(([id, need]): [string, ReadNeed, number] => [this.spelling(id), need, listColumn]),
    ];
  }

  private readOwnNeed(row: Row, column: number): ReadNeed {
    const cell = this.translate(row, column);
    if (cell === undefined) return this.describeDoubt(row, column);
    // A checkbox's 1 says that there is a need, and not how large it is.
    const isTick = String(cell) === "1" && findCheckboxChoice(this.table.headers[column] ?? "") !== undefined;
    return isTick ? { value: "yes" } : readNeed(cell, this.mark);
  }

  read(row: Row): ReadPatient {
    const { roles } = this.reading;
    const fields: Record<string, unknown> = roles.includes("id") ? {} : { id: "" };
    const traits: [string, string][] = [];
    for (const [column, role] of roles.entries()) {
      if (NOT_FIELDS.includes(role)) continue;
      const read = this.readCell(row, column, role);
      if (read.fault !== undefined) this.faults.at(row.number, column, read.fault);
      else if (read.value === undefined) continue;
      else if (role === "trait") traits.push([bareHeader(this.table.headers[column] ?? ""), String(read.value)]);
      else fields[role === "mortality" ? "survival" : role] = read.value;
    }
    const { needs, ...doubts } = this.readNeeds(row);
    const patient = {
      id: "",
      survival: 0,
      ...fields,
      ...(traits.length > 0 && { traits: Object.fromEntries(traits) }),
      needs,
    };
    for (const { path, message } of faultsIn(patientSchema, {
      ...patient,
      id: (!this.replacesIds && patient.id) || "unnamed",
    }))
      this.faults.at(row.number, this.findColumn(path), message);
    return { row: row.number, patient, ...doubts };
  }

  private readNeeds(row: Row): Pick<ReadPatient, "unmeasured" | "hasFaultyNeed"> & Pick<Patient, "needs"> {
    const needs = new Map<string, number>();
    const unmeasured: string[] = [];
    let hasFaultyNeed = false;
    for (const [id, need, column] of this.needsOf(row)) {
      if (need.fault !== undefined) {
        this.faults.at(row.number, column, need.fault);
        hasFaultyNeed = true;
      } else if (
        need.value !== 0 &&
        column !== this.resourceColumns.get(id) &&
        !needs.has(id) &&
        !isMissing(row.cells[this.resourceColumns.get(id) ?? -1])
      ) {
        this.faults.at(
          row.number,
          column,
          `This lists “${id}”, whose own column says that it is not needed. Correct one of them.`,
        );
      } else if (need.value === "yes") {
        // A list of needs may repeat a need whose amount is given in its own column.
        if (!needs.has(id)) unmeasured.push(id);
        needs.set(id, needs.get(id) ?? 1);
      } else if (need.value !== 0) {
        if ((needs.get(id) ?? need.value) !== need.value)
          this.faults.at(row.number, column, `This row gives two amounts of “${id}”. Give one.`);
        needs.set(id, need.value);
      }
    }
    return { needs: Object.fromEntries(needs), unmeasured, hasFaultyNeed };
  }

  private readCell(row: Row, column: number, role: Role): Read {
    const written = row.cells[column] ?? "";
    if (isErrorValue(written))
      return { fault: `The spreadsheet has no value here, only “${written}”. Mend the cell, and save it again.` };
    const cell = this.translate(row, column);
    if (cell === undefined) return this.describeDoubt(row, column);
    const text = String(cell);
    if (role === "id") return text ? { value: text } : { fault: "This is missing. Give an id, or leave the row out." };
    if (role === "survival" || role === "mortality")
      return isMissing(cell)
        ? { fault: "This is missing. Give a survival chance, or leave the row out." }
        : this.survival.read(cell);
    if (role === "trait") return { value: text || undefined };
    if (isMissing(cell)) return { value: undefined };
    if (role === "age") return this.readAgeCell(row, column, cell);
    if (role === "dependants" && readAnswer(text) === "no") return { value: 0 };
    return NUMERIC.includes(role) ? readNumber(cell, this.mark) : { value: text };
  }

  private readAgeCell(row: Row, column: number, cell: Cell): Read {
    const named = String(this.translate(row, this.reading.roles.indexOf("ageUnit")));
    const unit = named ? findAgeUnit(named) : (findUnitInHeader(this.table.headers[column] ?? "") ?? "years");
    if (!unit) return { fault: `Its unit, “${named}”, is not known. Write years, months, weeks or days.` };
    const age = readAge(cell, unit, this.mark);
    if (age.fault !== undefined) return age;
    this.ages.isAnyConverted ||= age.isConverted;
    if (age.isOpenEnded) this.ages.openEnded.set(String(cell), age.value);
    return { value: this.reading.wholeYears ? Math.floor(age.value) : age.value };
  }
}
