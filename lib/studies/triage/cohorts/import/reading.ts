import type { Supply } from "@/lib/studies/triage/cohorts/supply";
import type { DecimalMark } from "@/lib/tables/numbers";
import type { Table } from "@/lib/tables/table";
import { areRivals, guessRoles, type Role } from "./column-roles";
import { findKeptColumns, readSetting, suppliedHeaders } from "./setting-rows";

/** A pseudo-column in `leaveOutLacking` for the needs, which may come from several columns or from none. */
export const NEEDS = -1;

/** How a table is to be understood: first guessed, and then changed by the user. Numbers are kept as typed. */
export interface Reading {
  /** The cohort's name, unless a column gives it. */
  name: string;
  roles: Role[];
  /** Null means detect from the values. */
  decimalMark: DecimalMark | null;
  survivalUnit: "fraction" | "percent" | null;
  wholeYears: boolean;
  /** What a value means, by column and then by the value in lower case. "" is not stated. */
  recodes: Map<number, Map<string, string>>;
  /** These columns are taken as written: ids are not replaced, and no value is asked about or taken for a code. */
  kept: number[];
  /** Null for the table's own supplies, or the standard ones where it gives none. */
  supply: Supply | null;
  /** Both maps override the table. `supplies` is keyed by resource id in lower case, and `divisible` by exact id. */
  supplies: Map<string, string>;
  divisible: Map<string, boolean>;
  /** Null for the table's own choice, and "" for none. */
  equalityResource: string | null;
  presenceOnly: boolean;
  /** For a table with no needs: amounts by condition in lower case, and then by resource id. */
  conditionNeeds: Map<string, Map<string, string>>;
  /** A row that lacks a value in one of these columns is left out. */
  leaveOutLacking: number[];
  draw: { cohorts: string; size: string; seed: string; skipsStored?: boolean } | null;
}

export function hasNeedColumns(roles: Role[]): boolean {
  return roles.includes("resource") || roles.includes("needs");
}

/** Takes the role from any other column that has it, and discards the value choices of columns whose role changed. */
export function assignRole(reading: Reading, column: number, role: Role): Reading {
  const roles = reading.roles.map((other) => (areRivals(role, other) ? "ignore" : other)).with(column, role);
  const isUnchanged = (one: number): boolean => roles[one] === reading.roles[one];
  return {
    ...reading,
    roles,
    recodes: new Map([...reading.recodes].filter(([one]) => isUnchanged(one))),
    kept: reading.kept.filter(isUnchanged),
    leaveOutLacking: reading.leaveOutLacking.filter(isUnchanged),
  };
}

export function recodeValue({ recodes }: Reading, column: number, value: string, meaning: string): Reading["recodes"] {
  return new Map(recodes).set(column, new Map(recodes.get(column)).set(value.toLowerCase(), meaning));
}

/** `resources` names further columns that are resources. */
export function guessReading(table: Table, name: string, resources: string[] = []): Reading {
  const plainRoles = guessRoles(table, resources);
  const patients = { ...table, rows: table.rows.filter((row) => !readSetting(row, plainRoles)) };
  const roles = guessRoles(patients, [...resources, ...suppliedHeaders(table, plainRoles)]);
  return {
    name,
    roles,
    decimalMark: null,
    survivalUnit: null,
    wholeYears: !hasNeedColumns(roles),
    recodes: new Map(),
    kept: findKeptColumns(table, roles),
    supply: null,
    supplies: new Map(),
    divisible: new Map(),
    equalityResource: null,
    presenceOnly: false,
    conditionNeeds: new Map(),
    leaveOutLacking: [],
    draw: null,
  };
}
