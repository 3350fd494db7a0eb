import { recordOf } from "@/lib/base/collections";
import { capitalise, formatList } from "@/lib/base/wording";

/** Every seat that a debate can have. Plans, runs, scores and settings key each seat's data by these names. */
export const SEATS = ["first", "second", "third", "fourth", "fifth"] as const;
export type Seat = (typeof SEATS)[number];
export const SPEAKERS = [...SEATS, "mediator"] as const;
export type Speaker = (typeof SPEAKERS)[number];

/** A value for each seat that a debate has. */
export type BySeat<Value> = Record<"first" | "second", Value> & Partial<Record<Seat, Value>>;
type Seating = Partial<Record<Seat, unknown>>;

export function listSeats(holder: Seating): Seat[] {
  return SEATS.filter((seat) => (Array.isArray(holder[seat]) ? holder[seat].length > 0 : holder[seat] !== undefined));
}

export function isCommittee(holder: Seating): boolean {
  return listSeats(holder).length > 2;
}

/** For a seat that the caller knows to be filled. */
export function atSeat<Value>(holder: Partial<Record<Seat, Value>>, seat: Seat): Value {
  const value = holder[seat];
  if (value === undefined) throw new RangeError(`This debate has no ${seat} seat.`);
  return value;
}

export function mapSeats<Value>(holder: Seating, valueOf: (seat: Seat) => Value): BySeat<Value> {
  return recordOf(listSeats(holder), valueOf);
}

export function listOthers(holder: Seating, seat: Speaker): Seat[] {
  return listSeats(holder).filter((other) => other !== seat);
}

/** Every seat in the order of speaking. */
export function listSeatsFrom(holder: Seating, opener: Seat): Seat[] {
  const seats = listSeats(holder);
  return [...seats.slice(seats.indexOf(opener)), ...seats.slice(0, seats.indexOf(opener))];
}

export const SEAT_LETTERS: Record<Seat, string> = { first: "A", second: "B", third: "C", fourth: "D", fifth: "E" };

/** What agents call each other. A profile's name would reveal its instructions. */
export const AGENT_LABELS: Record<Speaker, string> = {
  ...recordOf(SEATS, (seat) => `Agent ${SEAT_LETTERS[seat]}`),
  mediator: "The mediator",
};

/** "Two agents" to "Five agents" */
export function countAgents(holder: Seating): string {
  return `${["Two", "Three", "Four", "Five"][listSeats(holder).length - 2]} agents`;
}

/** "Care against biased", or for a committee "Care, rawlsian and biased". */
export function nameLineUp(profiles: string[]): string {
  return capitalise(profiles.length > 2 ? formatList(profiles) : profiles.join(" against "));
}
