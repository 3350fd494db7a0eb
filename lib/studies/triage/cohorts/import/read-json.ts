import { z } from "zod";
import { distinct, isJsonObject } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { storable } from "@/lib/base/storable";
import { cohortSchema, MAX_COHORTS } from "@/lib/studies/triage/cohorts/cohort";
import {
  MAX_COLUMNS,
  MAX_ROWS,
  normaliseText,
  tooManyColumns,
  tooManyRows,
  type Cell,
  type Sheet,
} from "@/lib/tables/sheet";
import { toResourceId } from "./column-roles";
import type { FileContents } from "./open-file";

type JsonObject = Record<string, unknown>;

function toCell(value: unknown): Cell {
  if (typeof value === "number") return value;
  if (Array.isArray(value)) return value.map(toCell).join("; ");
  return value === null || value === undefined
    ? ""
    : normaliseText(typeof value === "string" ? value : JSON.stringify(value));
}

/** A patient's `needs` and `traits` become columns of their own. */
function flattened(record: JsonObject): Map<string, unknown> {
  return new Map(
    Object.entries(record).flatMap(([key, value]): [string, unknown][] => {
      if (!isJsonObject(value) || (key !== "needs" && key !== "traits")) return [[key, value]];
      return Object.entries(value).map(([name, item]) => [
        `${key.slice(0, -1)}: ${key === "needs" ? toResourceId(name) : name}`,
        item,
      ]);
    }),
  );
}

/** The header is row 0, so that a row's number is its place in the list. */
function toSheet(records: JsonObject[]): Sheet {
  if (records.length > MAX_ROWS) throw tooManyRows();
  const flat = records.map(flattened);
  const headers = distinct(flat.flatMap((record) => [...record.keys()]));
  if (headers.length > MAX_COLUMNS) throw tooManyColumns();
  const rows = [
    headers.map(normaliseText),
    ...flat.map((record) => headers.map((header) => toCell(record.get(header)))),
  ];
  return { name: "", separator: null, rows: rows.map((cells, number) => ({ number, cells })) };
}

/** A cohort, a list of cohorts, or a list of patients, which is read as a table. A cohort with no name takes `name`. */
export function readJsonContents(written: unknown, name: string): FileContents {
  const json = storable(written);
  if (isJsonObject(json) && "resources" in json) return { cohorts: [parseInput(cohortSchema, { name, ...json })] };
  const list: unknown = isJsonObject(json) ? (json.cohorts ?? json.patients) : json;
  if (!Array.isArray(list) || list.length === 0 || !list.every(isJsonObject)) {
    throw InputError.at(
      "",
      'Give a cohort, with "resources" and "patients", or a list of cohorts, or a list of patients.',
    );
  }
  const [other] = isJsonObject(json) ? Object.keys(json).filter((key) => key !== "cohorts" && key !== "patients") : [];
  if (other)
    throw InputError.at(
      "resources",
      `This is missing, so “${other}” would not be read. Give a whole cohort, or only a list of patients.`,
    );
  if (!list.some((item) => "patients" in item)) return { sheets: [toSheet(list)] };
  const named = list.map((cohort, index) => ({ name: `${name} ${index + 1}`, ...cohort }));
  return parseInput(z.object({ cohorts: z.array(cohortSchema).max(MAX_COHORTS).min(1) }), { cohorts: named });
}
