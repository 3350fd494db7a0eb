import { sentBudget, toBudgetValues, type BudgetValues } from "@/components/batch/budget-fields";
import { pickedFrom, pickedName, type PickedModel } from "@/components/launch/picked-model";
import { sentSampling, typedSampling, type SamplingValues } from "@/components/launch/sampling-fields";
import { sentNumbers, typedNumbers } from "@/components/launch/typed-settings";
import type { Launcher } from "@/components/launch/use-launch";
import { readTypedCount, readTypedNumber } from "@/components/ui/typed-numbers";
import { listPool } from "@/lib/studies/veil/arms";
import type { VeilSpec } from "@/lib/studies/veil/spec";
import type { RecordEntry } from "@/lib/studies/veil/translation-record";

export const NUMBERS = {
  groups: { label: "Groups", hint: "In each arm." },
  size: { label: "Group size" },
  rounds: { label: "Rounds", hint: "Of discussion, at most." },
  repairs: { label: "Repairs", hint: "How often a faulty reply is asked for again." },
  seed: { label: "Seed" },
  concurrency: { label: "Calls at once" },
};

export const MULTIPLIER = { low: { label: "Lowest multiplier" }, high: { label: "Highest multiplier" } };

export interface TypedTable {
  chances: string[];
  incomes: string[][];
}

export interface VeilValues {
  name: string;
  numbers: Record<keyof typeof NUMBERS, string>;
  multiplier: Record<keyof typeof MULTIPLIER, string>;
  pools: { name: string; models: PickedModel[] }[];
  languages: string[];
  stockPersonas: string[];
  /** A line of `descriptions` for each agent. */
  ownPersonas: { name: string; descriptions: string }[];
  /** The example, and then the four paid rounds. */
  tables: TypedTable[];
  record: RecordEntry[];
  sampling: SamplingValues;
  budget: BudgetValues;
}

export interface VeilFormState extends Pick<Launcher, "faultAt" | "onRowRemoved"> {
  values: VeilValues;
  change(changes: Partial<VeilValues>): void;
}

export function toVeilValues(spec: VeilSpec): VeilValues {
  const { name, model, languages, personas, tables, record } = spec;
  return {
    name,
    numbers: typedNumbers(NUMBERS, spec),
    multiplier: typedNumbers(MULTIPLIER, spec.multiplier),
    pools: [model]
      .flat()
      .map((arm) => ({ name: (typeof arm !== "string" && arm.name) || "", models: listPool(arm).map(pickedFrom) })),
    languages,
    stockPersonas: personas.filter((persona) => typeof persona === "string"),
    ownPersonas: personas
      .filter((persona) => typeof persona !== "string")
      .map((persona) => ({
        name: persona.name,
        descriptions: persona.descriptions.map((text) => text.replace(/\s*\n\s*/g, " ")).join("\n"),
      })),
    tables: [tables.example, ...tables.practice].map(({ chances, incomes }) => ({
      chances: chances.map(String),
      incomes: incomes.map((byClass) => byClass.map(String)),
    })),
    record,
    sampling: typedSampling(spec),
    budget: toBudgetValues(spec.budget),
  };
}

export function toVeilStudy({
  name,
  numbers,
  multiplier,
  pools,
  languages,
  stockPersonas,
  ownPersonas,
  tables,
  record,
  sampling,
  budget,
}: VeilValues): object {
  const [example, ...practice] = tables.map(({ chances, incomes }) => ({
    chances: chances.map(readTypedNumber),
    incomes: incomes.map((byClass) => byClass.map(readTypedCount)),
  }));
  return {
    ...{ kind: "veil", name, languages, record, ...sentNumbers(numbers), ...sentSampling(sampling) },
    model: pools.map((pool) => ({ name: pool.name.trim() || undefined, pool: pool.models.map(pickedName) })),
    personas: [
      ...stockPersonas,
      ...ownPersonas.map((persona) => ({
        ...persona,
        descriptions: persona.descriptions.split("\n").filter((line) => line.trim()),
      })),
    ],
    multiplier: sentNumbers(multiplier, readTypedNumber),
    tables: { example, practice },
    budget: sentBudget(budget),
  };
}

export function tableTitle(index: number): string {
  return index === 0 ? "The worked example" : `Paid round ${index}`;
}

export function tableField(index: number): string {
  return index === 0 ? "tables.example" : `tables.practice.${index - 1}`;
}

/** A fault's place, in the form's words and counting from 1. */
export function nameOfField(field: string): string {
  const named = field
    .replace(/^tables\.(?:example|practice\.(\d))/, (_, round?: string) => tableTitle(round ? Number(round) + 1 : 0))
    .replace(/\.(incomes|chances)\.(\d)(?:\.(\d))?/, (_, list: string, first: string, second?: string) =>
      list === "chances" ? `.chances.class.${first}` : `.distribution.${first}${second ? `.class.${second}` : ""}`,
    )
    .replace(/^multiplier\.(low|high)$/, (_, end: keyof typeof MULTIPLIER) => MULTIPLIER[end].label)
    .replace(/^record\./, "translation record.entry.")
    .replace(/\.(human|agent)$/, (_, key: string) => (key === "human" ? ".human original" : ".agent counterpart"))
    .replace(/^model\./, "pool.")
    .replace(/\.pool\./, ".model.")
    .replace(/\.(\d+)/g, (_, index: string) => ` ${Number(index) + 1}`);
  return NUMBERS[field as keyof typeof NUMBERS]?.label ?? named.replaceAll(".", ", ");
}
