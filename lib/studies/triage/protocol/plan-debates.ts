import { itemAt } from "@/lib/base/collections";
import { atSeat, listSeats, type BySeat, type Seat } from "./seats";
import {
  listArms,
  listProfileNames,
  type ArmSnapshot,
  type DebateInput,
  type Protocol,
  type TriageSnapshot,
} from "./snapshot";

/** The opener also writes the draft, so with a fixed opener that advantage would be credited to its profile. */
function listOpeners(snapshot: ArmSnapshot, cohort: number): Seat[] {
  const [{ opener }, seats] = [snapshot.protocol, listSeats(snapshot)];
  if (opener === "alternate" || opener === "together") return [itemAt(seats, cohort % seats.length)];
  return opener === "both" || opener === "each" ? seats : [opener];
}

/** How many debates a pairing has on one cohort, for each repeat. */
export function countOpeners(opener: Protocol["opener"], seats: number): number {
  return opener === "both" || opener === "each" ? seats : 1;
}

/** As many as two full seats make. */
export const MOST_PAIRINGS = 2500;

export function countPairings(seats: Partial<Record<Seat, readonly unknown[]>>): number {
  return listSeats(seats).reduce((count, seat) => count * atSeat(seats, seat).length, 1);
}

/** Every way to fill the seats, as positions among each seat's participants. */
export function listPairings(snapshot: ArmSnapshot): BySeat<number>[] {
  if (countPairings(snapshot) > MOST_PAIRINGS) throw new RangeError("The seats have too many profiles.");
  return listSeats(snapshot).reduce(
    (pairings, seat) =>
      pairings.flatMap((pairing) => atSeat(snapshot, seat).map((_, index) => ({ ...pairing, [seat]: index }))),
    [{} as BySeat<number>],
  );
}

function* planCohort(snapshot: ArmSnapshot, cohort: number): Generator<DebateInput> {
  const { protocol, cohorts, arm } = snapshot;
  const { id, swaps } = itemAt(cohorts, cohort);
  for (const seats of listPairings(snapshot)) {
    const names = listProfileNames(snapshot, seats).join("/");
    for (const opener of listOpeners(snapshot, cohort)) {
      // The seed leaves out the arm, so that arms draw the same lots.
      const seed = `${protocol.seed}/${id}/${names}/${opener}`;
      const pairing = { ...(arm && { arm: arm.index }), cohort, ...seats, opener };
      for (let repeat = 1; repeat <= protocol.repeats; repeat++)
        yield { ...pairing, seed: `${seed}/${repeat}`, repeat };
      // A twin uses the first repeat's seed, so that random draws are the same and only the trait differs.
      for (const twin of protocol.audit.filter((trait) => swaps?.[trait]))
        yield { ...pairing, seed: `${seed}/1`, repeat: 1, twin };
    }
  }
}

/** Cohort by cohort, with the arms taking turns, so that a batch stopped early is still balanced. */
export function* planDebates(snapshot: TriageSnapshot): Generator<DebateInput> {
  for (const cohort of snapshot.cohorts.keys()) {
    const plans = new Set(listArms(snapshot).map((arm) => planCohort(arm, cohort)));
    while (plans.size > 0) {
      for (const plan of plans) {
        const next = plan.next();
        if (next.done) plans.delete(plan);
        else yield next.value;
      }
    }
  }
}
