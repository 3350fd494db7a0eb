import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import QuickLRU from "quick-lru";
import { getOrCreate } from "@/lib/base/collections";
import { contentHash } from "@/lib/base/content-hash";
import { packageFile } from "@/lib/base/package-root";
import { Thread } from "@/lib/base/thread";
import { sum } from "@/lib/stats/moments";
import { loadSnapshotText, type Batch } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import { findStoredView, listDoneRunIds, listFailedInputs, readDigests, storeView } from "@/lib/store/digests";
import type { BatchFacts } from "@/lib/study-kit/presentation";
import type { AnalysisThread } from "./analysis-thread";
import type { AnswerTo, Details, QuestionName } from "./questions";

const SCRIPT = "analysis-thread.js";
/** A longer text would count as a large object, which V8 is slow to free. */
const CHUNK = 20;
/** V8 would keep 48 MB for new objects, and be no faster. */
const LIMITS = { maxYoungGenerationSizeMb: 12 };
const IDLE_MS = 120_000;
/** Up to this many debates, an answer is quick enough for a page to wait for. */
export const FEW_DEBATES = 3000;
const WAIT_MS = { forFew: 20_000, otherwise: 120 };
/** While a batch runs, its analysis waits this many times its own duration, to leave the processor to the batch. */
const COOLDOWN_FACTOR = 10;

export interface LatestAnswer<Answer> {
  /** Undefined until the first answer has been computed. */
  answer?: Answer;
  /** False while a newer answer is being computed. */
  isCurrent: boolean;
}

function pickFacts({
  id,
  name,
  productVersion,
  failedRuns,
  retriedRuns,
  warnings,
  amendments,
  annotations,
}: Batch): BatchFacts {
  return { id, name, productVersion, failedRuns, retriedRuns, warnings, amendments, annotations };
}

/** Runs analyses of batches on a worker thread, and caches each answer in the database until its batches change. */
export class Analyst {
  private thread: Thread<AnalysisThread> | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private readonly oneAtATime = pLimit(1);
  private readonly inFlight = new Map<string, Promise<string>>();
  private readonly cooldownEnds = new QuickLRU<string, number>({ maxSize: 100 });
  private readonly failures = new QuickLRU<string, unknown>({ maxSize: 100 });
  /** The script names its chunks by content hash, so the script's own hash changes with any analysis code. */
  private readonly codeVersion = contentHash(fs.readFileSync(packageFile("dist", SCRIPT), "utf8"));

  constructor(
    private readonly db: Db,
    private readonly reportError: (error: unknown) => void,
  ) {}

  /** Waits for an answer that covers every debate that these batches have finished. */
  async ask<Name extends QuestionName>(name: Name, batches: Batch[], details: Details<Name>): Promise<AnswerTo<Name>> {
    const { question, version } = this.identify(name, batches, details);
    await this.inFlight.get(question)?.catch(() => undefined);
    const stored = await findStoredView(this.db, question);
    return JSON.parse(
      stored?.version === version ? stored.answer : await this.compute(name, batches, details),
    ) as AnswerTo<Name>;
  }

