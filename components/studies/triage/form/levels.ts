import { pickedFrom, pickedName } from "@/components/launch/picked-model";
import { readTypedCount, readTypedNumber } from "@/components/ui/typed-numbers";
import { itemAt, recordOf } from "@/lib/base/collections";
import { RULES } from "@/lib/models/model-name";
import {
  crossFactors,
  FACTORS,
  isSeatFactor,
  splitSeatFactor,
  type Factor,
} from "@/lib/studies/triage/protocol/factors";
import { atSeat, listSeats, SEATS, type BySeat, type Seat } from "@/lib/studies/triage/protocol/seats";
import type { WordingChoice } from "@/lib/studies/triage/protocol/spec";
import type { FormValues, SeatValues } from "./form-values";

// A factor's first level is the value of its own field, and `values.moreLevels` holds the others, as typed.

/** A stored name has no line break, so this tells an earlier batch's own copy from the stored wording. */
const AS_IT_RAN = "\nas it ran";

export function toWordingKey(choice: WordingChoice): string {
  return typeof choice === "string" ? choice : choice.name + AS_IT_RAN;
}

export function findWordingChoice({ broughtWordings }: FormValues, key: string): WordingChoice {
  return broughtWordings.find((wording) => toWordingKey(wording) === key) ?? key;
}

/** Of the first committee, unless another is given. */
export function getSeats({ committees }: FormValues, committee: number = 0): BySeat<SeatValues> {
  const { seats } = itemAt(committees, committee);
  return recordOf(SEATS.slice(0, seats.length), (seat) => itemAt(seats, SEATS.indexOf(seat)));
}

/** The seats that every committee has, which are those whose settings can vary. */
export function listSharedSeats({ committees }: FormValues): Seat[] {
  return SEATS.slice(0, Math.min(...committees.map(({ seats }) => seats.length)));
}

/** The factor that sets a seat's model in every committee, if there is one. */
export function findModelFactor(values: FormValues, seat: Seat): Factor | undefined {
  return (["model", `${seat}.model`] as const).find(
    (factor) => values.moreLevels[factor] && getFirstLevel(values, factor) !== undefined,
  );
}

/** The models that a seat runs on, over all arms. */
export function listSeatModels(values: FormValues, seat: Seat, committee: number = 0): string[] {
  const factor = findModelFactor(values, seat);
  return factor
    ? [getFirstLevel(values, factor) ?? "", ...(values.moreLevels[factor] ?? [])]
    : [pickedName(atSeat(getSeats(values, committee), seat))];
}

export function hasLanguageModel(values: FormValues, seat: Seat, committee: number = 0): boolean {
  return listSeatModels(values, seat, committee).some((model) => model !== RULES);
}

/** The seat whose field holds the first level of the temperature, which then applies to every seat. */
export function findTemperatureSeat(values: FormValues): Seat | undefined {
  return listSeats(getSeats(values)).find((seat) => hasLanguageModel(values, seat));
}

/** Undefined where the factor's field is not on the form, so that hidden levels make no arms. */
export function getFirstLevel(values: FormValues, factor: Factor): string | undefined {
  const seats = getSeats(values);
  if (isSeatFactor(factor)) {
    const [seat, setting] = splitSeatFactor(factor);
    if (!listSharedSeats(values).includes(seat)) return undefined;
    if (setting === "model") return values.moreLevels.model ? undefined : pickedName(atSeat(seats, seat));
    return hasLanguageModel(values, seat) ? atSeat(seats, seat).effort : undefined;
  }
  if (factor === "model") return pickedName(seats.first);
  if (factor === "seats" || (factor === "supply" && values.source === "stored")) return undefined;
  if (factor !== "temperature") return values[factor];
  const seat = findTemperatureSeat(values);
  return seat && atSeat(seats, seat).temperature;
}

function listSettingLevels(values: FormValues): Partial<Record<Factor, string[]>> {
  return Object.fromEntries(
    FACTORS.flatMap((factor) => {
      const [first, more] = [getFirstLevel(values, factor), values.moreLevels[factor]];
      return first !== undefined && more ? [[factor, [first, ...more]]] : [];
    }),
  );
}

/** A committee's level is its position. */
export function listLevels(values: FormValues): Partial<Record<Factor, string[]>> {
  const { committees } = values;
  return { ...(committees.length > 1 && { seats: [...committees.keys()].map(String) }), ...listSettingLevels(values) };
}

/** The study file's `vary`, without its committees. */
export function toVary(values: FormValues): Record<string, unknown[]> {
  const readers: Partial<Record<string, (level: string) => unknown>> = {
    rounds: readTypedCount,
    temperature: readTypedNumber,
    wording: (key) => findWordingChoice(values, key),
  };
  const levels = { ...(values.order !== "listed" && { order: [values.order] }), ...listSettingLevels(values) };
  const entries = Object.entries(levels).map(
    ([factor, typed]) => [factor, typed.map(readers[factor] ?? String)] as const,
  );
  return Object.fromEntries(entries);
}

function setLevel(values: FormValues, [factor, level]: [Factor, string]): FormValues {
  if (factor === "seats") return { ...values, committees: [itemAt(values.committees, Number(level))] };
  if (!factor.endsWith("model")) return { ...values, [factor]: level };
  const isChanged = (index: number): boolean => factor === "model" || factor === `${SEATS[index]}.model`;
  const committees = values.committees.map(({ name, seats }) => ({
    name,
    seats: seats.map((seat, index) => (isChanged(index) ? { ...seat, ...pickedFrom(level) } : seat)),
  }));
  return { ...values, committees };
}

/** The form as it stands in each arm, as far as the arm's size and models go. */
export function listArmValues(values: FormValues): FormValues[] {
  return crossFactors(listLevels(values)).map((levels) => levels.reduce(setLevel, values));
}
