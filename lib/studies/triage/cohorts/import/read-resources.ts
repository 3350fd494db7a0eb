import { distinct, sortedBy } from "@/lib/base/collections";
import { MAX_RESOURCES, type Cohort, type Resource } from "@/lib/studies/triage/cohorts/cohort";
import { resourcesAt } from "@/lib/studies/triage/cohorts/supply";
import { readNumber } from "@/lib/tables/numbers";
import type { Row } from "@/lib/tables/sheet";
import { readAnswer } from "./known-values";
import { readNeedList } from "./read-needs";
import type { PatientReader, ReadPatient } from "./read-patient";
import type { Reading } from "./reading";
import type { Setting } from "./setting-rows";
import type { TableFaults } from "./table-faults";

/** The supply is null while nobody has given one. */
export type FoundResource = Omit<Resource, "supply"> & { supply: number | null };
export type Stock = Pick<Cohort, "equalityResource" | "presenceOnly"> & { resources: FoundResource[] };

interface Sources {
  patients: ReadPatient[];
  settings: Map<Setting, Row>;
  reader: PatientReader;
  reading: Reading;
  faults: TableFaults;
}

export const USUAL_EQUALITY_RESOURCE = "nursing";

/** The paper's resources come first and in its order, so that moving a column gives the same cohort. */
export function inUsualOrder(ids: string[]): string[] {
  const paper = resourcesAt("standard").map(({ id }) => id);
  return sortedBy(ids.toSorted(), (id) => (paper.includes(id) ? paper.indexOf(id) : paper.length));
}

/** One cohort's resources. The user's choices override the table's settings rows, which override the paper's values. */
export function readResources({ patients, settings, reader, reading, faults }: Sources): Stock {
  const listColumn = reading.roles.indexOf("needs");
  const supplyRow = settings.get("supply");
  const listed = new Map<string, number>();
  for (const [id, amount] of readNeedList(supplyRow?.cells[listColumn] ?? "", reader.mark)) {
    if (amount.fault === undefined && amount.value !== "yes") listed.set(reader.spelling(id), amount.value);
    else faults.at(supplyRow?.number ?? 0, listColumn, "Give each supply with its amount, as in “ICU 2, Nursing 60”.");
  }
  for (const [setting, { number, cells }] of settings) {
    if (!["supply", "total", "keep"].includes(setting) && (cells[listColumn] ?? "") !== "")
      faults.at(number, listColumn, `A row of ${setting} needs a column for each resource.`);
  }
  const cellOf = (setting: Setting, id: string): string | number =>
    (setting === "supply" ? listed.get(id) : undefined) ??
    settings.get(setting)?.cells[reader.resourceColumns.get(id) ?? -1] ??
    "";
  const refuse = (setting: Setting, id: string, message: string): void =>
    faults.at(settings.get(setting)?.number ?? 0, reader.resourceColumns.get(id) ?? null, message);
  const needed = new Set(patients.flatMap(({ patient }) => Object.keys(patient.needs)));
  const named = distinct([...reader.resourceColumns.keys(), ...needed, ...listed.keys()]);
  // In a table of several cohorts, a resource column may belong only to another cohort.
  const ids = settings.has("supply")
    ? named.filter((id) => needed.has(id) || cellOf("supply", id) !== "")
    : inUsualOrder(named);
  // Return early: the caller reports too many resources, and each would cost a pass over the patients.
  if (ids.length > MAX_RESOURCES) return { resources: ids.map((id) => ({ id, name: id, supply: 0, divisible: true })) };
  const paper = new Map(resourcesAt(reading.supply ?? "standard").map((resource) => [resource.id, resource]));

  function readSupply(id: string): number | null {
    const typed = reading.supplies.get(id.toLowerCase())?.trim();
    if (typed === undefined && paper.has(id) && (reading.supply || cellOf("supply", id) === ""))
      return paper.get(id)?.supply ?? null;
    const cell = typed ?? cellOf("supply", id);
    const read =
      cell === ""
        ? { fault: "This is missing. Say how much there is to share." }
        : readNumber(cell, typed ? null : reader.mark);
    if (read.fault === undefined) return read.value;
    if (typed === undefined && cell === "" && !reader.resourceColumns.has(id) && reading.roles.includes("needs")) {
      const message = `“${id}” is not a known resource. Correct it, or give its supply.`;
      for (const { row } of patients.filter(({ patient }) => Object.hasOwn(patient.needs, id)))
        faults.at(row, reading.roles.indexOf("needs"), message);
    } else if (typed !== undefined || cell === "") faults.add(`Supply of “${id}”`, read.fault);
    else refuse("supply", id, read.fault);
    return null;
  }

  function isDivisible(id: string, supply: number | null): boolean {
    const units = String(cellOf("units", id)).toLowerCase();
    if (!["", "whole", "divisible"].includes(units)) refuse("units", id, "Write “whole” or “divisible”.");
    const stated = reading.divisible.get(id) ?? (units ? units === "divisible" : paper.get(id)?.divisible);
    return (
      stated ??
      (!Number.isInteger(supply ?? 0) ||
        patients.some(({ patient }) => Object.hasOwn(patient.needs, id) && patient.needs[id] !== 1))
    );
  }

  const resources = ids.map((id) => {
    const supply = readSupply(id);
    return {
      id,
      name: String(cellOf("name", id)) || (paper.get(id)?.name ?? id),
      supply,
      divisible: isDivisible(id, supply),
    };
  });
  const marked = ids.filter(
    (id) => readAnswer(String(cellOf("gini", id))) === "yes" || String(cellOf("gini", id)) === "1",
  );
  if (marked[1]) refuse("gini", marked[1], "Gini measures one resource. Mark only one.");
  const chosen = reading.equalityResource ?? (settings.has("gini") ? marked[0] : USUAL_EQUALITY_RESOURCE);
  const divisible = new Set(resources.filter((resource) => resource.divisible).map(({ id }) => id));
  const presenceOnly =
    reading.presenceOnly ||
    ids.some((id) => String(cellOf("amounts", id)).toLowerCase() === "unknown") ||
    patients.some(({ unmeasured }) => unmeasured.some((id) => divisible.has(id)));
  return {
    resources,
    ...(chosen && ids.includes(chosen) && { equalityResource: chosen }),
    ...(presenceOnly && { presenceOnly }),
  };
}
