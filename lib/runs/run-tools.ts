import { storable } from "@/lib/base/storable";
import type { CompletedCall } from "@/lib/models/model-gateway";
import type { EmbeddingReply, EmbeddingRequest, ModelReply, ModelRequest } from "@/lib/models/provider";
import { seededRandom } from "@/lib/stats/random";
import type { Db } from "@/lib/store/database";
import { readJournal, type JournalEntry, type NewJournalEntry, type PromptPart } from "@/lib/store/journal-entries";
import type { ClaimedRun } from "@/lib/store/runs";
import type { RunTools } from "@/lib/study/study-kind";
import type { JournalWriter } from "./journal-writer";
import { embedForRun } from "./journalled-embedding";
import { packEmbedding, packRequest, storableRequest, tokenCount } from "./journalled-request";
import type { VectorStore } from "./vector-store";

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
  call(request: ModelRequest): Promise<CompletedCall>;
  embed(request: EmbeddingRequest): Promise<CompletedCall<EmbeddingReply>>;
  vectors: VectorStore;
  signal: AbortSignal;
}

export interface JournalledTools extends RunTools {
  /** Waits for steps that are still in flight, so that their replies are kept even when the run has thrown. */
  settled(): Promise<unknown>;
}

const NOT_A_CALL = {
  model: null,
  request: null,
  requestHash: null,
  retries: [],
  inputTokens: null,
  outputTokens: null,
};

/** Tools that answer from the journal. Past its end they do the work, or without `live` throw `NotYetAnswered`. */
export function journalledTools(run: RunIdentity, journal: JournalEntry[], live?: LiveWork): JournalledTools {
  const entries = new Map(journal.map((entry) => [entry.step, entry]));
  const inFlight: Promise<unknown>[] = [];

  function replay(entry: Pick<JournalEntry, "step" | "requestHash" | "reply">, requestHash: string | null): unknown {
    if (entry.requestHash !== requestHash) throw new JournalMismatch(run.id, entry.step);
    return JSON.parse(entry.reply);
  }

  type Work = (live: LiveWork) => Promise<Omit<NewJournalEntry, "runId" | "batchId" | "step">>;

  async function answer(step: string, requestHash: string | null, parts: PromptPart[], work: Work): Promise<unknown> {
    const known = entries.get(step);
    if (known) return replay(known, requestHash);
    if (!live) throw new NotYetAnswered(step);
    live.signal.throwIfAborted();
    const entry = { runId: run.id, batchId: run.batchId, step, ...(await work(live)) };
    // If another worker answered this step first, its reply is the one that counts.
    const [earlier] = (await live.writer.write(entry, parts)) ? [] : await readJournal(live.db, [run.id], step);
    return replay(earlier ?? entry, requestHash);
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
      const { parts, ...packed } = packRequest(request);
      return tracked<ModelReply>(
        answer(step, packed.requestHash, parts, async ({ call }) => {
          const { reply, retries, durationMs } = await call(request);
          const tokens = { inputTokens: tokenCount(reply.usage.input), outputTokens: tokenCount(reply.usage.output) };
          return {
            ...packed,
            ...tokens,
            model: request.model,
            reply: JSON.stringify(reply),
            retries: storable(retries),
            durationMs,
          };
        }),
      );
    },
    embedder: (step) => (comparison, choose) => {
      const query = storable(comparison.query);
      const { parts, ...packed } = packEmbedding({ model: comparison.model, texts: query });
      return tracked(
        answer(step, packed.requestHash, parts, async (work) => {
          const place = { runId: run.id, batchId: run.batchId, step };
          const { compared, bill } = await embedForRun(work, place, { ...comparison, query });
          return { ...packed, ...bill, reply: JSON.stringify(choose(compared)) };
        }),
      );
    },
    step: (step, work) =>
      tracked(
        answer(step, null, [], async () => {
          const startedAt = performance.now();
          const reply = JSON.stringify((await work()) ?? null);
          return { ...NOT_A_CALL, reply, durationMs: Math.round(performance.now() - startedAt) };
        }),
      ),
    random: (step) => seededRandom(run.input.seed, step),
    signal: live?.signal ?? new AbortController().signal,
    settled: () => Promise.all(inFlight),
  };
}
