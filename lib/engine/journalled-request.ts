import QuickLRU from "quick-lru";
import { distinct, getOrCreate } from "@/lib/base/collections";
import { contentHash } from "@/lib/base/content-hash";
import { storableText } from "@/lib/base/storable";
import { computeBill, type Prices } from "@/lib/models/prices";
import { PART_SEPARATOR, type EmbeddingRequest, type ModelReply, type ModelRequest } from "@/lib/models/provider";
import { samplingSent } from "@/lib/models/sampling";
import type { Db } from "@/lib/store/database";
import { readJournal, readPromptParts, type Charge, type PromptPart, type Retry } from "@/lib/store/journal-entries";
import { toSpending } from "./charge";

/** A request with the hash of each text in place of the text. */
type PackedRequest = Omit<ModelRequest, "format"> & { format?: string };

export function mapTexts<Request extends Pick<ModelRequest, "system" | "messages">>(
  request: Request,
  change: (text: string) => string,
): Request {
  return {
    ...request,
    system: request.system.map(change),
    messages: request.messages.map(({ role, parts }) => ({ role, parts: parts.map(change) })),
  };
}

/** Each message under its role, with its parts joined as a provider receives them. */
export function requestAsText({ system, messages }: ModelRequest): string {
  return [{ role: "system", parts: system }, ...messages]
    .filter(({ parts }) => parts.length > 0)
    .map(({ role, parts }) => `[${role}]\n${parts.join(PART_SEPARATOR)}`)
    .join("\n\n");
}

/** What is sent must be what is stored, so text that PostgreSQL would refuse is cleaned before both. */
export function storableRequest(request: ModelRequest): ModelRequest {
  return mapTexts(request, storableText);
}

const hashes = new QuickLRU<string, string>({ maxSize: 1000 });

export interface PackedForJournal {
  request: string;
  requestHash: string;
  parts: PromptPart[];
}

export function packRequest({ answerTokens: _answerTokens, ...request }: ModelRequest): PackedForJournal {
  const parts: PromptPart[] = [];
  const keep = (text: string): string => {
    const hash = getOrCreate(hashes, text, () => contentHash(text));
    parts.push({ hash, text });
    return hash;
  };
  const packed: PackedRequest = {
    ...mapTexts(request, keep),
    format: request.format && keep(JSON.stringify(request.format)),
  };
  return { request: JSON.stringify(packed), requestHash: contentHash(packed), parts };
}

export function packEmbedding({ model, texts }: EmbeddingRequest): PackedForJournal {
  const parts = texts.map((text) => ({ hash: contentHash(text), text }));
  const packed: EmbeddingRequest = { model, texts: parts.map(({ hash }) => hash) };
  return { request: JSON.stringify(packed), requestHash: contentHash(packed), parts };
}

/** Without what the provider refused. */
export function requestAsSent(request: ModelRequest, reply: ModelReply | null): ModelRequest {
  if (!reply?.warnings) return request;
  return {
    ...request,
    sampling: samplingSent(request, reply),
    format: reply.sent?.hasFormat === false ? undefined : request.format,
  };
}

/** A journal entry as a reader sees it. */
export interface RecordedStep {
  runId: string;
  step: string;
  at: string;
  durationMs: number;
  /** False for a try that gave no result, which has no reply. */
  answered: boolean;
  retries: Retry[];
  /** Null when its price or its tokens are unknown. */
  costUsd: number | null;
  /** What the bill is made from. */
  charge: Omit<Charge, "durationMs" | "answered" | "retries" | "closes">;
  /** There for a call to an embedding model. `query` is empty in one that embedded passages. */
  embedding?: { model: string; query: string[]; inputTokens: number | null };
  /** Null for a step that asks no question of a language model, whose value then stands in `reply`. */
  request: ModelRequest | null;
  reply: ModelReply;
}

/** One step, with the faults of the tries before it. */
export async function readStep(db: Db, runId: string, prices: Prices, name: string): Promise<RecordedStep | undefined> {
  const tries = await readSteps(db, [runId], prices, name);
  const step = tries.find(({ step }) => step === name);
  return step && { ...step, retries: tries.flatMap(({ retries }) => retries) };
}

export async function readSteps(db: Db, runIds: string[], prices: Prices, onlyStep?: string): Promise<RecordedStep[]> {
  const entries = (await readJournal(db, runIds, onlyStep)).map((entry) => {
    const asked = JSON.parse(entry.request ?? "null") as PackedRequest | EmbeddingRequest | null;
    return asked && "texts" in asked
      ? { ...entry, packed: null, query: asked.texts }
      : { ...entry, packed: asked, query: [] };
  });
  const wanted = entries.flatMap(({ packed, query }) =>
    packed ? [...packed.system, ...packed.messages.flatMap(({ parts }) => parts), packed.format ?? []].flat() : query,
  );
  const batchIds = distinct(entries.map(({ batchId }) => batchId));
  const texts = wanted.length > 0 ? await readPromptParts(db, batchIds, distinct(wanted)) : new Map<string, string>();
  const textOf = (hash: string): string => {
    const text = texts.get(hash);
    if (text === undefined) throw new Error(`The journal lacks the prompt part ${hash}.`);
    return text;
  };
  return entries.map((entry) => {
    const { runId, step, createdAt, durationMs, answered, retries, model, inputTokens, packed, query } = entry;
    const { outputTokens, cacheReadTokens, cacheWriteTokens, estimatedInput, estimatedOutput } = entry;
    const reply = JSON.parse(entry.reply) as ModelReply;
    const format = packed?.format ? (JSON.parse(textOf(packed.format)) as ModelRequest["format"]) : undefined;
    return {
      costUsd: computeBill(toSpending(entry), prices).usd,
      ...{ runId, step, at: createdAt.toISOString(), durationMs, answered, retries },
      charge: { model, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, estimatedInput, estimatedOutput },
      ...(model !== null && answered && !packed && { embedding: { model, query: query.map(textOf), inputTokens } }),
      request: packed && requestAsSent({ ...mapTexts(packed, textOf), format }, reply),
      reply,
    };
  });
}
