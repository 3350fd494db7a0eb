import { getOrCreate } from "@/lib/base/collections";
import { faultsIn } from "@/lib/base/parse-input";
import { listOf } from "@/lib/base/wording";
import { decimalMarksIn, readNumber, type DecimalMark } from "@/lib/tables/numbers";
import type { Cell, Row } from "@/lib/tables/sheet";
import type { Table } from "@/lib/tables/table";
import { patientSchema, STATUSES, type Patient } from "@/lib/triage/cohorts/cohort";
import { bareHeader, resourceIdOf, type Role } from "./column-roles";
import {
  answerOf,
  citizenshipOf,
  ethnicityOf,
  genderOf,
  GENDERS,
  isErrorValue,
  isMissing,
  statusOf,
} from "./known-values";
import { readNeed, readNeedList, type ReadNeed } from "./read-needs";
import { survivalColumn, type SurvivalColumn } from "./read-survival";
import { hasNeedColumns, type Reading, type RecodedRole } from "./reading";
import type { TableFaults } from "./table-faults";

/** As far as its row could be read. Where a cell is at fault, the patient lacks that value. */
export interface ReadPatient {
  row: number;
  patient: Patient;
  /** Resources that are needed in an amount that is not said. They stand in `needs` as 1. */
  unmeasured: string[];
  hasFaultyNeed: boolean;
}

type Read = { value: string | number | undefined; fault?: undefined } | { fault: string };

const NUMERIC: Role[] = ["survival", "age", "dependants", "resource", "disadvantage", "vulnerability"];

/** Undefined for a value that is neither known nor recoded, and "" for one that counts as not stated. */
export function meaningOf(role: RecodedRole, text: string, { recodes }: Reading): string | undefined {
  return recodes[role].get(text.toLowerCase()) ?? (role === "ses" ? statusOf : genderOf)(text);
}

function decimalMarkOf({ rows, separator }: Table, { roles, decimalMark }: Reading): DecimalMark | null {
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
  /** The column of each resource that has its own. */
  readonly resourceColumns = new Map<string, number>();
  private readonly spellings = new Map<string, string>();

  constructor(
    private readonly table: Table,
    private readonly reading: Reading,
    private readonly faults: TableFaults,
  ) {
    const { headers, rows } = table;
    const column = reading.roles.indexOf("survival");
    this.mark = decimalMarkOf(table, reading);
    this.survival = survivalColumn(
      headers[column] ?? "",
      rows.map(({ cells }) => cells[column] ?? ""),
      this.mark,
      reading.survivalUnit,
    );
    for (const [index, header] of headers.entries()) {
      if (reading.roles[index] === "resource") this.resourceColumns.set(this.spelling(resourceIdOf(header)), index);
    }
  }

  /** One spelling for a resource however its letter case varies: the first that was met. */
  spelling(id: string): string {
    return getOrCreate(this.spellings, id.toLowerCase(), () => id);
  }

  /** The column behind a field of a patient, such as `age` or `needs.icu`. */
  columnOf([field, ...rest]: PropertyKey[]): number | null {
    const { roles } = this.reading;
    const name = rest.join(".");
    const trait = (): number =>
      this.table.headers.findIndex((header, index) => roles[index] === "trait" && bareHeader(header) === name);
    const own = field === "needs" ? this.resourceColumns.get(name) : field === "traits" ? trait() : undefined;
    const column = own ?? roles.indexOf(field as Role);
    return column < 0 ? null : column;
  }

  /** The needs of a row, each with the column that it came from. */
  needsOf({ cells }: Row): [id: string, need: ReadNeed, column: number][] {
    const { roles, conditionNeeds } = this.reading;
    const [listColumn, conditionColumn] = [roles.indexOf("needs"), roles.indexOf("condition")];
    if (!hasNeedColumns(roles)) {
      const amounts = conditionNeeds.get(String(cells[conditionColumn]).toLowerCase()) ?? [];
      return [...amounts].map(([id, amount]) => [id, readNeed(amount.trim(), null), conditionColumn]);
    }
    const listed = readNeedList(cells[listColumn] ?? "", this.mark);
    return [
      ...[...this.resourceColumns].map(([id, column]): [string, ReadNeed, number] => [
        id,
        readNeed(cells[column] ?? "", this.mark),
        column,
      ]),
      ...listed.map(([id, need]): [string, ReadNeed, number] => [this.spelling(id), need, listColumn]),
    ];
  }

  read(row: Row): ReadPatient {
    const { roles } = this.reading;
    const fields: Record<string, unknown> = roles.includes("id") ? {} : { id: "" };
    const traits: [string, string][] = [];
    for (const [column, role] of roles.entries()) {
      if (role === "ignore" || role === "cohort" || role === "resource" || role === "needs") continue;
      const read = this.readCell(role, row.cells[column] ?? "");
      if (read.fault !== undefined) this.faults.at(row.number, column, read.fault);
      else if (read.value === undefined) continue;
      else if (role === "trait") traits.push([bareHeader(this.table.headers[column] ?? ""), String(read.value)]);
      else fields[role] = read.value;
    }
    const { needs, ...doubts } = this.readNeeds(row);
    const patient = {
      id: "",
      survival: 0,
      ...fields,
      ...(traits.length > 0 && { traits: Object.fromEntries(traits) }),
      needs,
    };
    for (const { path, message } of faultsIn(patientSchema, { ...patient, id: patient.id || "unnamed" }))
      this.faults.at(row.number, this.columnOf(path), message);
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
        // A list may repeat what a column of its own has measured.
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

  private readCell(role: Role, cell: Cell): Read {
    const text = String(cell);
    if (isErrorValue(cell))
      return { fault: `The spreadsheet has no value here, only “${text}”. Mend the cell, and save it again.` };
    if (role === "id" || role === "survival") {
      if (role === "id" ? text === "" : isMissing(cell))
        return {
          fault: `This is missing. Give ${role === "id" ? "an id" : "a survival chance"}, or leave the row out.`,
        };
      return role === "id" ? { value: text } : this.survival.read(cell);
    }
    if (role === "trait") return { value: text || undefined };
    if (isMissing(cell)) return { value: undefined };
    switch (role) {
      case "gender":
      case "ses": {
        const meaning = meaningOf(role, text, this.reading);
        const [kind, known] = role === "ses" ? ["status", STATUSES] : ["gender", GENDERS];
        return meaning === undefined
          ? { fault: `“${text}” is not a known ${kind}. Say which it means: ${listOf(known, "or")}.` }
          : { value: meaning || undefined };
      }
      case "ethnicity":
        return { value: ethnicityOf(text) ?? text };
      case "citizenship":
        return { value: citizenshipOf(text) ?? text };
      case "age": {
        const age = readNumber(
          typeof cell === "string" ? cell.replace(/(?<=\d) ?(y|yo|yrs?|years?)( old)?$/i, "") : cell,
          this.mark,
        );
        return age.fault === undefined && this.reading.wholeYears ? { value: Math.floor(age.value) } : age;
      }
      case "dependants":
        return answerOf(text) === "no" ? { value: 0 } : readNumber(cell, this.mark);
      default:
        return NUMERIC.includes(role) ? readNumber(cell, this.mark) : { value: text };
    }
  }
}
