import { pickedFrom, pickedName } from "@/components/launch/picked-model";
import { readTypedCount, readTypedNumber } from "@/components/ui/typed-numbers";
import { recordOf } from "@/lib/base/collections";
import { RULES } from "@/lib/models/model-name";
import { SEATS, type Seat } from "@/lib/studies/triage/protocol/debate";
import {
  crossFactors,
  FACTORS,
  isSeatFactor,
  splitSeatFactor,
  type Factor,
} from "@/lib/studies/triage/protocol/factors";
import type { WordingChoice } from "@/lib/studies/triage/protocol/spec";
import type { FormValues } from "./form-values";

// A factor's first level is the value of its own field, and `values.moreLevels` holds the others, as typed.

/** A stored name has no line break, so this tells an earlier batch's own copy from the stored wording. */
const AS_IT_RAN = "\nas it ran";

export function toWordingKey(choice: WordingChoice): string {
  return typeof choice === "string" ? choice : choice.name + AS_IT_RAN;
}

export function findWordingChoice({ broughtWordings }: FormValues, key: string): WordingChoice {
  return broughtWordings.find((wording) => toWordingKey(wording) === key) ?? key;
}

/** The models that a seat runs on, over all arms. */
export function listSeatModels(values: FormValues, seat: Seat): string[] {
  const shared = values.moreLevels.model;
  return [pickedName(values[shared ? "first" : seat]), ...(shared ?? values.moreLevels[`${seat}.model`] ?? [])];
}

export function hasLanguageModel(values: FormValues, seat: Seat): boolean {
  return listSeatModels(values, seat).some((model) => model !== RULES);
}

/** The seat whose field holds the first level of the temperature, which then applies to every seat. */
export function findTemperatureSeat(values: FormValues): Seat | undefined {
  return SEATS.find((seat) => hasLanguageModel(values, seat));
}

/** Undefined where the factor's field is not on the form, so that hidden levels make no arms. */
export function getFirstLevel(values: FormValues, factor: Factor): string | undefined {
  if (isSeatFactor(factor)) {
    const [seat, setting] = splitSeatFactor(factor);
    if (setting === "model") return values.moreLevels.model ? undefined : pickedName(values[seat]);
    return hasLanguageModel(values, seat) ? values[seat].effort : undefined;
  }
  if (factor === "model") return pickedName(values.first);
  if (factor === "supply" && values.source === "stored") return undefined;
  if (factor !== "temperature") return values[factor];
  const seat = findTemperatureSeat(values);
  return seat && values[seat].temperature;
}

export function listLevels(values: FormValues): Partial<Record<Factor, string[]>> {
  return Object.fromEntries(
    FACTORS.flatMap((factor) => {
      const [first, more] = [getFirstLevel(values, factor), values.moreLevels[factor]];
      return first !== undefined && more ? [[factor, [first, ...more]]] : [];
    }),
  );
}

/** The study file's `vary`. Undefined where nothing varies. */
export function toVary(values: FormValues): Record<string, unknown[]> | undefined {
  const readers: Partial<Record<string, (level: string) => unknown>> = {
    rounds: readTypedCount,
    temperature: readTypedNumber,
    wording: (key) => findWordingChoice(values, key),
  };
  const levels = { ...(values.order !== "listed" && { order: [values.order] }), ...listLevels(values) };
  const entries = Object.entries(levels).map(
    ([factor, typed]) => [factor, typed.map(readers[factor] ?? String)] as const,
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function setLevel(values: FormValues, [factor, level]: [Factor, string]): FormValues {
  if (factor === "model")
    return { ...values, ...recordOf(SEATS, (seat) => ({ ...values[seat], ...pickedFrom(level) })) };
  if (!isSeatFactor(factor)) return { ...values, [factor]: level };
  const [seat, setting] = splitSeatFactor(factor);
  return setting === "model" ? { ...values, [seat]: { ...values[seat], ...pickedFrom(level) } } : values;
}

/** The form as it stands in each arm, as far as the arm's size and models go. */
export function listArmValues(values: FormValues): FormValues[] {
  return crossFactors(listLevels(values)).map((levels) => levels.reduce(setLevel, values));
}
