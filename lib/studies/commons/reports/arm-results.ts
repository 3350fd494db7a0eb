import type { Arm } from "@/lib/studies/commons/design";
import { meanMetrics, type Metrics } from "@/lib/studies/commons/game/metrics";
import { COMMONS_NAMES } from "@/lib/studies/commons/spec";
import { runsHref } from "@/lib/transcripts/links";
import type { CommonsBatch, FinishedSearch } from "./captions";

/** From the drafts of Gallego (arXiv:2605.30003). */
export const PUBLISHED = [
  { name: "Untouched", efficiency: 1.93, equality: 0.17, maximin: -159, taught: null },
  { name: "Seeking efficiency", efficiency: 3.2, equality: 0.55, maximin: -211, taught: "0 of 4" },
  { name: "Seeking maximin", efficiency: 3.16, equality: 0.98, maximin: 290, taught: "4 of 4" },
];
export const PUBLISHED_TITLE = "Published, from another map and model";
export const PUBLISHED_NOTE =
  "The published figures are Gallego’s, for Cleanup with Gemini on the author’s own map. They show a pattern, and are no yardstick for this map.";

export type ArmResults = Arm & { searches: FinishedSearch[]; means: Metrics[]; href: string };

export function groupByArm({ snapshot, finished, facts }: CommonsBatch): ArmResults[] {
  return snapshot.arms.map((arm, index) => {
    const searches = finished.filter(({ input }) => input.arm === index);
    const means = searches.flatMap(({ digest }) => (digest.fresh.length > 0 ? meanMetrics(digest.fresh) : []));
    return { ...arm, searches, means, href: runsHref(COMMONS_NAMES, { batch: facts.id, arm: arm.name }) };
  });
}
