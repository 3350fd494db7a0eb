import { pluralise } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import { SEATS, type Seat } from "./seats";

export const MOST_ARMS = 24;
export const ORDERS = ["listed", "reversed"] as const;

type SeatFactor = `${Seat}.${"model" | "effort"}`;
export const SEAT_FACTORS = SEATS.flatMap((seat): SeatFactor[] => [`${seat}.model`, `${seat}.effort`]);

/** What `vary` can cross. Arms are planned and named in this order, whatever the order in a study file. */
export const FACTORS = [
  ...(["seats", "model", ...SEAT_FACTORS, "temperature", "wording", "answer"] as const),
  ...(["rounds", "closing", "opener", "supply", "order"] as const),
];
export type Factor = (typeof FACTORS)[number];

/** A factor's value in one arm. A wording or a committee goes by its name. */
export interface Level {
  factor: Factor;
  level: string;
}

export function splitSeatFactor(factor: SeatFactor): [Seat, "model" | "effort"] {
  return factor.split(".") as [Seat, "model" | "effort"];
}

export function isSeatFactor(factor: Factor): factor is SeatFactor {
  return factor.includes(".");
}

/** For use inside a sentence: "model", "first agent’s effort". */
export function nameFactor(factor: Factor): string {
  return factor === "order" ? "order of patients" : factor.replace(".", " agent’s ");
}

const OPENINGS: Record<string, string> = {
  alternate: "alternating openers",
  both: "both openers",
  each: "each seat opening",
  together: "all speaking at once",
};

/** Reads after "with", as in "with 3 rounds" and "with tight supply". */
export function describeLevel({ factor, level }: Level): string {
  if (isSeatFactor(factor)) {
    const [seat, setting] = splitSeatFactor(factor);
    if (setting === "effort") return `the ${seat} agent at ${level} effort`;
    return `the ${seat} agent ${level === RULES ? "rule-based" : `on ${level}`}`;
  }
  return {
    seats: level,
    model: level === RULES ? "rule-based agents" : level,
    temperature: `temperature ${level}`,
    wording: `the ${level} wording`,
    answer: `answers in ${level}`,
    rounds: pluralise(Number(level), "round"),
    closing: `the ${level} closing`,
    opener: OPENINGS[level] ?? `the ${level} agent opening`,
    supply: `${level} supply`,
    order: level === "listed" ? "patients as listed" : "patients reversed",
  }[factor];
}

export function nameArm(levels: Level[]): string {
  return levels.map((level) => describeLevel(level).replace(/^the /, "")).join(", ");
}

/** Every way to take one value of each factor. The last factor changes fastest. */
export function crossFactors<Value>(vary: Partial<Record<Factor, readonly Value[]>>): [Factor, Value][][] {
  return FACTORS.reduce<[Factor, Value][][]>(
    (arms, factor) =>
      arms.flatMap((arm) => vary[factor]?.map((value): [Factor, Value][] => [...arm, [factor, value]]) ?? [arm]),
    [[]],
  );
}

export function countArms(vary: Partial<Record<Factor, readonly unknown[]>>): number {
  return FACTORS.reduce((count, factor) => count * (vary[factor]?.length ?? 1), 1);
}
