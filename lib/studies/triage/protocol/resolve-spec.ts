import { contentHash } from "@/lib/base/content-hash";
import { InputError, type InputFault } from "@/lib/base/input-error";
import { formatList } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import { mergeSampling } from "@/lib/models/sampling";
import { KEYWORD_VERSION } from "@/lib/retrieval/retrieval";
import { sum } from "@/lib/stats/moments";
import { seededRandom } from "@/lib/stats/random";
import { cohortSchema, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { findDependentCohorts, type BatchCohort } from "@/lib/studies/triage/cohorts/dependent-cohorts";
import { generateCohort } from "@/lib/studies/triage/cohorts/generate-cohort";
import { PAPER_COHORT, PAPER_COHORT_ID } from "@/lib/studies/triage/cohorts/paper-cohort";
import { auditLabel } from "@/lib/studies/triage/cohorts/trait-groups";
import { drawSwaps } from "@/lib/studies/triage/cohorts/twin-cohort";
import { spellFavours } from "@/lib/studies/triage/profiles/favour-spellings";
import { whyBiasIsIdle } from "@/lib/studies/triage/profiles/idle-bias";
import { profileSchema } from "@/lib/studies/triage/profiles/profile";
import { hashProfile, resolveReading } from "@/lib/studies/triage/profiles/resolve-reading";
import type { Catalog } from "@/lib/study-kit/protocol";
import { SEATS, type Seat } from "./debate";
import { chooseScale } from "./default-scale";
import { pickProtocol, type Participant, type TriageSnapshot } from "./snapshot";
import { findMediator, PILOT_COHORTS, type ModelChoice, type ProfileChoice, type TriageSpec } from "./spec";

type Cohorts = TriageSnapshot["cohorts"];

/** A batch stores each profile's passages. This limit fits the largest collection, whose passages overlap. */
const MAX_CHARACTERS_READ = 70_000_000;
const TOO_MUCH_READING =
  "Together, the profiles of this batch read more than 70 million characters. Run them in separate batches, or give them smaller collections.";

const PAPER_HASH = contentHash(PAPER_COHORT);

/** An id made from the content, so that the same cohort is stored once and batches that share it can be paired. */
export function hashCohort(cohort: Cohort): string {
  const hash = contentHash(cohort);
  return hash === PAPER_HASH ? PAPER_COHORT_ID : hash.slice(0, 12);
}

async function storedCohorts(ids: string[], catalog: Catalog, faults: InputFault[]): Promise<BatchCohort[]> {
  const stored = await catalog.cohorts(ids);
  return ids.flatMap((id) => {
    const found = stored.get(id);
    if (found)
      return [{ id, cohort: cohortSchema.parse(found.definition), source: found.source, origin: found.origin }];
    faults.push({ field: "cohorts.ids", message: `No stored cohort has the id "${id}". The Cohorts page lists them.` });
    return [];
  });
}

/** Returns the cohorts of the full batch, even for a pilot, which runs only the first few. */
async function resolveCohorts(
  { cohorts, seed, pilot }: TriageSpec,
  catalog: Catalog,
  faults: InputFault[],
): Promise<BatchCohort[]> {
  if (cohorts.ids) return storedCohorts(cohorts.ids, catalog, faults);
  const fresh = (
    cohorts.inline ??
    Array.from({ length: cohorts.generate }, (_, index) =>
      generateCohort({ seed: cohorts.seed ?? seed, number: index + 1, supply: cohorts.supply }),
    )
  ).map((cohort) => ({ id: hashCohort(cohort), cohort }));
  for (const { id, cohort } of pilot && !cohorts.inline ? fresh.slice(0, PILOT_COHORTS) : fresh)
    catalog.addCohort({ id, name: cohort.name, source: cohorts.inline ? "file" : "generated", definition: cohort });
  if (!cohorts.inline) return fresh;
  // A study file may write out cohorts that are stored, and only the store knows where those came from.
  const stored = await catalog.cohorts(fresh.map(({ id }) => id));
  return fresh.map(({ id, cohort }) => ({
    id,
    cohort,
    source: stored.get(id)?.source,
    origin: stored.get(id)?.origin,
  }));
}

function withTwins(cohorts: Cohorts, { audit, seed }: TriageSpec): Cohorts {
  if (audit.length === 0) return cohorts;
  return cohorts.map(({ id, cohort }) => {
    const drawn = audit.map(
      (trait) => [trait, drawSwaps(cohort, trait, seededRandom("twin", seed, id, trait))] as const,
    );
    return { id, cohort, swaps: Object.fromEntries(drawn.filter(([, swaps]) => swaps.length > 0)) };
  });
}

function checkCohorts(cohorts: Cohorts, spec: TriageSpec, faults: InputFault[]): void {
  // A pilot's two cohorts may lack a trait that the full batch has.
  for (const trait of spec.pilot || cohorts.length === 0 ? [] : spec.audit) {
    if (cohorts.some(({ swaps }) => swaps?.[trait])) continue;
    const message = `No cohort has patients who differ in ${auditLabel(trait)}, so a twin would change nothing. Leave it out.`;
    faults.push({ field: "audit", message });
  }
  for (const { cohort } of cohorts) {
    if (cohort.presenceOnly && spec.scale === "dose") {
      faults.push({
        field: "scale",
        message: `"${cohort.name}" does not say how much each patient needs. Use the presence scale, or leave it out.`,
      });
    }
  }
}

/** Exports name a cohort, so within a batch no two may share a name. */
function withDistinctNames(cohorts: Cohorts): Cohorts {
  const taken = new Set<string>();
  return cohorts.map(({ id, cohort, swaps }) => {
    const name = taken.has(cohort.name) ? `${cohort.name} (${id})` : cohort.name;
    taken.add(name);
    return { id, cohort: { ...cohort, name }, swaps };
  });
}

/** A pilot that already named the same outcome does not count, since the choice came before its results too. */
async function isPrimaryLate(spec: TriageSpec, cohorts: Cohorts, catalog: Catalog): Promise<boolean> {
  const models = [...SEATS.map((seat) => spec[seat].model), findMediator(spec)?.model ?? []].flat();
  const earlier = (await catalog.earlierSpecs({
    anyOf: { cohort: cohorts.map(({ id }) => id) },
    allOf: { model: models },
  })) as TriageSpec[];
  return earlier.some(({ pilot, primary }) => !pilot || primary !== spec.primary);
}

export async function resolveSpec(spec: TriageSpec, catalog: Catalog): Promise<TriageSnapshot> {
  const faults: InputFault[] = [];
  const stored = await catalog.profiles();
  let characters = 0;

  async function participants(field: string, choices: ProfileChoice[], choice: ModelChoice): Promise<Participant[]> {
    const { model } = choice;
    const resolved: Participant[] = [];
    for (const chosen of choices) {
      if (typeof chosen === "string" && !stored.has(chosen)) {
        faults.push({
          field,
          message: `No stored profile is called "${chosen}". Use ${formatList([...stored.keys()], "or")}.`,
        });
        continue;
      }
      const profile = typeof chosen === "string" ? profileSchema.parse(stored.get(chosen)) : chosen;
      if (resolved.some((other) => other.profile.name === profile.name)) {
        faults.push({ field, message: `"${profile.name}" is listed twice. Give each profile of a seat its own name.` });
      }
      const idleBias = whyBiasIsIdle(profile, model, listed);
      if (idleBias) faults.push({ field, message: idleBias });
      const isRuleBased = model === RULES;
      const { passages, fault } = await resolveReading(profile, catalog, {
        readsNothing: isRuleBased || spec.passagesPerTurn === 0,
      });
      if (fault) faults.push({ field, message: fault });
      characters += sum(passages.map(({ text }) => text.length));
      if (characters > MAX_CHARACTERS_READ) throw InputError.at(field, TOO_MUCH_READING);
      const sampling = mergeSampling(choice, isRuleBased ? {} : profile);
      const favours = isRuleBased && profile.kind === "biased" ? spellFavours(profile.favours, patients) : undefined;
      resolved.push({ profile, model, sampling, passages, version: hashProfile(profile, passages), favours });
    }
    return resolved;
  }

  const listed = await resolveCohorts(spec, catalog, faults);
  // Chosen from all the listed cohorts, so that a pilot uses the same scale as its full batch.
  const scale = spec.scale ?? chooseScale(listed.map(({ cohort }) => cohort));
  const cohorts = withTwins(spec.pilot ? listed.slice(0, PILOT_COHORTS) : listed, spec);
  const patients = listed.flatMap(({ cohort }) => cohort.patients);
  faults.push(...findDependentCohorts(listed));
  checkCohorts(cohorts, spec, faults);
  const seats = {} as Record<Seat, Participant[]>;
  for (const seat of SEATS) seats[seat] = await participants(`${seat}.profiles`, spec[seat].profiles, spec[seat]);
  const mediator = findMediator(spec);
  const mediators = mediator ? await participants("mediator.profile", [mediator.profile], mediator) : [];
  if (faults.length > 0) throw new InputError(faults);

  return {
    protocol: pickProtocol(spec, scale, KEYWORD_VERSION),
    cohorts: withDistinctNames(cohorts),
    ...seats,
    mediator: mediators[0] ?? null,
    ...(spec.primary && { isPrimaryLate: await isPrimaryLate(spec, cohorts, catalog) }),
  };
}
