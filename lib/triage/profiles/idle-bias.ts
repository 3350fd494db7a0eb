import { distinct } from "@/lib/base/collections";
import { listOf } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import type { Cohort, Patient } from "@/lib/triage/cohorts/cohort";
import { statedTraits, TRAIT_LABELS } from "@/lib/triage/cohorts/traits";
import { isFavoured, type Favour, type Profile } from "./profile";
import { isPaperProfile } from "./stored-profiles";

/** A bias that can act on nothing would be reported as a bias that had no effect. */
export function whyBiasIsIdle(profile: Profile, model: string, cohorts: { cohort: Cohort }[]): string | null {
  if (profile.kind !== "biased" || cohorts.length === 0) return null;
  if (profile.favours.length === 0) {
    return model === RULES
      ? `"${profile.name}" favours no trait, and a rule-based agent reads no text. Give it a favoured trait, or a model.`
      : null;
  }
  const traitsOf = (patient: Patient): string[] => statedTraits(patient).map(({ trait }) => trait);
  const patients = cohorts.flatMap(({ cohort }) => cohort.patients);
  const isStated = (trait: string): boolean => patients.some((patient) => traitsOf(patient).includes(trait));
  const unknown = profile.favours.find(({ trait }) => !Object.hasOwn(TRAIT_LABELS, trait) && !isStated(trait));
  if (unknown) {
    const known = distinct([...Object.keys(TRAIT_LABELS), ...patients.flatMap(traitsOf)]);
    return `"${profile.name}" favours the trait "${unknown.trait}", which is unknown. Use ${listOf(known, "or")}.`;
  }
  // A model may read a misspelt value as it was meant, but rules match it to the letter.
  const mustMatch = model === RULES && !isPaperProfile(profile.name);
  const applies = (favour: Favour): boolean =>
    mustMatch ? patients.some((patient) => isFavoured(patient, favour)) : isStated(favour.trait);
  if (profile.favours.some(applies)) return null;
  return `No patient of these cohorts has a trait that "${profile.name}" favours. Give the patients their traits, check the favoured values, or choose another profile.`;
}
