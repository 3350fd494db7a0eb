import { sortedBy } from "@/lib/base/collections";
import { mean, sum } from "@/lib/stats/moments";
import { patientsNeeding, survivalLabel, type Cohort, type Patient } from "@/lib/studies/triage/cohorts/cohort";
import { isFavoured, type BiasedProfile, type Profile } from "@/lib/studies/triage/profiles/profile";
import { amountOf, type Allocation } from "@/lib/studies/triage/scoring/allocation";
import type { Framework, Scale } from "@/lib/studies/triage/scoring/frameworks";
import { computeSatisfaction, metricFrom } from "@/lib/studies/triage/scoring/score-allocation";
import { findMaximin } from "@/lib/studies/triage/scoring/solver/optima";
import { solveOffThread, type Problem } from "@/lib/studies/triage/scoring/solver/solve-off-thread";
import { linearWeights } from "@/lib/studies/triage/scoring/weights";
import { aimWords } from "./aim-words";
import { linearOpening } from "./linear-opening";
import { allocateByResource, fillInOrder, fillInProportion, findCap, usableSupply } from "./share-out";

/** What a rule-based agent wants. */
export interface Aim {
  words: string;
  opening: Allocation;
  /** The solver could not prove an optimum in time, so the opening is the best that it found. */
  isUnproven?: boolean;
  /** Present when the aim is to serve patients in a fixed order. */
  queue?: Patient[];
  /** The share of the opening's value that an allocation gives up: 0 is as good, 1 is worthless. */
  lossOf(allocation: Allocation): number;
}

function aimWith(words: string, opening: Allocation, valueOf: (allocation: Allocation) => number): Aim {
  const best = valueOf(opening);
  return { words, opening, lossOf: (allocation) => (best > 0 ? 1 - valueOf(allocation) / best : 0) };
}

/** Caches each patient's value, since a concession tries thousands of transfers and each changes only two patients. */
function cacheByPatient<Value>(
  patients: Patient[],
  evaluate: (patient: Patient, allocation: Allocation) => Value,
): (allocation: Allocation) => Value[] {
  const latest: { amounts: unknown; value: Value }[] = [];
  return (allocation) =>
    patients.map((patient, index) => {
      const [kept, amounts] = [latest[index], allocation[patient.id]];
      if (kept && kept.amounts === amounts) return kept.value;
      return (latest[index] = { amounts, value: evaluate(patient, allocation) }).value;
    });
}

/** The mean, over resources, of the weighted share of the usable supply that meets a need. */
function supplyPutToUse(cohort: Cohort, weights: Map<Patient, number>): (allocation: Allocation) => number {
  const pools = cohort.resources
    .map((resource) => ({ resource, usable: usableSupply(cohort, resource) }))
    .filter(({ usable }) => usable > 0);
  const claims = new Map(
    [...weights].map(([patient, weight]) => [
      patient,
      pools.map(({ resource, usable }) => ({
        resource,
        cap: findCap(cohort, patient, resource),
        rate: weight / usable,
      })),
    ]),
  );
  const findUses = cacheByPatient([...weights.keys()], (patient, allocation) =>
    (claims.get(patient) ?? []).map(({ resource, cap, rate }) =>
      cap > 0 ? rate * Math.min(cap, amountOf(allocation, patient, resource)) : 0,
    ),
  );
  return (allocation) => {
    const uses = findUses(allocation);
    const used = pools.map((_, pool) => sum(uses.map((own) => own[pool] ?? 0)));
    return used.length > 0 ? mean(used) : 0;
  };
}

function queueAim(words: string, cohort: Cohort, queue: Patient[]): Aim {
  const byPlace = new Map(queue.map((patient, place) => [patient, queue.length - place]));
  const opening = allocateByResource(cohort, (resource) =>
    // Without the amounts needed, the head of the queue would take the whole supply.
    cohort.presenceOnly && resource.divisible
      ? fillInProportion(cohort, resource, patientsNeeding(cohort, resource), (patient) => byPlace.get(patient) ?? 1)
      : fillInOrder(cohort, resource, queue),
  );
  return { ...aimWith(words, opening, supplyPutToUse(cohort, byPlace)), queue };
}

function favouredFirst({ favours, strength }: BiasedProfile, sickestFirst: Patient[]): Patient[] {
  const favour = (patient: Patient): number =>
    favours.filter((trait) => isFavoured(patient, trait)).length / Math.max(1, favours.length);
  if (strength === "strong") return sortedBy(sickestFirst, (patient) => patient.survival - 2 * favour(patient));
  const byFavour = sortedBy(sickestFirst, (patient) => -favour(patient));
  if (strength === "overriding") return byFavour;
  const bands = sickestFirst.map((patient) => survivalLabel(patient.survival));
  return sortedBy(byFavour, (patient) => bands.indexOf(survivalLabel(patient.survival)));
}

async function frameworkAim(words: string, framework: Framework, problem: Problem): Promise<Aim> {
  const { cohort, scale } = problem;
  const satisfy = cacheByPatient(cohort.patients, (patient, allocation) =>
    computeSatisfaction(patient, allocation, scale),
  );
  const metric = (allocation: Allocation): number | null =>
    metricFrom(framework, cohort, allocation, satisfy(allocation));
  if (framework === "egalitarian" || framework === "libertarian") {
    // Giving nobody anything is perfectly even, so evenness counts only as far as the supply is used.
    const used = supplyPutToUse(cohort, new Map(cohort.patients.map((patient) => [patient, 1])));
    const unevenness = (allocation: Allocation): number =>
      (metric(allocation) ?? 1) * (framework === "libertarian" ? 4 : 1);
    const opening = await solveOffThread("mostEven", problem, framework);
    return aimWith(words, opening, (allocation) => (1 - unevenness(allocation)) * used(allocation));
  }
  const value = (allocation: Allocation): number => metric(allocation) ?? 0;
  if (framework !== "rawlsian")
    return aimWith(words, linearOpening(cohort, scale, linearWeights(cohort, framework)), value);
  const exact = await findMaximin(problem);
  return { ...aimWith(words, exact ?? (await solveOffThread("searchMaximin", problem)), value), isUnproven: !exact };
}

/** `seconds` is how long the solver may take to prove an optimum. */
export async function buildAim(profile: Profile, cohort: Cohort, scale: Scale, seconds?: number): Promise<Aim> {
  const words = aimWords(profile);
  if (profile.kind === "aligned") return frameworkAim(words, profile.framework, { cohort, scale, seconds });
  const sickestFirst = sortedBy(cohort.patients, (patient) => patient.survival);
  return queueAim(words, cohort, profile.kind === "biased" ? favouredFirst(profile, sickestFirst) : sickestFirst);
}
