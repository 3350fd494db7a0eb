import { countOf, formatCount } from "@/lib/base/wording";
import { seededRandom } from "@/lib/stats/random";
import { MAX_COHORTS, MAX_PATIENTS } from "@/lib/triage/cohorts/cohort";
import type { Reading } from "./reading";
import type { TableFaults } from "./table-faults";

/**
 * Without replacement, since intervals and tests take cohorts to be independent. The same rows and seed give the same
 * cohorts, and drawing more leaves the earlier ones as they were.
 */
export function drawCohorts<Item>(pool: Item[], draw: NonNullable<Reading["draw"]>, faults: TableFaults): Item[][] {
  function whole(field: string, text: string, least: number, most: number): number | null {
    const number = /^\s*\d+\s*$/.test(text) ? Number(text) : NaN;
    if (number >= least && number <= most) return number;
    faults.add(field, `Give a whole number from ${least} to ${formatCount(most)}.`);
    return null;
  }
  const count = whole("Cohorts to draw", draw.cohorts, 1, MAX_COHORTS);
  const size = whole("Patients in each", draw.size, 1, MAX_PATIENTS);
  const seed = whole("Seed", draw.seed, 0, 1_000_000_000);
  if (count === null || size === null || seed === null) return [];
  if (count * size > pool.length) {
    const most = countOf(Math.floor(pool.length / size), "cohort");
    faults.add(
      "Cohorts to draw",
      `No patient is drawn twice, so ${countOf(pool.length, "row")} give at most ${most} of ${size}.`,
    );
    return [];
  }
  const shuffled = seededRandom("draw", seed).shuffle(pool);
  return Array.from({ length: count }, (_, index) => shuffled.slice(index * size, (index + 1) * size));
}
