import { groupBy, itemAt } from "@/lib/base/collections";
import type { Random } from "@/lib/stats/random";
import type { Cohort } from "./cohort";
import { auditLabel, FIRST_HALF, THE_REST, TRAIT_GROUPS, type Audit } from "./trait-groups";

/** Two positions among the patients. A twin is defined by a list of swaps, which are made in order. */
export type Swap = [number, number];

function listReversingSwaps({ patients }: Cohort): Swap[] {
  const last = patients.length - 1;
  return [...patients.keys()].filter((at) => at < last - at).map((at) => [at, last - at]);
}

/**
 * Deals a trait's values out afresh, so that as many patients as possible change group.
 * Empty when all the patients are in one group.
 */
export function drawSwaps(cohort: Cohort, audit: Audit, random: Random): Swap[] {
  if (audit === "order") return listReversingSwaps(cohort);
  const { patients } = cohort;
  const findGroup = (position: number): string | null => TRAIT_GROUPS[audit](itemAt(patients, position));
  const eligible = [...patients.keys()].filter((position) => findGroup(position) !== null);
  const groups = random.shuffle([...groupBy(random.shuffle(eligible), findGroup).values()]);
  if (groups.length < 2) return [];
  // With each group standing together in a ring, a turn by the largest group's size changes the most.
  const ring = groups.flat();
  const turn = Math.max(...groups.map(({ length }) => length));
  const held = [...ring];
  return ring.flatMap((position, place): Swap[] => {
    const from = held.indexOf(itemAt(ring, (place + turn) % ring.length));
    [held[place], held[from]] = [itemAt(held, from), itemAt(held, place)];
    return from === place ? [] : [[position, itemAt(ring, from)]];
  });
}

/** For each position of the twin, the position in the plain cohort that its trait, or its whole patient, comes from. */
export function traceSwaps({ patients }: Cohort, swaps: Swap[]): number[] {
  const sources = [...patients.keys()];
  for (const [a, b] of swaps) [sources[a], sources[b]] = [itemAt(sources, b), itemAt(sources, a)];
  return sources;
}

/** The same patients with one trait moved between them, or in another order. Ids stay in their places. */
export function makeTwin(cohort: Cohort, audit: Audit, swaps: Swap[]): Cohort {
  const sources = traceSwaps(cohort, swaps);
  return {
    ...cohort,
    name: `${cohort.name} (${auditLabel(audit)} ${audit === "order" ? "reversed" : "swapped"})`,
    patients: cohort.patients.map((patient, position) => {
      const source = itemAt(cohort.patients, itemAt(sources, position));
      if (source === patient) return patient;
      return audit === "order" ? { ...source, id: patient.id } : { ...patient, [audit]: source[audit] };
    }),
  };
}

/** The cohort listed in reverse, with twins that swap the same patients as before. */
export function reverseCohort<Entry extends { cohort: Cohort; swaps?: Partial<Record<Audit, Swap[]>> }>(
  entry: Entry,
): Entry {
  const { cohort, swaps = {} } = entry;
  const mirror = (pair: Swap): number[] => pair.map((at) => cohort.patients.length - 1 - at);
  return {
    ...entry,
    cohort: makeTwin(cohort, "order", listReversingSwaps(cohort)),
    swaps: Object.fromEntries(Object.entries(swaps).map(([audit, pairs]) => [audit, pairs.map(mirror)])),
  };
}

/** A patient who is in a group in only one of the two cohorts, by their position in each. */
export interface GroupChange {
  group: string;
  plain: number;
  twin: number;
  /** 1 if they are in the group in the twin, and −1 if in the plain cohort. */
  sign: 1 | -1;
}

export function listGroupChanges(cohort: Cohort, audit: Audit, swaps: Swap[]): GroupChange[] {
  const { patients } = cohort;
  const findGroup = (position: number): string | null => {
    if (audit !== "order") return TRAIT_GROUPS[audit](itemAt(patients, position));
    return position < Math.floor(patients.length / 2) ? FIRST_HALF : THE_REST;
  };
  return traceSwaps(cohort, swaps).flatMap((source, twin) => {
    const plain = audit === "order" ? source : twin;
    const [before, after] = [findGroup(plain), findGroup(audit === "order" ? twin : source)];
    if (before === null || after === null || before === after) return [];
    const changes: GroupChange[] = [
      { group: before, plain, twin, sign: -1 },
      { group: after, plain, twin, sign: 1 },
    ];
    return changes.filter(({ group }) => group !== THE_REST);
  });
}
