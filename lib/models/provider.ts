import type { Sampling } from "./sampling";

export interface Message {
  role: "user" | "assistant";
  /** Sent joined by blank lines, and stored one by one, since most of them repeat from call to call. */
  parts: string[];
}

export interface ModelRequest {
  model: string;
  system: string[];
  messages: Message[];
  /** How many leading parts of the first message later requests repeat, and so are worth caching. */
  repeatedParts?: number;
  /** A flat, closed JSON Schema with every field required. */
  format?: { name: string; schema: Record<string, unknown> };
  sampling?: Sampling;
  /** About how long a whole answer is. It sizes a default limit, and is no part of what the journal compares. */
  answerTokens?: number;
}

export const PART_SEPARATOR = "\n\n";

/** `blocked` is a safety filter's doing, and `refused` the model's own. `unknown` is a server that gave no reason. */
export type Finish = "complete" | "refused" | "blocked" | "reply-limit" | "context-limit" | "unknown";

/** Null is unknown, never 0. `input` includes the tokens read from and written to a cache. */
export interface Usage {
  input: number | null;
  output: number | null;
  cacheRead: number | null;
  cacheWrite: number | null;
}

export const UNKNOWN_USAGE: Usage = { input: null, output: null, cacheRead: null, cacheWrite: null };

export interface ModelReply {
  /** The answer, or the words of a refusal, without any thinking. */
  text: string;
  thinking: string | null;
  finish: Finish;
  usage: Usage;
  /** What was done otherwise than asked. */
  warnings?: string[];
  /** There when what was sent is not what was asked for. */
  sent?: { sampling: Sampling; hasFormat: boolean };
  /** It came as an error, which carries no count of tokens but may be charged. */
  isFromError?: true;
  /** The response body as it arrived. */
  raw: unknown;
}

export interface EmbeddingRequest {
  model: string;
  texts: string[];
}

export interface EmbeddingReply {
  /** In the order of the texts. */
  vectors: Float32Array[];
  inputTokens: number | null;
}

/** What a model was found to need of the fields that Equipoise chooses by itself. */
export interface Quirks {
  /** Its own maximum of tokens for a reply. */
  mostTokens?: number;
  refusesBreakpoints?: true;
  refusesThinkingField?: true;
  /** It thinks unasked, and hides the thinking unless asked to show it. */
  hidesThinking?: true;
  needsNewLimitName?: true;
}

export interface Provider {
  /** Absent where the provider has no such endpoint. */
  embed?(modelId: string, texts: string[], signal: AbortSignal): Promise<EmbeddingReply>;
  complete(modelId: string, request: ModelRequest, quirks: Quirks, signal: AbortSignal): Promise<ModelReply>;
  /** The token limit that it sends when the user sets none. Absent where none is needed. */
  defaultLimit?(request: ModelRequest): number;
  /** The model's own maximum, where the provider publishes it. */
  findMostTokens?(modelId: string, signal: AbortSignal): Promise<number | undefined>;
  listModels(signal: AbortSignal): Promise<string[]>;
}

export interface ProviderSettings {
  name: string;
  api: "anthropic" | "openai" | "chat-completions";
  /** Unset for the SDK's own default. */
  baseUrl: string | undefined;
  key: string | undefined;
  headers: Record<string, string>;
  /** Empty where unset. */
  proxies: { httpProxy: string; httpsProxy: string; noProxy: string };
  /** The user says that its counts of prompt tokens show nothing about what it read. */
  miscountsPrompts: boolean;
  /** The names of the settings, for messages. Their values appear in none. */
  urlSetting: string;
  keySetting: string | null;
}
