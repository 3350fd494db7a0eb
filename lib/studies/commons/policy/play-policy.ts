import { EPISODE_STEPS } from "@/lib/studies/commons/game/games";
import { meanMetrics, type Metrics } from "@/lib/studies/commons/game/metrics";
import { mapConcurrently } from "@/lib/study-kit/map-concurrently";
import type { Episode, EpisodeTask, Faulted } from "./policy-worker";
import { playEpisode } from "./run-in-sandbox";

export type Policy = Pick<EpisodeTask, "game" | "helpers" | "source">;

export interface Played {
  /** The means of the episodes. */
  metrics: Metrics;
  episodes: (Omit<Episode, "actions" | "seconds"> & { seed: string })[];
  /** The speed of the whole simulation, on one core. */
  stepsPerSecond: number;
}

/** A fault in any episode is the policy's fault. */
export async function playPolicy(
  policy: Policy,
  seeds: string[],
  { steps = EPISODE_STEPS, signal }: { steps?: number; signal?: AbortSignal } = {},
): Promise<Faulted<Played>> {
  const episodes: Played["episodes"] = [];
  let spent = 0;
  for (const [seed, episode] of await mapConcurrently(
    seeds,
    async (seed) => [seed, await playEpisode({ ...policy, seed, steps }, { signal })] as const,
  )) {
    if (episode.fault !== undefined) return episode;
    const { actions: _actions, seconds, ...kept } = episode;
    episodes.push({ seed, ...kept });
    spent += seconds;
  }
  return {
    metrics: meanMetrics(episodes.map(({ metrics }) => metrics)),
    episodes,
    stepsPerSecond: Math.round((steps * seeds.length) / spent),
  };
}
