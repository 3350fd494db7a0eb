import { randomUUID } from "node:crypto";
import { contentHash } from "@/lib/base/content-hash";
import { storable } from "@/lib/base/storable";
import type { ModelReply } from "@/lib/models/provider";
import { seededRandom } from "@/lib/stats/random";
import type { Db } from "@/lib/store/database";
import {
  readJournal,
  type Charge,
  type JournalEntry,
  type NewJournalEntry,
  type PromptPart,
} from "@/lib/store/journal-entries";
import type { ClaimedRun } from "@/lib/store/runs";
import type { ReplyStatus } from "@/lib/study-kit/ask-with-repairs";
import type { RunTools } from "@/lib/study-kit/protocol";
import type { BatchCaller } from "./batch-caller";
import { NO_CHARGE } from "./charge";
import type { DatabaseRetry } from "./database-retry";
import type { JournalWriter } from "./journal-writer";
import { embedForRun } from "./journalled-embedding";
import { packEmbedding, packRequest, storableRequest, type PackedForJournal } from "./journalled-request";
import { StepLedger } from "./step-ledger";
import type { VectorStore } from "./vector-store";
import { UNUSABLE, type WasteGuard } from "./waste-guard";

/** A replay asked something other than what the journal answers. */
export class JournalMismatch extends Error {
  override readonly name = "JournalMismatch";

  constructor(runId: string, step: string) {
    super(
      `Run ${runId} now asks something else at step ${step} than it did when that step was answered, as happens after an upgrade. ` +
        "An old reply never answers a new question. Finish the batch with the Equipoise that began it, or run it again.",
    );
  }
}

/** A replay has reached the end of the journal. */
export class NotYetAnswered extends Error {
  override readonly name = "NotYetAnswered";
}

type RunIdentity = Pick<ClaimedRun, "id" | "batchId" | "input">;

export interface LiveWork {
  db: Db;
  writer: JournalWriter;
  caller: BatchCaller;
  guard: WasteGuard;
  databaseRetry: DatabaseRetry;
  vectors: VectorStore;
  claim: number;
}

export interface JournalledTools extends RunTools {
  /** Waits for steps that are still in flight, so that their replies are kept even when the run has thrown. */
  settled(): Promise<unknown>;
  soFar(): unknown;
  /** How each turn of a model has ended. */
  turns: ReplyStatus[];
  /** Over the steps so far, replayed or new. */
  tally(): { calls: number; hadRetries: boolean };
}

type Recorder = (entry: Charge & Pick<NewJournalEntry, "request" | "reply">) => Promise<unknown>;

/** Tools that answer from the journal. Past its end they do the work, or without `live` throw `NotYetAnswered`. */
export function journalledTools(run: RunIdentity, journal: JournalEntry[], live?: LiveWork): JournalledTools {
  const entries = new Map(journal.map((entry) => [entry.step, entry]));
  const inFlight: Promise<unknown>[] = [];
  const turns: ReplyStatus[] = [];
  const ledgers: StepLedger[] = [];

  let soFar: unknown = null;
  const tally = { calls: 0, hadRetries: journal.some(({ retries }) => retries.length > 0) };

  function replay(entry: NewJournalEntry, requestHash: string): unknown {
    // The first release stored the steps that call no model without a hash.
    const isUnhashed = entry.requestHash === null && entry.model === null;
    if (!isUnhashed && entry.requestHash !== requestHash) throw new JournalMismatch(run.id, entry.step);
    if (entry.model !== null) tally.calls++;
    return JSON.parse(entry.reply);
  }

  async function answer(
    step: string,
    { requestHash, parts }: { requestHash: string; parts: PromptPart[] },
    work: (live: LiveWork, record: Recorder) => Promise<unknown>,
  ): Promise<unknown> {
    const known = entries.get(step);
    if (known) return replay(known, requestHash);
    if (!live) throw new NotYetAnswered(step);
    live.caller.stopped.throwIfAborted();
    return work(live, async (made) => {
      const entry = { runId: run.id, batchId: run.batchId, step, requestHash, ...made };
      const { isFirst, claim } = await live.writer.write(entry, parts);
      // If another worker answered this step first, its reply is the one that counts, and this one is only billed.
      const stored = isFirst ? [] : await live.databaseRetry.run(() => readJournal(live.db, [run.id], step));
      const earlier = stored.find((one) => one.step === step);
      if (earlier && (earlier.reply !== entry.reply || earlier.durationMs !== entry.durationMs))
        await live.writer.write({ ...entry, step: `${step}/unused/${randomUUID()}` }, parts);
      // A worker that stalled stops here, or it would pay for every further step a second time.
      if (claim !== live.claim) throw new Error(`Another worker has taken run ${run.id}.`);
      return replay(earlier ?? entry, requestHash);
    });
  }

  function ledgerFor(step: string, packed: PackedForJournal, { writer }: LiveWork): StepLedger {
    const ledger = new StepLedger(writer, { runId: run.id, batchId: run.batchId, step }, packed, journal);
    ledgers.push(ledger);
    return ledger;
  }

  function tracked<Value>(answering: Promise<unknown>): Promise<Value> {
    inFlight.push(
      answering.then(
        () => null,
        () => null,
      ),
    );
    return answering as Promise<Value>;
  }

  return {
    ask(step, asked) {
      const request = storableRequest(asked);
      const packed = packRequest(request);
      return tracked<ModelReply>(
        answer(step, packed, (work, record) =>
          work.caller.complete(request, ledgerFor(step, packed, work), (reply, charge) =>
            record({ ...charge, request: packed.request, reply: JSON.stringify(reply) }),
          ),
        ),
      );
    },
    countTurn(model, status) {
      const reason = live?.guard.countTurn(model, status);
      turns.push(status);
      if (reason) live?.caller.pause(reason, UNUSABLE);
    },
    embedder: (step) => (comparison, choose) => {
      const query = storable(comparison.query);
      const packed = packEmbedding({ model: comparison.model, texts: query });
      return tracked(
        answer(step, packed, (work, record) =>
          embedForRun(
            work,
            { runId: run.id, batchId: run.batchId, step },
            ledgerFor(step, packed, work),
            { ...comparison, query },
            (compared, charge) =>
              record({ ...charge, request: packed.request, reply: JSON.stringify(choose(compared)) }),
          ),
        ),
      );
    },
    step: (step, inputs, work) =>
      tracked(
        answer(step, { requestHash: contentHash([inputs]), parts: [] }, async (_live, record) => {
          const startedAt = performance.now();
          const reply = JSON.stringify((await work()) ?? null);
          return record({ ...NO_CHARGE, request: null, reply, durationMs: Math.round(performance.now() - startedAt) });
        }),
      ),
    random: (step) => seededRandom(run.input.seed, step),
    showSoFar: (record) => void (soFar = record),
    soFar: () => soFar,
    turns,
    signal: live?.caller.stopped ?? new AbortController().signal,
    tally: () => ({ ...tally, hadRetries: tally.hadRetries || ledgers.some(({ hasFailedTries }) => hasFailedTries) }),
    settled: () => Promise.all(inFlight),
  };
}
