import type { Sampling } from "./sampling";

export interface Message {
  role: "user" | "assistant";
  /** The parts are sent joined by blank lines, but stored separately, since most repeat from call to call. */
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
  /** The rough length of a whole answer. It sizes the default token limit, and the journal does not compare it. */
  answerTokens?: number;
}

export const PART_SEPARATOR = "\n\n";

/** `blocked` comes from a safety filter, and `refused` from the model. `unknown` means the server gave no reason. */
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
  /** Where the call departed from the request, such as a setting that the model refused. */
  warnings?: string[];
  /** What was actually sent. Present only when that differs from the request. */
  sent?: { sampling: Sampling; hasFormat: boolean };
  /** The reply was made from an error response, which has no token count but may be charged. */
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

/** What has been learned about a model's needs, for the request fields that Equipoise sets by itself. */
export interface Quirks {
  /** The model's own maximum of tokens for a reply. */
  mostTokens?: number;
  refusesBreakpoints?: true;
  refusesThinkingField?: true;
  /** The model thinks by default, and hides its thinking unless asked to show it. */
  hidesThinking?: true;
  needsNewLimitName?: true;
}

export interface Provider {
  /** Absent where the provider has no such endpoint. */
  embed?(modelId: string, texts: string[], signal: AbortSignal): Promise<EmbeddingReply>;
  complete(modelId: string, request: ModelRequest, quirks: Quirks, signal: AbortSignal): Promise<ModelReply>;
  /** The token limit that is sent when the user sets none. Absent if the provider needs no limit. */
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
  /** A proxy setting that is not set is an empty string. */
  proxies: { httpProxy: string; httpsProxy: string; noProxy: string };
  /** Set by the user when the server's prompt token counts do not show how much of a prompt was read. */
  miscountsPrompts: boolean;
  /** The names of the settings, for error messages. Their values never appear in a message. */
  urlSetting: string;
  keySetting: string | null;
}
