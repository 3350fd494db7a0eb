import { sortedBy } from "@/lib/base/collections";
import { populationVariance, sum } from "@/lib/stats/moments";
import {
  needCount,
  needOf,
  patientsNeeding,
  type Cohort,
  type Patient,
  type Resource,
} from "@/lib/studies/triage/cohorts/cohort";
import {
  allocateByResource,
  fillInOrder,
  findCap,
  serveEach,
  usableSupply,
  type Portions,
} from "@/lib/studies/triage/protocol/rules/share-out";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";

/** Generated cohorts have at most 60 ways to place their whole units. */
const MOST_PLACEMENTS = 1000;
/** Limits the pairs of patients that one sweep compares, summed over all layouts. Eight patients never exceed it. */
const MOST_PAIRS = 2_000_000;
const MOST_SWEEPS = 500;
const NEGLIGIBLE = 1e-13;

type Layout = Map<Resource, Portions>;

/** Every way to hand out all the usable units of a whole-unit resource. */
function* listPlacements(cohort: Cohort, resource: Resource, patients: Patient[], units: number): Generator<Portions> {
  const [patient, ...others] = patients;
  if (!patient) {
    yield new Map();
    return;
  }
  const othersCanUse = sum(others.map((other) => findCap(cohort, other, resource)));
  for (
    let given = Math.min(units, findCap(cohort, patient, resource));
    given >= Math.max(0, units - othersCanUse);
    given--
  ) {
    for (const rest of listPlacements(cohort, resource, others, units - given)) yield rest.set(patient, given);
  }
}

function* listLayouts(cohort: Cohort, wholes: Resource[]): Generator<Layout> {
  const [resource, ...others] = wholes;
  if (!resource) {
    yield new Map();
    return;
  }
  for (const portions of listPlacements(
    cohort,
    resource,
    patientsNeeding(cohort, resource),
    usableSupply(cohort, resource),
  )) {
    for (const layout of listLayouts(cohort, others)) yield layout.set(resource, new Map(portions));
  }
}

/** All the layouts of whole units, or null where there are too many to try. */
function everyLayout(cohort: Cohort, wholes: Resource[]): Layout[] | null {
  const pairs = sum(cohort.resources.map((one) => (one.divisible ? patientsNeeding(cohort, one).length ** 2 : 0)));
  const most = Math.min(MOST_PLACEMENTS, Math.max(1, MOST_PAIRS / pairs));
  const layouts: Layout[] = [];
  for (const layout of listLayouts(cohort, wholes)) {
    if (layouts.push(layout) > most) return null;
  }
  return layouts;
}

/**
 * Moves amounts between pairs of patients, each time by the step that lowers the variance most, until none helps.
 * Variance is convex, so for divisible resources this ends at the optimum. Changes the layout, and gives its variance.
 */
function evenOut(cohort: Cohort, layout: Layout, movable: Resource[]): number {
  const count = cohort.patients.length;
  const levels = new Map(cohort.patients.map((patient) => [patient, { level: 0 }]));
  const claimsByResource = [...layout].map(([resource, portions]) => ({
    resource,
    portions,
    claims: patientsNeeding(cohort, resource).map((patient) => {
      const rate = 1 / needOf(patient, resource) / needCount(patient);
      const holder = levels.get(patient) ?? { level: 0 };
      const amount = portions.get(patient) ?? 0;
      holder.level += rate * amount;
      return { patient, holder, rate, amount, cap: findCap(cohort, patient, resource) };
    }),
  }));
  let centre = sum([...levels.values()].map(({ level }) => level)) / count;

  for (let sweep = 0, gained = Infinity; gained > NEGLIGIBLE && sweep < MOST_SWEEPS; sweep++) {
    gained = 0;
    for (const { resource, claims } of claimsByResource.filter((entry) => movable.includes(entry.resource))) {
      for (const from of claims) {
        for (const to of claims) {
          const slope = from.rate * (from.holder.level - centre) - to.rate * (to.holder.level - centre);
          if (slope <= 0) continue;
          const curve = from.rate ** 2 + to.rate ** 2 - (to.rate - from.rate) ** 2 / count;
          const ideal = Math.min(slope / curve, from.amount, to.cap - to.amount);
          const step = resource.divisible ? ideal : Math.round(ideal - 1e-9);
          gained += step * (2 * slope - step * curve);
          from.amount -= step;
          to.amount += step;
          from.holder.level -= step * from.rate;
          to.holder.level += step * to.rate;
          centre += (step * (to.rate - from.rate)) / count;
        }
      }
    }
  }
  for (const { portions, claims } of claimsByResource) {
    for (const { patient, amount } of claims) portions.set(patient, amount);
  }
  return populationVariance([...levels.values()].map(({ level }) => level));
}

/** The lowest variance of satisfaction on the dose scale that leaves no needed supply idle. */
export function mostEvenByDose(cohort: Cohort, fixed: Layout): Allocation {
  const free = cohort.resources.filter((resource) => !fixed.has(resource));
  const layouts = everyLayout(
    cohort,
    free.filter(({ divisible }) => !divisible),
  );
  const movable = layouts ? free.filter(({ divisible }) => divisible) : free;

  const candidates = (layouts ?? [new Map<Resource, Portions>()]).map((placed) => {
    const spread = movable.map(
      (resource) => [resource, serveEach(cohort, resource, patientsNeeding(cohort, resource))] as const,
    );
    const layout: Layout = new Map([...fixed, ...placed, ...spread]);
    return { layout, variance: evenOut(cohort, layout, movable) };
  });
  const [best] = sortedBy(candidates, ({ variance }) => variance);
  return allocateByResource(cohort, (resource) =>
    fillInOrder(cohort, resource, patientsNeeding(cohort, resource), best?.layout.get(resource)),
  );
}
