import { z } from "zod";
import { stopAtFirstIssues } from "@/lib/base/stop-at-first-issues";
import type { EmbeddingReply, ProviderSettings } from "./provider";
import { faultFromBody } from "./provider-fault";

const bodySchema = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
  usage: z.object({ prompt_tokens: z.number().nullish() }).nullish(),
});

/** Vectors are stored permanently, so this throws unless there is one for each text, all of the same length. */
export function readEmbeddingReply(body: unknown, texts: number, settings: ProviderSettings): EmbeddingReply {
  const parsed = stopAtFirstIssues(bodySchema).safeParse(body).data;
  const ordered = parsed?.data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)) ?? [];
  const vectors = ordered.map(({ embedding }) => Float32Array.from(embedding));
  if (vectors.length !== texts || vectors.some(({ length }) => length !== vectors[0]?.length))
    throw faultFromBody(body, settings);
  return { vectors, inputTokens: parsed?.usage?.prompt_tokens || null };
}
