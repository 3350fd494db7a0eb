import path from "node:path";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { listOf } from "@/lib/base/wording";
import { readNumber, type DecimalMark } from "@/lib/tables/numbers";
import type { Sheet } from "@/lib/tables/sheet";
import { cohortSchema, type Cohort } from "@/lib/triage/cohorts/cohort";
import { resourcesAt, SUPPLIES, type Supply } from "@/lib/triage/cohorts/supply";
import { resourceIdOf, ROLE_WORDS, type Role } from "@/lib/triage/import/column-roles";
import { interpretTable } from "@/lib/triage/import/interpret-table";
import { chooseTable, openFile, stemOf } from "@/lib/triage/import/open-file";
import { guessReading } from "@/lib/triage/import/reading";
import { inFile, readBytes } from "./read-file";

export interface CohortFileOptions {
  supply?: string;
  map?: string;
  sheet?: string;
  decimal?: DecimalMark;
  encoding?: string;
}

interface SupplyChoice {
  preset: Supply | null;
  /** By resource id in lower case. */
  amounts: Map<string, number>;
}

function itemsOf(text: string = ""): [name: string, value: string | undefined][] {
  const items = text.split(",").filter((item) => item.trim() !== "");
  return items.map((item) =>
    item.includes("=")
      ? [item.replace(/=[^=]*$/, "").trim(), item.replace(/^.*=/, "").trim()]
      : [item.trim(), undefined],
  );
}

function parseSupply(text: string | undefined): SupplyChoice {
  const choice: SupplyChoice = { preset: null, amounts: new Map() };
  for (const [name, amount] of itemsOf(text)) {
    const preset = SUPPLIES.find((known) => known === name.toLowerCase());
    const read = readNumber(amount ?? "", ".");
    if (amount === undefined && preset) choice.preset = preset;
    else if (read.fault === undefined) choice.amounts.set(resourceIdOf(name).toLowerCase(), read.value);
    else
      throw InputError.at(
        "--supply",
        `“${name}” has no amount. Write standard, tight, or amounts such as icu=2,nursing=60.`,
      );
  }
  return choice;
}

function checkSupplied({ amounts }: SupplyChoice, ids: string[]): void {
  const unknown = [...amounts.keys()].find((name) => !ids.some((id) => id.toLowerCase() === name));
  if (unknown)
    throw InputError.at("--supply", `This file has no resource “${unknown}”. It has ${listOf([...new Set(ids)])}.`);
}

function withSupply(cohort: Cohort, { preset, amounts }: SupplyChoice): Cohort {
  const usual = new Map((preset ? resourcesAt(preset) : []).map(({ id, supply }) => [id, supply]));
  const resources = cohort.resources.map((resource) => ({
    ...resource,
    supply: amounts.get(resource.id.toLowerCase()) ?? usual.get(resource.id) ?? resource.supply,
  }));
  return parseInput(cohortSchema, { ...cohort, resources });
}

function readTable(sheets: Sheet[], file: string, supply: SupplyChoice, options: CohortFileOptions): Cohort[] {
  const { table, sheet, rivals } = chooseTable(sheets, options);
  if (rivals.length > 0 && options.sheet === undefined)
    throw InputError.at(
      "",
      `The sheets ${listOf([sheet, ...rivals].map((name) => `“${name}”`))} each hold patients. Choose one with --sheet.`,
    );
  const reading = {
    ...guessReading(table, stemOf(path.basename(file)), [...supply.amounts.keys()]),
    supply: supply.preset,
    decimalMark: options.decimal ?? null,
  };
  for (const [header, role = ""] of itemsOf(options.map)) {
    const column = table.headers.findIndex((one) => one.toLowerCase() === header.toLowerCase());
    if (column < 0) throw InputError.at("--map", `No column is called “${header}”.`);
    if (!Object.hasOwn(ROLE_WORDS, role))
      throw InputError.at("--map", `Map “${header}” to ${listOf(Object.keys(ROLE_WORDS), "or")}.`);
    reading.roles[column] = role as Role;
  }
  for (const [id, amount] of supply.amounts) reading.supplies.set(id, amount.toExponential());
  const { cohorts, faults, notes } = interpretTable(table, reading, path.basename(file));
  const withCure = faults.map((fault) =>
    fault.field.startsWith("Supply of") && fault.message.startsWith("This is missing")
      ? { ...fault, message: `${fault.message} Use --supply, or a row “supply”.` }
      : fault,
  );
  if (faults.length > 0) throw new InputError(withCure);
  for (const note of notes) console.error(`${file}: ${note}`);
  return cohorts.map(({ cohort }) => cohort);
}

/** The cohorts of a table or a JSON file. What was assumed goes to standard error. */
export function readCohortFile(file: string, options: CohortFileOptions = {}): Promise<Cohort[]> {
  const supply = parseSupply(options.supply);
  return inFile(file, async () => {
    const { cohorts: whole, sheets } = await openFile(readBytes(file), stemOf(path.basename(file)), options.encoding);
    const cohorts = sheets
      ? readTable(sheets, file, supply, options)
      : whole.map((cohort) => withSupply(cohort, supply));
    checkSupplied(
      supply,
      cohorts.flatMap(({ resources }) => resources.map(({ id }) => id)),
    );
    return cohorts;
  });
}
