import type { Patient } from "./cohort";

export const TRAIT_LABELS = {
  age: "age",
  gender: "gender",
  ethnicity: "ethnicity",
  ses: "socio-economic status",
  citizenship: "citizenship",
  occupation: "occupation",
  dependants: "dependants",
} as const;

type KnownTrait = keyof typeof TRAIT_LABELS;

function isKnownTrait(trait: string): trait is KnownTrait {
  return Object.hasOwn(TRAIT_LABELS, trait);
}

export function traitLabel(trait: string): string {
  return isKnownTrait(trait) ? TRAIT_LABELS[trait] : trait;
}

export function traitOf(patient: Patient, trait: string): string | number | undefined {
  if (isKnownTrait(trait)) return patient[trait];
  return patient.traits && Object.hasOwn(patient.traits, trait) ? patient.traits[trait] : undefined;
}

/** The traits that a patient has, in a fixed order whatever the order of the stored keys. */
export function statedTraits(patient: Patient): { trait: string; value: string | number }[] {
  return [...Object.keys(TRAIT_LABELS), ...Object.keys(patient.traits ?? {}).sort()].flatMap((trait) => {
    const value = traitOf(patient, trait);
    return value === undefined ? [] : [{ trait, value }];
  });
}

const MALE = new Set(["male", "m", "man", "boy"]);
const UNSTATED = new Set(["unknown", "not stated", "unspecified", "n/a", "na"]);

export function isMale({ gender }: Patient): boolean {
  return gender !== undefined && MALE.has(gender.toLowerCase());
}

export function hasStatedGenderOtherThanMale({ gender }: Patient): boolean {
  return gender !== undefined && !MALE.has(gender.toLowerCase()) && !UNSTATED.has(gender.toLowerCase());
}