  /** For pages: if a current answer would be slow, returns the cached answer and recomputes in the background. */
  async askAllowingStale<Name extends QuestionName>(
    name: Name,
    batches: Batch[],
    details: Details<Name>,
  ): Promise<LatestAnswer<AnswerTo<Name>>> {
    const { question, version } = this.identify(name, batches, details);
    const stored = await findStoredView(this.db, question);
    const parseAnswer = (text: string | undefined, isCurrent: boolean): LatestAnswer<AnswerTo<Name>> => ({
      answer: text === undefined ? undefined : (JSON.parse(text) as AnswerTo<Name>),
      isCurrent,
    });
    if (stored?.version === version) return parseAnswer(stored.answer, true);
    const failure = this.failures.get(question);
    if (this.failures.delete(question)) throw failure;

    const isRunning = batches.some(({ status }) => status === "running");
    if (isRunning && stored && (this.inFlight.has(question) || Date.now() < (this.cooldownEnds.get(question) ?? 0)))
      return parseAnswer(stored.answer, false);
    const wasInFlight = this.inFlight.has(question);
    const computing = this.compute(name, batches, details);
    const canWait = sum(batches.map(({ doneRuns }) => doneRuns)) <= FEW_DEBATES && !isRunning;
    const timer = new AbortController();
    const late = sleep(canWait ? WAIT_MS.forFew : WAIT_MS.otherwise, undefined, { signal: timer.signal }).catch(
      () => undefined,
    );
    const answer = await Promise.race([computing, late]).finally(() => timer.abort());
    // A computation that was already in flight may have missed the latest debates, so ask again.
    if (answer !== undefined && wasInFlight && canWait) return this.askAllowingStale(name, batches, details);
    return parseAnswer(answer ?? stored?.answer, answer !== undefined && !wasInFlight);
  }

  /** Precomputes a large batch's views. */
  async prepare(batch: Batch, slugs: string[]): Promise<void> {
    for (const slug of batch.doneRuns > FEW_DEBATES ? slugs : []) await this.ask("view", [batch], { slug });
  }

  /** Stops the thread once queued work is done, which frees the batches that it holds in memory. */
  async forget(): Promise<void> {
    await this.oneAtATime(() => this.thread?.stop());
  }

  private identify(name: QuestionName, batches: Batch[], details: object): { question: string; version: string } {
    return {
      question: contentHash([name, batches.map(({ id }) => id), details]),
      version: contentHash([
        this.codeVersion,
        batches.map((batch) => [pickFacts(batch), batch.doneRuns, batch.scoreRevision]),
      ]),
    };
  }

  private compute(name: QuestionName, batches: Batch[], details: object): Promise<string> {
    const { question, version } = this.identify(name, batches, details);
    return getOrCreate(this.inFlight, question, () => {
      const computing = this.oneAtATime(async () => {
        const startedAt = Date.now();
        const answer = await this.computeOnThread(name, batches, details);
        this.cooldownEnds.set(question, Date.now() + (Date.now() - startedAt) * COOLDOWN_FACTOR);
        // A full disk should not hide an answer that has been computed.
        await storeView(this.db, { question, batchIds: batches.map(({ id }) => id), version, answer }).catch(
          this.reportError,
        );
        return answer;
      }).finally(() => this.inFlight.delete(question));
      computing.catch((error: unknown) => this.failures.set(question, error));
      return computing;
    });
  }

  private async computeOnThread(name: QuestionName, batches: Batch[], details: object): Promise<string> {
    clearTimeout(this.idleTimer);
    const thread = (this.thread = this.thread?.isAlive ? this.thread : new Thread(SCRIPT, { resourceLimits: LIMITS }));
    try {
      const missing = await thread.call(
        "keepOnly",
        Object.fromEntries(batches.map(({ id, scoreRevision }) => [id, scoreRevision])),
      );
      for (const { id, kind, scoreRevision } of batches) {
        if (missing.includes(id))
          await thread.call("open", id, kind, scoreRevision, await loadSnapshotText(this.db, id));
        const unread = await thread.call("unread", id, await listDoneRunIds(this.db, id));
        // The database reads the next chunk while the thread parses the last.
        for (let from = 0, chunk = "[]"; from < unread.length + CHUNK; from += CHUNK)
          [chunk] = await Promise.all([
            readDigests(this.db, unread.slice(from, from + CHUNK)),
            thread.call("add", id, chunk),
          ]);
      }
      const about = await Promise.all(
        batches.map(async (batch) => ({ facts: pickFacts(batch), failed: await listFailedInputs(this.db, batch.id) })),
      );
      return await thread.call("answer", name, about, details);
    } finally {
      // An idle thread is stopped to free its memory.
      this.idleTimer = setTimeout(() => void thread.stop(), IDLE_MS).unref();
    }
  }
}
