import type OpenAI from "openai";
import { z } from "zod";
import { stopAtFirstIssues } from "@/lib/base/stop-at-first-issues";
import { replyFromError, statusIn } from "./error-response";
import type { EmbeddingReply, Finish, ModelReply, ProviderSettings, Usage } from "./provider";
import { faultFromBody } from "./provider-fault";
import { answerEnding, splitThinking, type Words } from "./split-thinking";
import { readStopReason } from "./stop-reason";

type Content = string | null | undefined | Part[];

interface Part {
  type?: string;
  text?: Content;
  thinking?: Content;
  summary?: Content;
}

/** A reply's message, including the fields that servers other than OpenAI's add. */
interface Message {
  content?: Content;
  refusal?: string | null;
  reasoning?: Content;
  reasoning_content?: Content;
  reasoning_details?: Content;
  tool_calls?: { function?: { arguments?: unknown } }[] | null;
}

interface Completion {
  choices?: { message?: Message; finish_reason?: string | null; error?: unknown }[];
  usage?: Partial<OpenAI.CompletionUsage> & { prompt_cache_hit_tokens?: number };
  error?: unknown;
}

function readUsage({ usage }: Completion): Usage {
  // Every request has some input, so 0 means that the server does not count tokens.
  const input = usage?.prompt_tokens || null;
  const written = usage?.completion_tokens ?? null;
  // Gemini bills thinking as output, but counts it only in the total.
  const rest = input && usage?.total_tokens ? usage.total_tokens - input : 0;
  return {
    input,
    output: rest > (written ?? 0) ? rest : written,
    cacheRead: usage?.prompt_tokens_details?.cached_tokens ?? usage?.prompt_cache_hit_tokens ?? null,
    cacheWrite: usage?.prompt_tokens_details?.cache_write_tokens ?? null,
  };
}

function readText(content: Content): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content
    .map((part) => readText(typeof part === "string" ? part : (part?.thinking ?? part?.text ?? part?.summary)))
    .join("");
}

function readWords(message: Message, finish: Finish): Words {
  const parts = Array.isArray(message.content) ? message.content : [{ text: message.content }];
  const isThinking = (part: Part): boolean => /think|thought|reason/.test(part?.type ?? "");
  const reasoning = [message.reasoning_content, message.reasoning, message.reasoning_details]
    .map(readText)
    .find(Boolean);
  const calls = (message.tool_calls ?? []).map(({ function: { arguments: given = "" } = {} }) =>
    typeof given === "string" ? given : JSON.stringify(given),
  );
  const content = splitThinking(readText(parts.filter((part) => !isThinking(part))));
  const text = message.refusal || [content.text, ...calls].filter(Boolean).join("\n");
  const thoughts = [readText(parts.filter(isThinking)), content.thinking].filter(Boolean);
  if (text.trim() === "" && thoughts.length === 0 && reasoning && finish === "complete") return answerEnding(reasoning);
  return { text, thinking: [reasoning, ...thoughts].filter(Boolean).join("\n\n") || null };
}

function parseBody(text: string, settings: ProviderSettings): Completion {
  try {
    // Some gateways append a stream's end marker even to a reply that was not streamed.
    return (JSON.parse(text.trimEnd().replace(/data: \[DONE\]$/, "")) as Completion | null) ?? {};
  } catch {
    throw faultFromBody(text, settings);
  }
}

/** Reads the body of a response with status 200. */
export function readCompletion(body: string, settings: ProviderSettings): ModelReply {
  const completion = parseBody(body, settings);
  const usage = readUsage(completion);
  const { message, finish_reason: reason, error = completion.error } = completion.choices?.[0] ?? {};
  if (error) return replyFromError({ status: statusIn({ error }) ?? 200, body: { error }, cost: usage }, settings);
  const finish = message?.refusal ? "refused" : readStopReason(reason, usage, settings);
  if (!message && finish !== "blocked") throw faultFromBody(completion, settings, { cost: usage });
  return { ...readWords(message ?? {}, finish), finish, usage, raw: completion };
}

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
