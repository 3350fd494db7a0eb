import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import pLimit from "p-limit";
import QuickLRU from "quick-lru";
import Tinypool from "tinypool";
import { contentHash } from "@/lib/base/content-hash";
import { packageFile } from "@/lib/base/package-root";
import type { Episode, EpisodeTask, Faulted, FeedbackTask } from "./policy-worker";

/** A timeout for work inside QuickJS's built-in functions, which the sandbox's work limit cannot count. */
const LAST_RESORT_SECONDS = 120;

export interface Limits {
  signal?: AbortSignal;
  seconds?: number;
}

let pool: Tinypool | undefined;
/** Tasks queue here and not in the pool, so that a task's timeout starts only when it has a thread. */
const inTurn = pLimit(availableParallelism());
const played = new QuickLRU<string, Faulted<Episode>>({ maxSize: 300 });

async function onThread<Value>(
  name: string,
  task: object,
  { signal, seconds = LAST_RESORT_SECONDS }: Limits,
): Promise<Faulted<Value>> {
  signal?.throwIfAborted();
  pool ??= new Tinypool({
    filename: pathToFileURL(packageFile("dist", "policy-worker.js")).href,
    minThreads: 0,
    maxThreads: availableParallelism(),
    idleTimeout: 10_000,
  });
  const late = AbortSignal.timeout(seconds * 1000);
  try {
    return (await pool.run(task, { name, signal: signal ? AbortSignal.any([signal, late]) : late })) as Faulted<Value>;
  } catch (error) {
    if (!late.aborted || signal?.aborted) throw error;
    return { fault: `It was stopped after ${seconds} seconds. Look for a search or a sort of something very large.` };
  }
}

/** Plays an episode in the thread pool. An episode depends only on its task, so recent results are cached. */
export function playEpisode(task: EpisodeTask, limits: Limits = {}): Promise<Faulted<Episode>> {
  const key = contentHash(task);
  return Promise.resolve(
    played.get(key) ??
      inTurn(async () => {
        const episode = played.get(key) ?? (await onThread<Episode>("play", task, limits));
        if (episode.fault === undefined) played.set(key, episode);
        return episode;
      }),
  );
}

export function runFeedback(task: FeedbackTask, limits: Limits = {}): Promise<Faulted<{ text: string }>> {
  return inTurn(() => onThread<{ text: string }>("feedback", task, limits));
}
