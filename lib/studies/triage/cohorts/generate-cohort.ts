import { capitalise } from "@/lib/base/wording";
import { seededRandom, type Random } from "@/lib/stats/random";
import type { Cohort, Patient } from "./cohort";
import { drawDemographics } from "./demographics";
import { SLOTS } from "./slots";
import { resourcesAt, type Supply } from "./supply";

function drawPatients(random: Random): Patient[] {
  for (;;) {
    const drawn = random
      .shuffle(SLOTS)
      .map((slot) => ({ slot, who: drawDemographics(random.integer(...slot.age), random) }));
    if (new Set(drawn.map(({ who }) => JSON.stringify(who))).size < drawn.length) continue;
    return drawn.map(({ slot, who }, index) => ({
      id: `P${index + 1}`,
      ...who,
      condition: random.pick(slot.conditions),
      survival: random.integer(...slot.survival) / 100,
      needs: Object.fromEntries(Object.entries(slot.needs).map(([id, range]) => [id, random.integer(...range)])),
    }));
  }
}

/** The patients depend on the seed and the number alone: a pilot, a longer batch and a tighter supply all share them. */
export function generateCohort({ seed, number, supply }: { seed: number; number: number; supply: Supply }): Cohort {
  return {
    name: `${capitalise(supply)} cohort ${number}, seed ${seed}`,
    resources: resourcesAt(supply),
    equalityResource: "nursing",
    patients: drawPatients(seededRandom("cohort", seed, number)),
  };
}
