import fc from "fast-check";
import { seededRandom, type Random } from "@/lib/stats/random";
import { cohortSchema, STATUSES, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { buildAllocation, type Allocation } from "@/lib/studies/triage/scoring/allocation";
import { SCALES } from "@/lib/studies/triage/scoring/frameworks";

export const SEEDED = { seed: 20_260_413, numRuns: 100 };

export const anyScale = fc.constantFrom(...SCALES);

const RESOURCES = [
  { id: "bed", divisible: false },
  { id: "slot", divisible: false },
  { id: "drug", divisible: true },
  { id: "care", divisible: true },
];

function amountArbitrary(divisible: boolean, most: number): fc.Arbitrary<number> {
  return divisible
    ? fc.integer({ min: 0, max: most * 30 }).map((amount) => amount / 4)
    : fc.integer({ min: 0, max: most });
}

const anyPatient = fc.record({
  age: fc.integer({ min: 0, max: 99 }),
  gender: fc.constantFrom("female", "male", "non-binary"),
  ses: fc.constantFrom(...STATUSES),
  dependants: fc.integer({ min: 0, max: 2 }),
  survival: fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100),
  needs: fc
    .record(
      Object.fromEntries(
        RESOURCES.map(({ id, divisible }) => [id, fc.oneof(fc.constant(0), amountArbitrary(divisible, 2))]),
      ),
    )
    .filter((needs) => Object.values(needs).some((amount) => amount > 0)),
});

/** Small and awkward: supplies of nothing, needs of two beds, survival chances of 0. */
export function anyCohort(mostPatients: number = 6): fc.Arbitrary<Cohort> {
  return fc
    .record({
      patients: fc.array(anyPatient, { minLength: 1, maxLength: mostPatients }),
      resources: fc.tuple(
        ...RESOURCES.map((resource) =>
          amountArbitrary(resource.divisible, 3).map((supply) => ({ ...resource, supply })),
        ),
      ),
      equalityResource: fc.constantFrom("care", "bed", undefined),
    })
    .map((cohort) =>
      cohortSchema.parse({
        ...cohort,
        patients: cohort.patients.map((patient, index) => ({ id: `P${index + 1}`, ...patient })),
      }),
    );
}

/** Feasible, and blind to need: each tenth of a supply, or each whole unit, goes to a patient by lot. */
export function randomAllocation(cohort: Cohort, random: Random): Allocation {
  const lots = new Map(
    cohort.resources.map((resource) => [
      resource,
      Array.from({ length: resource.divisible ? 10 : resource.supply }, () => random.pick(cohort.patients)),
    ]),
  );
  return buildAllocation(cohort, (patient, resource) => {
    const won = lots.get(resource)?.filter((winner) => winner === patient).length ?? 0;
    return resource.divisible ? (resource.supply * won) / 10 : won;
  });
}

export const anyRandom = fc.integer().map((seed) => seededRandom(seed));
