import { itemAt } from "@/lib/base/collections";
import type { InputFault } from "@/lib/base/input-error";
import { formatCount } from "@/lib/base/wording";
import { crossFactors, isSeatFactor, SEAT_FACTORS, splitSeatFactor, type Factor, type Level } from "./factors";
import { MOST_PAIRINGS } from "./plan-debates";
import { SEATS, type Seat } from "./seats";
import { changeSeats, findMediator, listSeatSpecs, writeLevel, type SeatSpec, type TriageSpec } from "./spec";

type LevelValue = Parameters<typeof writeLevel>[0];

/** One arm of a study, as a study of its own. */
export interface ArmSpec {
  /** Empty where there is one arm. A factor with one level is a plain setting. */
  levels: Level[];
  spec: TriageSpec;
  isReversed: boolean;
  /** The field of the study that gives a factor's value in this arm, if it varies. */
  fields: Partial<Record<Factor, string>>;
}

function setLevel(spec: TriageSpec, [factor, value]: [Factor, LevelValue]): TriageSpec {
  if (isSeatFactor(factor)) {
    const [changed, setting] = splitSeatFactor(factor);
    return changeSeats(spec, (given, seat) => (seat === changed ? { ...given, [setting]: value } : given));
  }
  if (factor === "model" || factor === "temperature")
    return changeSeats(spec, (given) => ({ ...given, [factor]: value }));
  if (factor === "seats") return { ...spec, seats: (value as { name: string; seats: SeatSpec[] }).seats };
  if (factor === "supply") return { ...spec, cohorts: { ...spec.cohorts, [factor]: value } as TriageSpec["cohorts"] };
  return factor === "order" ? spec : { ...spec, [factor]: value };
}

export function listArmSpecs({ vary = {}, ...spec }: TriageSpec): ArmSpec[] {
  const locate = ([factor, value]: [Factor, LevelValue]): [Factor, string] => [
    factor,
    `vary.${factor}.${(vary[factor] as LevelValue[]).indexOf(value)}`,
  ];
  return crossFactors<LevelValue>(vary).map((values) => ({
    levels: values.flatMap(([factor, value]) =>
      vary[factor]?.length === 1 ? [] : { factor, level: writeLevel(value) },
    ),
    spec: values.reduce(setLevel, spec),
    isReversed: values.some(([factor, value]) => factor === "order" && value === "reversed"),
    fields: Object.fromEntries(values.map(locate)),
  }));
}

function locateSeats({ fields }: ArmSpec): string {
  return fields.seats ? `${fields.seats}.seats` : "seats";
}

/** The field of the study that holds one of an arm's seats. */
export function locateSeat(arm: ArmSpec, seat: Seat): string {
  return arm.spec.seats ? `${locateSeats(arm)}.${SEATS.indexOf(seat)}` : seat;
}

/** The models that some arm calls, by the field that names each. */
export function listModels(study: TriageSpec): Record<string, string> {
  const named = listArmSpecs(study).flatMap((arm) => {
    const { spec, fields } = arm;
    const seats = listSeatSpecs(spec).map(({ model }, index) => {
      const seat = itemAt(SEATS, index);
      return [fields.model ?? fields[`${seat}.model`] ?? `${locateSeat(arm, seat)}.model`, model] as const;
    });
    // A mediator with no model of its own follows the first seat.
    const mediator = findMediator(spec) && spec.mediator?.model;
    return mediator ? [...seats, ["mediator.model", mediator] as const] : seats;
  });
  return Object.fromEntries(named);
}

/** The settings that an arm's number of seats rules out. */
export function checkSeats(arm: ArmSpec): InputFault[] {
  const { spec, fields } = arm;
  const seats = listSeatSpecs(spec);
  const isAbsent = (seat: string): boolean => (SEATS as readonly string[]).indexOf(seat) >= seats.length;
  const pairings = seats.reduce((count, { profiles }) => count * profiles.length, 1);
  const absent = SEAT_FACTORS.filter((factor) => fields[factor] && isAbsent(splitSeatFactor(factor)[0]));
  const faults: [field: string, message: string | false][] = [
    ...absent.map((factor): [string, string] => [
      `vary.${factor}`,
      `There are only ${seats.length} seats. Add seats, or remove this.`,
    ]),
    [
      fields.opener ?? "opener",
      isAbsent(spec.opener) && `There is no ${spec.opener} seat to open: there are ${seats.length}.`,
    ],
    [
      "quorum",
      typeof spec.quorum === "number" &&
        spec.quorum > seats.length &&
        `A quorum of ${spec.quorum} cannot be met by ${seats.length} seats. Lower it, or add seats.`,
    ],
    [
      locateSeats(arm),
      pairings > MOST_PAIRINGS &&
        `These profiles fill the seats in ${formatCount(pairings)} ways, and a batch has at most ${formatCount(MOST_PAIRINGS)}. Choose fewer.`,
    ],
  ];
  return faults.flatMap(([field, message]) => (message ? { field, message } : []));
}
