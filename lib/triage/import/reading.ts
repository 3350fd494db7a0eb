import type { DecimalMark } from "@/lib/tables/numbers";
import type { Table } from "@/lib/tables/table";
import type { Supply } from "@/lib/triage/cohorts/supply";
import { guessRoles, type Role } from "./column-roles";
import { settingOf, suppliedHeaders } from "./setting-rows";

export const RECODED_ROLES = ["gender", "ses"] as const;
export type RecodedRole = (typeof RECODED_ROLES)[number];

/** Stands among the columns of `leaveOutLacking` for the needs, which may come from several columns or from none. */
export const NEEDS = -1;

/** How a table is to be understood: first guessed, and then changed by the user. Numbers are kept as typed. */
export interface Reading {
  /** Of the cohort, unless a column names it. */
  name: string;
  roles: Role[];
  /** Null to tell from the values. */
  decimalMark: DecimalMark | null;
  survivalUnit: "fraction" | "percent" | null;
  wholeYears: boolean;
  /** What a value means, by the value in lower case. "" is not stated. */
  recodes: Record<RecodedRole, Map<string, string>>;
  /** Null for the table's own supplies, or the standard ones where it gives none. */
  supply: Supply | null;
  /** These override the table: the first by resource id in lower case, the second by id. */
  supplies: Map<string, string>;
  divisible: Map<string, boolean>;
  /** Null for the table's own choice, and "" for none. */
  equalityResource: string | null;
  presenceOnly: boolean;
  /** For a table with no needs: amounts by condition in lower case, and then by resource id. */
  conditionNeeds: Map<string, Map<string, string>>;
  /** A row that lacks a value in one of these columns is left out. */
  leaveOutLacking: number[];
  draw: { cohorts: string; size: string; seed: string } | null;
}

export function hasNeedColumns(roles: Role[]): boolean {
  return roles.includes("resource") || roles.includes("needs");
}

/** `resources` names further columns that are resources. */
export function guessReading(table: Table, name: string, resources: string[] = []): Reading {
  const plainRoles = guessRoles(table, resources);
  const patients = { ...table, rows: table.rows.filter((row) => !settingOf(row, plainRoles)) };
  const roles = guessRoles(patients, [...resources, ...suppliedHeaders(table, plainRoles)]);
  return {
    name,
    roles,
    decimalMark: null,
    survivalUnit: null,
    wholeYears: !hasNeedColumns(roles),
    recodes: { gender: new Map(), ses: new Map() },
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
