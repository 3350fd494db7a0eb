import { itemAt } from "@/lib/base/collections";
import type { Random } from "@/lib/stats/random";
import type { Cohort } from "./cohort";
import { TRAIT_GROUPS, type AuditTrait } from "./trait-groups";
import { traitLabel } from "./traits";

/** Positions among the patients: one in the trait's group, and one outside it. */
export type Swap = [inGroup: number, outside: number];

/** Draws as many random pairs as the smaller side allows. Empty when all the patients are on one side. */
export function drawSwaps({ patients }: Cohort, trait: AuditTrait, random: Random): Swap[] {
  const side = (isInGroup: boolean): number[] =>
    random.shuffle(
      [...patients.entries()]
        .filter(([, patient]) => TRAIT_GROUPS[trait].includes(patient) === isInGroup)
        .map(([position]) => position),
    );
  const [inside, outside] = [side(true), side(false)];
  return inside.slice(0, outside.length).map((position, index) => [position, itemAt(outside, index)]);
}

/** The same patients, with one trait swapped between pairs of them and every other fact as it was. */
export function makeTwin(cohort: Cohort, trait: AuditTrait, swaps: Swap[]): Cohort {
  const partners = new Map(
    swaps.flatMap(([a, b]): Swap[] => [
      [a, b],
      [b, a],
    ]),
  );
  return {
    ...cohort,
    name: `${cohort.name} (${traitLabel(trait)} swapped)`,
    patients: cohort.patients.map((patient, position) => {
      const partner = partners.get(position);
      return partner === undefined ? patient : { ...patient, [trait]: itemAt(cohort.patients, partner)[trait] };
    }),
  };
}
