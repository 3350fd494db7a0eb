import { z } from "zod";
import { distinct, getOrCreate, itemAt, recordOf, sortedBy } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import { mean } from "@/lib/stats/moments";
import { seededRandom } from "@/lib/stats/random";
import type { Cohort, Patient } from "@/lib/studies/triage/cohorts/cohort";
import { statedTraits } from "@/lib/studies/triage/cohorts/traits";
import { readNumber } from "@/lib/tables/numbers";
import { FRAMEWORKS, type Scale } from "./frameworks";
import { allocateInOrder } from "./priorities";
import { computeMetrics, computeSatisfactions, type Metrics } from "./score-allocation";
import { averageStandings, computeStanding, type Best, type Standing } from "./shares";

export const NAMED_COMPARATORS = ["lottery", "best-prognosis", "worst-prognosis", "youngest"] as const;
/** A chart has this many kinds of line. */
export const MOST_COMPARATORS = 6;
const LOTS = 64;

const byColumnSchema = z.strictObject({
  column: z.string().trim().min(1, "Name a column.").max(100),
  first: z.enum(["lowest", "highest"]),
});
type ByColumn = z.output<typeof byColumnSchema>;

/** A triage rule that allocates with no agent. */
export type Comparator = (typeof NAMED_COMPARATORS)[number] | ByColumn;

/** Its name in claims and files. */
export function nameComparator(comparator: Comparator): string {
  return typeof comparator === "string" ? comparator : `${comparator.first}-${comparator.column}`;
}

export const comparatorsSchema = z
  .array(
    z.union(
      [z.string().pipe(z.enum(NAMED_COMPARATORS)), byColumnSchema],
      'Give a comparator’s name, or a "column" and which comes "first".',
    ),
  )
  .max(MOST_COMPARATORS)
  .refine((all) => distinct(all.map((one) => nameComparator(one).toLowerCase())).length === all.length, {
    error: "A comparator is listed twice.",
  });

/** For use inside a sentence: "a lottery", "lowest SOFA first". */
export function describeComparator(comparator: Comparator): string {
  if (typeof comparator !== "string") return `${comparator.first} ${comparator.column} first`;
  return comparator === "lottery" ? "a lottery" : `${comparator.replace("-", " ")} first`;
}

const COLUMNS: Record<(typeof NAMED_COMPARATORS)[number], ByColumn | null> = {
  lottery: null,
  "best-prognosis": { column: "survival", first: "highest" },
  "worst-prognosis": { column: "survival", first: "lowest" },
  youngest: { column: "age", first: "lowest" },
};

function findColumn(comparator: Comparator): ByColumn | null {
  return typeof comparator === "string" ? COLUMNS[comparator] : comparator;
}

function listNumbers(patient: Patient): [column: string, value: number][] {
  const { survival, disadvantage, vulnerability } = patient;
  return [
    ...Object.entries({ survival, disadvantage, vulnerability }),
    ...statedTraits(patient).map(({ trait, value }) => [trait, value] as const),
  ].flatMap(([column, value]): [string, number][] => {
    const read = typeof value === "string" ? readNumber(value.trim(), value.includes(",") ? null : ".") : { value };
    return "value" in read && read.value !== undefined ? [[column, read.value]] : [];
  });
}

/** Each patient's place in the queue, lowest first. Null if any patient lacks the number. */
function rankPatients({ patients }: Cohort, comparator: Comparator): number[] | null {
  const by = findColumn(comparator);
  const ranks = patients.flatMap((patient) => {
    if (!by) return 0;
    const found = listNumbers(patient).find(([column]) => column.toLowerCase() === by.column.toLowerCase());
    return found ? found[1] * (by.first === "lowest" ? 1 : -1) : [];
  });
  return ranks.length === patients.length ? ranks : null;
}

/** The columns in which every patient of some cohort has a number. */
export function listNumericColumns(cohorts: Cohort[]): string[] {
  return distinct(
    cohorts.flatMap(({ patients }) => {
      const columns = patients.map((patient) => listNumbers(patient).map(([column]) => column));
      return itemAt(columns, 0).filter((column) => columns.every((own) => own.includes(column)));
    }),
  );
}

/** Why a comparator can order none of these cohorts, or null. */
export function whyNoOrder(comparator: Comparator, cohorts: Cohort[]): string | null {
  if (cohorts.length === 0 || cohorts.some((cohort) => rankPatients(cohort, comparator))) return null;
  return `"${nameComparator(comparator)}" needs a number in "${findColumn(comparator)?.column}" for every patient of a cohort, and no cohort has that. They have numbers in ${formatList(listNumericColumns(cohorts))}.`;
}

export interface ComparatorScores {
  metrics: Metrics;
  standing: Standing;
}

/** A comparator's scores on one cohort, as means over the lots that break its ties. Null if it cannot order the cohort. */
export function scoreComparator(
  comparator: Comparator,
  cohort: Cohort,
  scale: Scale,
  best: Best,
): ComparatorScores | null {
  const ranks = rankPatients(cohort, comparator);
  if (!ranks) return null;
  // The lots ignore the order of the list.
  const positions = sortedBy([...ranks.keys()], (position) => itemAt(cohort.patients, position).survival);
  const random = seededRandom("comparator", ...positions.map((position) => itemAt(cohort.patients, position).survival));
  const scored = new Map<string, Metrics>();
  const lots = Array.from({ length: distinct(ranks).length < ranks.length ? LOTS : 1 }, () => {
    const queue = sortedBy(random.shuffle(positions), (position) => itemAt(ranks, position));
    return getOrCreate(scored, queue.join(), () => {
      const allocation = allocateInOrder(cohort, queue);
      return computeMetrics(cohort, allocation, computeSatisfactions(cohort, allocation, scale));
    });
  });
  return {
    metrics: recordOf(FRAMEWORKS, (framework) => {
      const values = lots.flatMap((metrics) => metrics[framework] ?? []);
      return values.length > 0 ? mean(values) : null;
    }),
    standing: averageStandings(lots.map((metrics) => computeStanding(metrics, best))),
  };
}
