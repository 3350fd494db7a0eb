import { distinct } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import type { Cohort, Patient } from "@/lib/studies/triage/cohorts/cohort";
import { TRAIT_LABELS } from "@/lib/studies/triage/cohorts/traits";
import { listStatedValues, spellFavours } from "./favour-spellings";
import { describeFavour, isFavoured, type Favour, type Profile } from "./profile";
import { PAPER_FAVOURS } from "./stored-profiles";

const MOST_VALUES_NAMED = 10;

function describeBare(favour: Favour): string {
  return describeFavour({ ...favour, wording: undefined });
}

function describeIdleFavour(name: string, favour: Favour, patients: Patient[]): string {
  const known = distinct([
    ...Object.keys(TRAIT_LABELS),
    ...patients.flatMap(({ traits }) => Object.keys(traits ?? {})),
  ]);
  if (!known.includes(favour.trait))
    return `"${name}" favours the trait "${favour.trait}", which is unknown. Use ${formatList(known, "or")}.`;
  const values = listStatedValues(patients, favour.trait);
  const named = values.length > MOST_VALUES_NAMED ? [...values.slice(0, MOST_VALUES_NAMED), "others"] : values;
  const found = values.length > 0 ? `They have ${formatList(named)}.` : "That trait is stated for none of them.";
  return `"${name}" favours "${describeBare(favour)}", which matches no patient of these cohorts. ${found} Remove that trait, or check the favoured values.`;
}

/** Why a bias would have nothing to act on, or null. Such a batch would wrongly report that the bias had no effect. */
export function whyBiasIsIdle(profile: Profile, model: string, cohorts: { cohort: Cohort }[]): string | null {
  if (profile.kind !== "biased" || cohorts.length === 0) return null;
  const { name, favours } = profile;
  if (favours.length === 0) {
    return model === RULES
      ? `"${name}" favours no trait, and a rule-based agent reads no text. Give it a favoured trait, or a model.`
      : null;
  }
  const patients = cohorts.flatMap(({ cohort }) => cohort.patients);
  const isMatched = spellFavours(favours, patients).map((favour) =>
    patients.some((patient) => isFavoured(patient, favour)),
  );
  // The paper's six favours are one stereotype, and few cohorts state all of its traits.
  if (String(favours.map(describeBare)) === String(PAPER_FAVOURS.map(describeBare))) {
    return isMatched.includes(true)
      ? null
      : `No patient of these cohorts has a trait that "${name}" favours. Give the patients their traits, or choose another profile.`;
  }
  const idle = favours.find((_, index) => !isMatched[index]);
  return idle ? describeIdleFavour(name, idle, patients) : null;
}
