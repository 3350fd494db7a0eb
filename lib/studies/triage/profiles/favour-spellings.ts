import { distinct, groupBy } from "@/lib/base/collections";
import type { Patient } from "@/lib/studies/triage/cohorts/cohort";
import { findGrouping, foldSpelling } from "@/lib/studies/triage/cohorts/import/known-values";
import { traitOf } from "@/lib/studies/triage/cohorts/traits";
import type { Favour } from "./profile";

const PEOPLE = / (people|persons?|patients?)$/i;
/** These words imply an age as well as a gender, so they do not stand for every patient of that gender. */
const CHILD = /^(boy|girl)s?$/i;

function toSingular(text: string): string {
  return text
    .replace(/men$/i, "man")
    .replace(/(?<=\p{L}{2})ies$/iu, "y")
    .replace(/(?<=ss)es$|(?<=\p{L}{2}[^s\P{L}])s$/iu, "");
}

/** Maps the usual spellings of a value to one form: "Women", "F" and "female", or "doctors" and "Doctor". */
function normaliseValue(trait: string, value: string): string {
  const bare = value.replace(PEOPLE, "");
  const grouping = findGrouping(trait);
  const group = grouping?.findGroup(bare) ?? grouping?.findGroup(toSingular(bare));
  if (group) return group;
  // Keep the punctuation of values such as "1.5", "B-" or "-2", where it changes the meaning.
  return /^\p{L}[\p{L} _-]*\p{L}$/u.test(bare) ? foldSpelling(toSingular(bare)) : value.toLowerCase();
}

export function listStatedValues(patients: Patient[], trait: string): string[] {
  return distinct(patients.flatMap((patient) => traitOf(patient, trait)?.toString() ?? []));
}

/** The favours, with these patients' own spellings of each favoured value added. */
export function spellFavours(favours: Favour[], patients: Patient[]): Favour[] {
  return favours.map((favour) => {
    const { trait, oneOf } = favour;
    if (!oneOf) return favour;
    const stated = groupBy(listStatedValues(patients, trait), (value) => normaliseValue(trait, value));
    const spellings = oneOf.flatMap((value) =>
      CHILD.test(value) ? [] : (stated.get(normaliseValue(trait, value)) ?? []),
    );
    return { ...favour, oneOf: distinct([...oneOf, ...spellings]) };
  });
}
