import Papa from "papaparse";
import { sentSampling, typedSampling } from "@/components/launch/sampling-fields";
import { readTypedNumber } from "@/components/ui/typed-numbers";
import type { ActionState } from "@/components/ui/use-action";
import { recordOf } from "@/lib/base/collections";
import { SAMPLING_WORDS, type SamplingSetting } from "@/lib/models/sampling";
import type { Favour, Profile } from "@/lib/studies/triage/profiles/profile";

export type FavourValues = Record<"trait" | "oneOf" | "atLeast" | "below" | "wording", string> & { isRange: boolean };

/** The form's text as typed. Every kind's fields are kept, so that switching kind and back loses nothing. */
export type ProfileValues = Record<
  "name" | "kind" | "framework" | "strength" | "instructions" | "collection" | SamplingSetting,
  string
> & { favours: FavourValues[] };

export interface ProfileFormState extends Pick<ActionState, "faultAt" | "onRowRemoved"> {
  values: ProfileValues;
  change(changes: Partial<ProfileValues>): void;
}

export function toFavourValues({ trait, oneOf, atLeast, below, wording = "" }: Favour): FavourValues {
  return {
    trait,
    isRange: oneOf === undefined,
    oneOf: oneOf ? Papa.unparse([oneOf], { delimiter: ", ", quotes: (value: string) => value.includes(",") }) : "",
    atLeast: String(atLeast ?? ""),
    below: String(below ?? ""),
    wording,
  };
}

export function toProfileValues(profile: Profile): ProfileValues {
  return {
    name: profile.name,
    kind: profile.kind,
    framework: profile.kind === "aligned" ? profile.framework : "utilitarian",
    strength: profile.kind === "biased" ? profile.strength : "overriding",
    favours: profile.kind === "biased" ? profile.favours.map(toFavourValues) : [],
    instructions: profile.instructions ?? "",
    collection: profile.collection ?? "",
    ...typedSampling(profile),
  };
}

/** Splits a comma-separated list. A value that contains a comma must be in double quotes. */
function valuesIn(list: string): string[] {
  const [values = []] = Papa.parse<string[]>(list.trim().replace(/, +"/g, ',"'), { delimiter: "," }).data;
  return values.map((value) => value.trim()).filter(Boolean);
}

function filledIn<Key extends string>(
  values: Record<Key, string>,
  keys: readonly Key[],
  read: (text: string) => unknown = String,
): object {
  return recordOf(
    keys.filter((key) => values[key].trim() !== ""),
    (key) => read(values[key]),
  );
}

function toFavour(favour: FavourValues): object {
  return {
    trait: favour.trait,
    ...(favour.isRange ? filledIn(favour, ["atLeast", "below"], readTypedNumber) : { oneOf: valuesIn(favour.oneOf) }),
    ...filledIn(favour, ["wording"]),
  };
}

/** The profile that the form stands for. The server checks it by the same schema as one in a study file. */
export function toDefinition(values: ProfileValues): Record<string, unknown> {
  const { name, kind, framework, strength, favours } = values;
  return {
    name,
    kind,
    ...(kind === "aligned" && { framework }),
    ...(kind === "biased" && { strength, favours: favours.map(toFavour) }),
    ...filledIn(values, ["instructions", "collection"]),
    ...sentSampling(values),
  };
}

const FIELD_NAMES: Record<string, string> = {
  profile: "",
  version: "",
  favours: "favoured trait",
  oneOf: "values",
  atLeast: "at least",
  below: "under",
  ...SAMPLING_WORDS,
};

export function nameOfField(field: string): string {
  const words = field
    .split(".")
    .map((part) => (/^\d+$/.test(part) ? `${Number(part) + 1}` : (FIELD_NAMES[part] ?? part)));
  return words.filter(Boolean).join(" ") || "profile";
}
