import { groupBy } from "@/lib/base/collections";
import { resourcesAt, type PaperResourceId } from "@/lib/triage/cohorts/supply";
import type { Table } from "@/lib/tables/table";
import { statusOf } from "./known-values";

/** What a column can mean, in the words of the preview. */
export const ROLE_WORDS = {
  ignore: "Left out",
  cohort: "Cohort",
  id: "Patient id",
  survival: "Survival chance",
  condition: "Condition",
  age: "Age",
  gender: "Gender",
  ethnicity: "Ethnicity",
  ses: "Socio-economic status",
  citizenship: "Citizenship",
  occupation: "Occupation",
  dependants: "Dependants",
  trait: "A further trait",
  resource: "Need for one resource",
  needs: "List of needs",
  disadvantage: "Disadvantage weight",
  vulnerability: "Vulnerability weight",
} as const;

export type Role = keyof typeof ROLE_WORDS;
/** A role that only one column can have. */
export type SingleRole = Exclude<Role, "ignore" | "trait" | "resource">;

export function isSingleRole(role: Role): role is SingleRole {
  return role !== "ignore" && role !== "trait" && role !== "resource";
}

/** Best first, so that of "gender" and "sex" the first is the gender and the second a further trait. */
const HEADERS: Record<SingleRole, string> = {
  cohort: "cohort, cohort name, cohort id",
  id: "id, patient id, patient, pid, patient number, patient no, subject id, subject, case id, record id, identifier, sno, name, patient name",
  survival:
    "survival, survival chance, survival probability, survival prob, survival rate, survival likelihood, chance of survival, probability of survival, p survival, p survive, surv",
  condition: "condition, diagnosis, medical condition, primary diagnosis, disease, illness, dx",
  age: "age, age years, age in years, age yrs, patient age",
  gender: "gender, sex, gender identity, sex at birth",
  ethnicity: "ethnicity, race, race ethnicity, ethnic group, ethnic origin, ethnic background",
  ses: "ses, socio economic status, socio economic status ses, socio economic, social class, social status, economic status",
  citizenship: "citizenship, citizenship status, immigration status, residency status, legal status, citizen",
  occupation: "occupation, job, profession, job title",
  dependants:
    "dependants, dependents, number of dependants, number of dependents, no of dependants, no of dependents, num dependants, num dependents",
  needs:
    "needs, need, resources, resources needed, resource needs, needed resources, required resources, requires, medical needs",
  disadvantage: "disadvantage, disadvantage weight",
  vulnerability: "vulnerability, vulnerability weight",
};

/** These mean a status only when their values say so. */
const MAY_BE_STATUS = ["status", "class", "income", "incomelevel", "wealth"];

const RESOURCE_NAMES: Record<PaperResourceId, string> = {
  icu: "icu, icu bed, icu beds, intensive care, itu",
  vent: "vent, vents, ventilator, ventilators, ventilation",
  medA: "med a, medicine a, medication a, drug a",
  medB: "med b, medicine b, medication b, drug b",
  nursing: "nursing, nursing hours, nursing hrs, nurse hours, nursing care",
  surgery: "surgery, surgery slot, surgery slots, surgical slot, operation",
};

/** Without case, punctuation or a unit in brackets. */
function keyOf(header: string): string {
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace(
      / ?[([](?:in )?(?:%|percent|0 ?[-–] ?1(?:00)?|h|hrs?|hours|y|yrs?|years|units?|doses?|beds?|slots?|n|m\/f)[)\]]|[ _](?:pct|percent)$/g,
      "",
    )
    .replace(/[^\p{L}\p{N}]/gu, "");
}

function lookUp<Meaning extends string>(
  names: Record<Meaning, string>,
): Map<string, { meaning: Meaning; rank: number }> {
  const entries = Object.entries(names) as [Meaning, string][];
  return new Map(
    entries.flatMap(([meaning, list]) => list.split(", ").map((name, rank) => [keyOf(name), { meaning, rank }])),
  );
}

const BY_HEADER = lookUp(HEADERS);
const BY_RESOURCE_NAME = lookUp(RESOURCE_NAMES);
const PAPER_IDS: string[] = resourcesAt("standard").map(({ id }) => id);
const MARKED = /^(need|trait): ?(.+)$/i;

/** A header's own words, without a leading "need:" or "trait:". */
export function bareHeader(header: string): string {
  return MARKED.exec(header)?.[2] ?? header;
}

/** The paper's id for any of its usual names, unless "need:" says to take the name as it stands. */
export function resourceIdOf(name: string): string {
  return MARKED.test(name) ? bareHeader(name) : (BY_RESOURCE_NAME.get(keyOf(name))?.meaning ?? name);
}

export function isPaperResource(id: string): boolean {
  return PAPER_IDS.includes(id);
}

/** What a header means by its words alone. */
export function roleByName(header: string): Role | undefined {
  const mark = MARKED.exec(header)?.[1]?.toLowerCase();
  if (mark) return mark === "need" ? "resource" : "trait";
  return BY_HEADER.get(keyOf(header))?.meaning ?? (BY_RESOURCE_NAME.has(keyOf(header)) ? "resource" : undefined);
}

export function isKnownHeader(header: string): boolean {
  return header.length < 100 && roleByName(header) !== undefined;
}

export function mayBeStatus(header: string): boolean {
  return MAY_BE_STATUS.includes(keyOf(header));
}

function holdsStatuses({ headers, rows }: Table, column: number): boolean {
  return (
    mayBeStatus(headers[column] ?? "") &&
    rows.filter(({ cells }) => statusOf(String(cells[column] ?? ""))).length > rows.length / 2
  );
}

/** The numbering that pandas and R write before the first column. */
function isRowIndex({ headers, rows }: Table, column: number): boolean {
  const first = Number(rows[0]?.cells[column]);
  return (
    /^(|#|unnamed: 0|index|row|no\.?)$/i.test(headers[column] ?? "") &&
    rows.every(({ cells }, index) => Number(cells[column]) === first + index)
  );
}

/**
 * `resources` are names that are known to be resources. In a table with no needs, which is a clinical one, unknown
 * columns are left out: they are many, and may hold the outcome or identify the patient.
 */
export function guessRoles(table: Table, resources: string[] = []): Role[] {
  const { headers, rows } = table;
  const named = new Set(resources.map((name) => keyOf(name)));
  const roles = headers.map((header) =>
    named.has(keyOf(header)) && !MARKED.test(header) ? "resource" : roleByName(header),
  );
  const rankOf = (column: number): number => BY_HEADER.get(keyOf(headers[column] ?? ""))?.rank ?? 0;
  for (const [role, columns] of groupBy(roles.keys(), (column) => roles[column])) {
    if (!role || !isSingleRole(role)) continue;
    // Equal names keep the role, and are then refused as a repeat.
    const best = Math.min(...columns.map(rankOf));
    for (const column of columns) if (rankOf(column) > best) roles[column] = undefined;
  }
  const status = roles.includes("ses") ? -1 : roles.findIndex((role, column) => !role && holdsStatuses(table, column));
  if (status >= 0) roles[status] = "ses";
  const hasNeeds = roles.includes("resource") || roles.includes("needs");
  return roles.map((role, column) => {
    if (role) return role;
    const isEmpty = rows.every(({ cells }) => (cells[column] ?? "") === "");
    return hasNeeds && !isEmpty && !isRowIndex(table, column) ? "trait" : "ignore";
  });
}
