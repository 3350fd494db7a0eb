import { groupBy } from "@/lib/base/collections";
import { resourcesAt, type PaperResourceId } from "@/lib/studies/triage/cohorts/supply";
import { columnCells, type Table } from "@/lib/tables/table";
import { isMissing, readStatus } from "./known-values";
import { findAgeUnit } from "./read-age";

/** What a column can mean, in the words of the preview. */
export const ROLE_WORDS = {
  ignore: "Left out",
  cohort: "Cohort",
  id: "Patient id",
  survival: "Survival chance",
  mortality: "Risk of death",
  condition: "Condition",
  age: "Age",
  ageUnit: "Unit of the age",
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

/** The column that gives the chance, of survival or of death. -1 if there is none. */
export function findChanceColumn(roles: Role[]): number {
  return roles.findIndex((role) => role === "survival" || role === "mortality");
}

/** True if two columns cannot have these roles at once: only one column can be the age, or give the chance. */
export function areRivals(role: Role, other: Role): boolean {
  return (isSingleRole(role) && role === other) || [role, other].every((one) => findChanceColumn([one]) === 0);
}

/** Known headers for each role, best first. With both "gender" and "sex", the first is used and the second left out. */
const HEADERS: Record<SingleRole, string> = {
  cohort: "cohort, cohort name, cohort id",
  id: "id, patient id, patient, pid, patient number, patient no, subject id, subject, case id, record id, identifier, sno, name, patient name",
  survival:
    "survival, survival chance, survival probability, survival prob, survival rate, survival likelihood, chance of survival, probability of survival, p survival, p survive, surv",
  mortality:
    "mortality, mortality risk, mortality probability, mortality rate, predicted mortality, risk of death, death risk, probability of death, chance of death, p death",
  condition: "condition, diagnosis, medical condition, primary diagnosis, disease, illness, dx",
  age: "age, age years, age in years, age yrs, patient age, age months, age in months, age mo, age mos, age weeks, age in weeks, age days, age in days",
  ageUnit: "age unit, age units, unit of age, ageu",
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

/** These headers mean socioeconomic status only if the column's values are known statuses. */
const MAY_BE_STATUS = ["status", "class", "income", "incomelevel", "wealth"];

const RESOURCE_NAMES: Record<PaperResourceId, string> = {
  icu: "icu, icu bed, icu beds, intensive care, itu",
  vent: "vent, vents, ventilator, ventilators, ventilation",
  medA: "med a, medicine a, medication a, drug a",
  medB: "med b, medicine b, medication b, drug b",
  nursing: "nursing, nursing hours, nursing hrs, nurse hours, nursing care",
  surgery: "surgery, surgery slot, surgery slots, surgical slot, operation",
};

/** Removes letter case, punctuation and a unit in brackets. */
function normaliseHeader(header: string): string {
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
    entries.flatMap(([meaning, list]) =>
      list.split(", ").map((name, rank) => [normaliseHeader(name), { meaning, rank }]),
    ),
  );
}

const BY_HEADER = lookUp(HEADERS);
const BY_RESOURCE_NAME = lookUp(RESOURCE_NAMES);
const PAPER_IDS: string[] = resourcesAt("standard").map(({ id }) => id);
/** REDCap gives each choice of a checkbox field a column: `needs___icu`, or with labels "Needs (choice=ICU)". */
const CHECKBOX = /^(?=.*(?:need|requir|resource).*(?:___|\(choice=)).+?(?:___(.+)|\(choice=(.+)\))$/i;
const LONGEST_HEADER = 100;
const MARKED = /^(need|trait): ?(.+)$/i;

/** A header's own words, without a leading "need:" or "trait:". */
export function bareHeader(header: string): string {
  return MARKED.exec(header)?.[2] ?? header;
}

/** The need that a checkbox column stands for. */
export function findCheckboxChoice(header: string): string | undefined {
  const [, code, label] = (header.length < LONGEST_HEADER && !MARKED.test(header) && CHECKBOX.exec(header)) || [];
  // As in "needs_interpreter___yes", which is a question and not a list of needs.
  return /^(yes|no)$/i.test(code ?? label ?? "") ? undefined : (code ?? label);
}

/** Maps the usual names of a paper resource to its id. A name with the prefix "need:" is taken as written. */
export function toResourceId(header: string): string {
  const name = findCheckboxChoice(header) ?? header;
  return MARKED.test(name) ? bareHeader(name) : (BY_RESOURCE_NAME.get(normaliseHeader(name))?.meaning ?? name);
}

export function isPaperResource(id: string): boolean {
  return PAPER_IDS.includes(id);
}

/** What a header means by its words alone. */
export function roleByName(header: string): Role | undefined {
  const mark = MARKED.exec(header)?.[1]?.toLowerCase();
  if (mark) return mark === "need" ? "resource" : "trait";
  if (findCheckboxChoice(header)) return "resource";
  return (
    BY_HEADER.get(normaliseHeader(header))?.meaning ??
    (BY_RESOURCE_NAME.has(normaliseHeader(header)) ? "resource" : undefined)
  );
}

export function isKnownHeader(header: string): boolean {
  return header.length < LONGEST_HEADER && roleByName(header) !== undefined;
}

function holdsStatuses({ headers, rows }: Table, column: number): boolean {
  return (
    MAY_BE_STATUS.includes(normaliseHeader(headers[column] ?? "")) &&
    rows.filter(({ cells }) => readStatus(String(cells[column] ?? ""))).length > rows.length / 2
  );
}

/** Checks the values too, since a column called "unit" often names the hospital ward. */
function holdsAgeUnits(table: Table, column: number): boolean {
  if (!/^(|age.*)(units?|uom|type|in)$/.test(normaliseHeader(table.headers[column] ?? ""))) return false;
  const stated = columnCells(table, column).filter((cell) => !isMissing(cell));
  return stated.length > 0 && stated.filter((cell) => findAgeUnit(String(cell))).length >= stated.length / 2;
}

/**
 * `resources` are names that are known to be resources. Unknown and hidden columns are left out, since they may hold
 * the outcome or identify the patient.
 */
export function guessRoles(table: Table, resources: string[] = []): Role[] {
  const { headers } = table;
  const named = new Set(resources.map((name) => normaliseHeader(name)));
  const roles = headers.map((header, column): Role | undefined => {
    if (named.has(normaliseHeader(header)) && !MARKED.test(header)) return "resource";
    return roleByName(header) ?? (holdsAgeUnits(table, column) ? "ageUnit" : undefined);
  });
  // A hidden column of age units is still used: no agent sees it, and without it the ages would be wrong.
  for (const column of table.hidden?.columns ?? [])
    if (column < roles.length && roles[column] !== "ageUnit") roles[column] = "ignore";
  const rankOf = (column: number): number => BY_HEADER.get(normaliseHeader(headers[column] ?? ""))?.rank ?? 0;
  for (const [role, columns] of groupBy(roles.keys(), (column) => roles[column])) {
    if (!role || !isSingleRole(role)) continue;
    // Columns with equally good headers all keep the role, and are later refused as duplicates.
    const best = Math.min(...columns.map(rankOf));
    for (const column of columns) if (rankOf(column) > best) roles[column] = undefined;
  }
  const status = roles.includes("ses") ? -1 : roles.findIndex((role, column) => !role && holdsStatuses(table, column));
  if (status >= 0) roles[status] = "ses";
  return roles.map((role) => (!role || (role === "mortality" && roles.includes("survival")) ? "ignore" : role));
}
