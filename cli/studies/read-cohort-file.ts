import fs from "node:fs";
import path from "node:path";
import { inFile, readBytes } from "@/cli/read-file";
import { getErrorMessage, InputError, type InputFault } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { formatList } from "@/lib/base/wording";
import { cohortSchema, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { areRivals, ROLE_WORDS, toResourceId, type Role } from "@/lib/studies/triage/cohorts/import/column-roles";
import { interpretTable } from "@/lib/studies/triage/cohorts/import/interpret-table";
import { isMissing } from "@/lib/studies/triage/cohorts/import/known-values";
import { chooseTable, openFile, stripExtension } from "@/lib/studies/triage/cohorts/import/open-file";
import { KEY_HEADER, type KeyRow } from "@/lib/studies/triage/cohorts/import/patient-ids";
import { assignRole, guessReading, recodeValue, type Reading } from "@/lib/studies/triage/cohorts/import/reading";
import { resourcesAt, SUPPLIES, type Supply } from "@/lib/studies/triage/cohorts/supply";
import { readNumber, type DecimalMark } from "@/lib/tables/numbers";
import type { Sheet } from "@/lib/tables/sheet";
import { columnCells, type Table } from "@/lib/tables/table";
import { csvFile } from "@/lib/tables/write-table";

export interface CohortFileOptions {
  supply?: string;
  map?: string;
  recode?: string;
  /** The file to write the key to. */
  key?: string;
  /** For a command that stores and sends nothing. */
  keepsIds?: boolean;
  sheet?: string;
  decimal?: DecimalMark;
  encoding?: string;
}

interface SupplyChoice {
  preset: Supply | null;
  /** Keyed by resource id in lower case. */
  amounts: Map<string, number>;
}

function splitItems(text: string = ""): [name: string, value: string | undefined][] {
  // A name or a value that holds a comma stands in double quotes.
  const items = (text.match(/(?:"[^"]*"|[^,])+/g) ?? [])
    .map((item) => item.replace(/"([^"]*)"/g, "$1"))
    .filter((item) => item.trim() !== "");
  return items.map((item) =>
    item.includes("=")
      ? [item.replace(/=[^=]*$/, "").trim(), item.replace(/^.*=/, "").trim()]
      : [item.trim(), undefined],
  );
}

function parseSupply(text: string | undefined): SupplyChoice {
  const choice: SupplyChoice = { preset: null, amounts: new Map() };
  for (const [name, amount] of splitItems(text)) {
    const preset = SUPPLIES.find((known) => known === name.toLowerCase());
    const read = readNumber(amount ?? "", ".");
    if (amount === undefined && preset) choice.preset = preset;
    else if (read.fault === undefined) choice.amounts.set(toResourceId(name).toLowerCase(), read.value);
    else
      throw InputError.at(
        "--supply",
        `“${name}” has no amount. Write standard, tight, or amounts such as icu=2,nursing=60.`,
      );
  }
  return choice;
}

function checkSupplied({ amounts }: SupplyChoice, ids: string[]): void {
  // One supply often serves several files, and a file may need only some of the paper's resources.
  const known = [...ids, ...resourcesAt("standard").map(({ id }) => id)];
  const unknown = [...amounts.keys()].find((name) => !known.some((id) => id.toLowerCase() === name));
  if (unknown)
    throw InputError.at("--supply", `This file has no resource “${unknown}”. It has ${formatList([...new Set(ids)])}.`);
}

function withSupply(cohort: Cohort, { preset, amounts }: SupplyChoice): Cohort {
  const usual = new Map((preset ? resourcesAt(preset) : []).map(({ id, supply }) => [id, supply]));
  const resources = cohort.resources.map((resource) => ({
    ...resource,
    supply: amounts.get(resource.id.toLowerCase()) ?? usual.get(resource.id) ?? resource.supply,
  }));
  return parseInput(cohortSchema, { ...cohort, resources });
}

function findColumn({ headers }: Table, header: string): number {
  return headers.findIndex((one) => one.toLowerCase() === header.trim().toLowerCase());
}

function applyMap(guess: Reading, table: Table, map: string | undefined): Reading {
  let reading = guess;
  const mapped = new Map<number, Role>();
  for (const [header, word = ""] of splitItems(map)) {
    const [column, role] = [findColumn(table, header), word as Role];
    if (column < 0) throw InputError.at("--map", `No column is called “${header}”.`);
    if (!Object.hasOwn(ROLE_WORDS, word))
      throw InputError.at("--map", `Map “${header}” to ${formatList(Object.keys(ROLE_WORDS), "or")}.`);
    if ([...mapped].some(([other, taken]) => other !== column && areRivals(role, taken)))
      throw InputError.at("--map", `Only one column can give the ${ROLE_WORDS[role].toLowerCase()}. Map one.`);
    mapped.set(column, role);
    reading = assignRole(reading, column, role);
    // Mapping a column explicitly confirms that it holds probabilities, even if its values look like outcomes.
    if (role === "survival" || role === "mortality") reading = { ...reading, kept: [...reading.kept, column] };
  }
  return reading;
}

/** Each item is `COLUMN:VALUE=MEANING`, or `VALUE=MEANING` for a value that only one column has. */
function applyRecodes(mapped: Reading, table: Table, recode: string | undefined): Reading {
  let reading = mapped;
  for (const [item, meaning] of splitItems(recode)) {
    if (meaning === undefined) throw InputError.at("--recode", `Say what “${item}” means, as in “${item}=missing”.`);
    const named = table.headers.findIndex((header) => item.toLowerCase().startsWith(`${header.toLowerCase()}:`));
    const value = named < 0 ? item : item.slice(`${table.headers[named]}:`.length).trim();
    const [column, another] = [...reading.roles.keys()].filter(
      (one) =>
        (named < 0 || one === named) &&
        reading.roles[one] !== "ignore" &&
        columnCells(table, one).some((cell) => String(cell).toLowerCase() === value.toLowerCase()),
    );
    if (column === undefined) throw InputError.at("--recode", `No column that is read has the value “${item}”.`);
    if (another !== undefined)
      throw InputError.at(
        "--recode",
        `Several columns have “${value}”. Name one, as in “${table.headers[column]}:${value}”.`,
      );
    const meant = meaning === "keep" ? value : isMissing(meaning) ? "" : meaning;
    reading = { ...reading, recodes: recodeValue(reading, column, value, meant) };
  }
  return reading;
}

const ADVICE: [fault: RegExp, advice: string][] = [
  [/^Supply of.*: This is missing/, "Use --supply, or a row “supply”."],
  [/looks like an outcome/, "To say so, name the column in the cohort command’s --map."],
  [
    /looks like a code|Say which it means/,
    "Use the cohort command’s --recode COLUMN:VALUE=MEANING, where the meaning may be “missing” or “keep”.",
  ],
];

/** Appends advice on the command-line option that fixes a fault, to the first fault of each kind. */
function addAdvice(faults: InputFault[]): InputFault[] {
  const advice = new Map(
    ADVICE.map(([pattern, advice]) => [
      faults.find(({ field, message }) => pattern.test(`${field}: ${message}`)),
      advice,
    ]),
  );
  return faults.map((fault) =>
    advice.has(fault) ? { ...fault, message: `${fault.message} ${advice.get(fault)}` } : fault,
  );
}

function writeKey(file: string, key: KeyRow[]): void {
  if (key.length === 0) return console.error(`No id was replaced, so ${file} was not written.`);
  try {
    fs.writeFileSync(file, csvFile([KEY_HEADER, ...key]), { flag: "wx", mode: 0o600 });
  } catch (error) {
    throw InputError.at(
      "--key",
      fs.existsSync(file) ? `${file} already exists. Name a new file.` : getErrorMessage(error),
    );
  }
}

function readTable(sheets: Sheet[], file: string, supply: SupplyChoice, options: CohortFileOptions): Cohort[] {
  const { table, sheet, rivals } = chooseTable(sheets, options);
  if (rivals.length > 0 && options.sheet === undefined)
    throw InputError.at(
      "",
      `The sheets ${formatList([sheet, ...rivals].map((name) => `“${name}”`))} each hold patients. Choose one with --sheet.`,
    );
  const guess = {
    ...guessReading(table, stripExtension(path.basename(file)), [...supply.amounts.keys()]),
    supply: supply.preset,
    decimalMark: options.decimal ?? null,
  };
  const reading = applyRecodes(applyMap(guess, table, options.map), table, options.recode);
  if (options.keepsIds) reading.kept.push(reading.roles.indexOf("id"));
  for (const [id, amount] of supply.amounts) reading.supplies.set(id, amount.toExponential());
  const { cohorts, faults, notes, key } = interpretTable(table, reading, path.basename(file));
  if (faults.length > 0) throw new InputError(addAdvice(faults));
  if (options.key !== undefined) writeKey(options.key, key);
  for (const note of notes) console.error(`${file}: ${note}`);
  return cohorts.map(({ cohort }) => cohort);
}

/** Reads the cohorts of a table or a JSON file, and prints any assumptions to standard error. */
export function readCohortFile(file: string, options: CohortFileOptions = {}): Promise<Cohort[]> {
  const supply = parseSupply(options.supply);
  return inFile(file, async () => {
    const { cohorts: whole, sheets } = await openFile(
      readBytes(file),
      stripExtension(path.basename(file)),
      options.encoding,
    );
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
