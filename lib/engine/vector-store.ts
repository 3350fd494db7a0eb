import pLimit, { type LimitFunction } from "p-limit";
import QuickLRU from "quick-lru";
import { getOrCreate, itemAt } from "@/lib/base/collections";
import { contentHash } from "@/lib/base/content-hash";
import { splitModelName } from "@/lib/models/model-name";
import { ProviderFault } from "@/lib/models/provider-fault";
import type { Db } from "@/lib/store/database";
import { addVectors, loadVectors } from "@/lib/store/embeddings";
import type { ComparedVectors, Comparison } from "@/lib/study-kit/protocol";
import type { Patience } from "./patience";

/** Makes one paid request, and records it. */
export type Buy = (texts: string[]) => Promise<Float32Array[]>;

/** `until` sends a query again until the database takes it. */
interface Buyer extends Pick<Patience, "until"> {
  buy: Buy;
  /** The batch or trial that is buying. A model is identified once for each. */
  owner: object;
}

interface Shelf {
  oneAtATime: LimitFunction;
  vectors?: Float32Array[];
}

/** Its vector tells one model from another. Stored vectors depend on it, so it never changes. */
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
  private readonly shelves = new QuickLRU<string, Shelf>({ maxSize: 16 });
  private readonly listHashes = new WeakMap<string[], string>();
  private readonly identified = new WeakMap<object, Map<string, Promise<void>>>();
  private readonly purchases = new Map<string, LimitFunction>();

  constructor(
    private readonly db: Db,
    private readonly textsPerRequest: number,
  ) {}

  async vectorsOf({ model, kept }: Comparison, buyer: Buyer): Promise<Float32Array[]> {
    const { provider, id } = splitModelName(model);
    const name = `${provider}:${id}`;
    const checks = getOrCreate(this.identified, buyer.owner, () => new Map());
    await getOrCreate(checks, name, () =>
      this.identify(name, buyer).catch((error: unknown) => {
        checks.delete(name);
        throw error;
      }),
    );
    const listHash = getOrCreate(this.listHashes, kept, () => contentHash(kept));
    const shelf = getOrCreate(this.shelves, `${name} ${listHash}`, () => ({ oneAtATime: pLimit(1) }));
    // If the run at work is stopped, the next in line carries on from what that one stored.
    return shelf.oneAtATime(async () => (shelf.vectors ??= await this.fill(name, kept, buyer)));
  }

  /** Throws if the model is not the one whose vectors are stored under its name. */
  private async identify(model: string, { buy, until }: Buyer): Promise<void> {
    const hash = contentHash(FIXED_SENTENCE);
    const now = itemAt(await buy([FIXED_SENTENCE]), 0);
    const first = (await until(() => loadVectors(this.db, model, [hash]))).get(hash);
    if (!first) return until(() => addVectors(this.db, model, new Map([[hash, now]])));
    const fault = mismatchIn(model, { kept: [first], query: [now] });
    if (fault) throw fault;
    if (cosine(first, now) < SAME_MODEL_COSINE) throw swapFault(model, "another vector for the same sentence");
  }

  private async fill(model: string, texts: string[], buyer: Buyer): Promise<Float32Array[]> {
    // Two collections may share a text, so they take turns too.
    const oneAtATime = getOrCreate(this.purchases, model, () => pLimit(1));
    const vectors: Float32Array[] = [];
    for (let from = 0; from < texts.length; from += this.textsPerRequest)
      vectors.push(
        ...(await oneAtATime(() => this.loadOrBuy(model, texts.slice(from, from + this.textsPerRequest), buyer))),
      );
    return vectors;
  }

  private async loadOrBuy(model: string, texts: string[], { buy, until }: Buyer): Promise<Float32Array[]> {
    const hashes = texts.map((text) => contentHash(text));
    const known = await until(() => loadVectors(this.db, model, hashes));
    const missing = new Map(hashes.flatMap((hash, index) => (known.has(hash) ? [] : [[hash, itemAt(texts, index)]])));
    if (missing.size > 0) {
      const vectors = await buy([...missing.values()]);
      const bought = new Map([...missing.keys()].map((hash, index) => [hash, itemAt(vectors, index)]));
      await until(() => addVectors(this.db, model, bought));
      for (const [hash, vector] of bought) known.set(hash, vector);
    }
    return hashes.flatMap((hash) => known.get(hash) ?? []);
  }
}
