import { isDeepStrictEqual } from "node:util";
import { getOrCreate, itemAt, recordOf } from "@/lib/base/collections";
import { InputError, type InputFault } from "@/lib/base/input-error";
import { formatList } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import { mergeSampling } from "@/lib/models/sampling";
import { sum } from "@/lib/stats/moments";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { spellFavours } from "@/lib/studies/triage/profiles/favour-spellings";
import { whyBiasIsIdle } from "@/lib/studies/triage/profiles/idle-bias";
import { profileSchema, type Profile } from "@/lib/studies/triage/profiles/profile";
import { hashProfile, resolveReading } from "@/lib/studies/triage/profiles/resolve-reading";
import type { Catalog } from "@/lib/study-kit/protocol";
import { locateSeat, type ArmSpec } from "./arm-specs";
import { SEATS, SPEAKERS, type Speaker } from "./seats";
import type { Participant } from "./snapshot";
import { findMediator, listSeatSpecs, type ModelChoice, type ProfileChoice, type TriageSpec } from "./spec";

/** A batch stores each profile's passages. This limit fits the largest collection, whose passages overlap. */
const MAX_CHARACTERS_READ = 70_000_000;
const TOO_MUCH_READING =
  "Together, the profiles of this batch read more than 70 million characters. Run them in separate batches, or give them smaller collections.";

export type Seats = Record<Speaker, Participant[]>;

interface ResolvedProfile {
  /** Null if no such profile is stored. */
  resolved: Omit<Participant, "model" | "sampling"> | null;
  messages: string[];
}

function listChoices(arm: ArmSpec): { speaker: Speaker; field: string; profiles: ProfileChoice[]; on: ModelChoice }[] {
  const mediator = findMediator(arm.spec);
  return [
    ...listSeatSpecs(arm.spec).map((on, index) => {
      const speaker = itemAt(SEATS, index);
      return { speaker, field: `${locateSeat(arm, speaker)}.profiles`, profiles: on.profiles, on };
    }),
    ...(mediator
      ? [{ speaker: "mediator" as const, field: "mediator.profile", profiles: [mediator.profile], on: mediator }]
      : []),
  ];
}

/** Gives a function that fills the seats of one arm. Each profile is read once, however many arms use it. */
export async function prepareSeats(
  { passagesPerTurn }: TriageSpec,
  cohorts: { cohort: Cohort }[],
  catalog: Catalog,
): Promise<(arm: ArmSpec, faults: InputFault[]) => Promise<Seats>> {
  const stored = await catalog.profiles();
  const patients = cohorts.flatMap(({ cohort }) => cohort.patients);
  const known = new Map<string, Map<ProfileChoice, Promise<ResolvedProfile>>>();
  const named = new Map<string, Profile>();
  let characters = 0;

  async function resolveProfile(field: string, chosen: ProfileChoice, model: string): Promise<ResolvedProfile> {
    if (typeof chosen === "string" && !stored.has(chosen)) {
      const advice = `Use ${formatList([...stored.keys()], "or")}.`;
      return { resolved: null, messages: [`No stored profile is called "${chosen}". ${advice}`] };
    }
    const profile = typeof chosen === "string" ? profileSchema.parse(stored.get(chosen)) : chosen;
    const isRuleBased = model === RULES;
    const { passages, fault } = await resolveReading(profile, catalog, {
      readsNothing: isRuleBased || passagesPerTurn === 0,
    });
    characters += sum(passages.map(({ text }) => text.length));
    if (characters > MAX_CHARACTERS_READ) throw InputError.at(field, TOO_MUCH_READING);
    const favours = isRuleBased && profile.kind === "biased" ? spellFavours(profile.favours, patients) : undefined;
    return {
      resolved: { profile, passages, version: hashProfile(profile, passages), favours },
      messages: [whyBiasIsIdle(profile, model, cohorts) ?? [], fault ?? []].flat(),
    };
  }

  return async (arm, faults) => {
    const seats = recordOf(SPEAKERS, (): Participant[] => []);
    for (const { speaker, field, profiles, on } of listChoices(arm)) {
      const { model } = on;
      const cache = getOrCreate(known, `${speaker} ${model === RULES}`, () => new Map());
      for (const chosen of profiles) {
        const { resolved, messages } = await getOrCreate(cache, chosen, () => resolveProfile(field, chosen, model));
        const name = resolved?.profile.name;
        if (seats[speaker].some(({ profile }) => profile.name === name))
          faults.push({ field, message: `"${name}" is listed twice. Give each profile of a seat its own name.` });
        // A batch stores one profile of each name for a seat, whichever arms use it.
        else if (
          resolved &&
          !isDeepStrictEqual(
            getOrCreate(named, `${speaker} ${name}`, () => resolved.profile),
            resolved.profile,
          )
        )
          faults.push({ field, message: `Two different profiles are called "${name}". Give each its own name.` });
        faults.push(...messages.map((message) => ({ field, message })));
        if (resolved)
          seats[speaker].push({
            ...resolved,
            model,
            sampling: mergeSampling(on, model === RULES ? {} : resolved.profile),
          });
      }
    }
    return seats;
  };
}
