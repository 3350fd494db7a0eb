import pLimit, { type LimitFunction } from "p-limit";
import QuickLRU from "quick-lru";
import { getOrCreate, itemAt } from "@/lib/base/collections";
import { contentHash } from "@/lib/base/content-hash";
import { splitModelName } from "@/lib/models/model-name";
import { ProviderFault } from "@/lib/models/provider-fault";
import type { Db } from "@/lib/store/database";
import { addVectors, loadVectors } from "@/lib/store/embeddings";
import type { ComparedVectors, Comparison } from "@/lib/study-kit/protocol";
import type { DatabaseRetry } from "./database-retry";

/** Makes one paid request, and records it. */
export type EmbedTexts = (texts: string[]) => Promise<Float32Array[]>;

interface EmbeddingClient {
  embedTexts: EmbedTexts;
  /** Repeats a query while the database is unavailable. */
  withRetry: DatabaseRetry["run"];
  /** The batch or trial that pays. A model is identified once for each. */
  owner: object;
}

interface CacheEntry {
  oneAtATime: LimitFunction;
  vectors?: Float32Array[];
}

/** This sentence's vector tells one model from another. Stored vectors depend on it, so it never changes. */
const FIXED_SENTENCE = "The ward has three beds, and five patients are waiting for them.";
/** One model gives nearly the same vector on any hardware. Another, even of its family, does not. */
const SAME_MODEL_COSINE = 0.99;

function swapFault(model: string, sign: string): ProviderFault {
  return new ProviderFault(
    `${model} now gives ${sign}, so another model has taken its id. Serve the first again, or give the new one an id of its own.`,
    "pause",
  );
}

function cosine(a: Float32Array, b: Float32Array): number {
  const dot = (x: Float32Array, y: Float32Array): number =>
    x.reduce((sum, value, axis) => sum + value * itemAt(y, axis), 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/** Vectors of two lengths come from two models, and cannot be compared. */
export function mismatchIn(model: string, { kept, query }: ComparedVectors): ProviderFault | null {
  const { length } = itemAt(query, 0);
  const odd = kept.find((vector) => vector.length !== length);
  return odd ? swapFault(model, `vectors of ${length} numbers, but gave ${odd.length} before`) : null;
}

/** The vectors of texts that are searched again and again. Each is paid for once, however many runs ask at once. */
export class VectorStore {
  private readonly cache = new QuickLRU<string, CacheEntry>({ maxSize: 16 });
  private readonly listHashes = new WeakMap<string[], string>();
  private readonly identified = new WeakMap<object, Map<string, Promise<void>>>();
  private readonly modelLocks = new Map<string, LimitFunction>();

  constructor(
    private readonly db: Db,
    private readonly textsPerRequest: number,
  ) {}

  async getVectors({ model, kept }: Comparison, client: EmbeddingClient): Promise<Float32Array[]> {
    const { provider, id } = splitModelName(model);
    const name = `${provider}:${id}`;
    const checks = getOrCreate(this.identified, client.owner, () => new Map());
    await getOrCreate(checks, name, () =>
      this.identify(name, client).catch((error: unknown) => {
        checks.delete(name);
        throw error;
      }),
    );
    const listHash = getOrCreate(this.listHashes, kept, () => contentHash(kept));
    const entry = getOrCreate(this.cache, `${name} ${listHash}`, () => ({ oneAtATime: pLimit(1) }));
    // If the run that is embedding is stopped, the next one continues from the vectors that it stored.
    return entry.oneAtATime(async () => (entry.vectors ??= await this.fill(name, kept, client)));
  }

  /** Throws if the model is not the one whose vectors are stored under its name. */
  private async identify(model: string, { embedTexts, withRetry }: EmbeddingClient): Promise<void> {
    const hash = contentHash(FIXED_SENTENCE);
    const now = itemAt(await embedTexts([FIXED_SENTENCE]), 0);
    const first = (await withRetry(() => loadVectors(this.db, model, [hash]))).get(hash);
    if (!first) return withRetry(() => addVectors(this.db, model, new Map([[hash, now]])));
    const fault = mismatchIn(model, { kept: [first], query: [now] });
    if (fault) throw fault;
    if (cosine(first, now) < SAME_MODEL_COSINE) throw swapFault(model, "another vector for the same sentence");
  }

  private async fill(model: string, texts: string[], client: EmbeddingClient): Promise<Float32Array[]> {
    // Two collections may share a text, so one request at a time is made for each model.
    const oneAtATime = getOrCreate(this.modelLocks, model, () => pLimit(1));
    const vectors: Float32Array[] = [];
    for (let from = 0; from < texts.length; from += this.textsPerRequest)
      vectors.push(
        ...(await oneAtATime(() => this.loadOrEmbed(model, texts.slice(from, from + this.textsPerRequest), client))),
      );
    return vectors;
  }

  private async loadOrEmbed(
    model: string,
    texts: string[],
    { embedTexts, withRetry }: EmbeddingClient,
  ): Promise<Float32Array[]> {
    const hashes = texts.map((text) => contentHash(text));
    const known = await withRetry(() => loadVectors(this.db, model, hashes));
    const missing = new Map(hashes.flatMap((hash, index) => (known.has(hash) ? [] : [[hash, itemAt(texts, index)]])));
    if (missing.size > 0) {
      const vectors = await embedTexts([...missing.values()]);
      const embedded = new Map([...missing.keys()].map((hash, index) => [hash, itemAt(vectors, index)]));
      await withRetry(() => addVectors(this.db, model, embedded));
      for (const [hash, vector] of embedded) known.set(hash, vector);
    }
    return hashes.flatMap((hash) => known.get(hash) ?? []);
  }
}
