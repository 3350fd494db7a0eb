export interface Sampling {
  temperature?: number;
  topP?: number;
  /** Counts thinking as well as the answer. */
  maxTokens?: number;
}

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
}

export const PART_SEPARATOR = "\n\n";

export type Finish = "complete" | "refused" | "reply-limit" | "context-limit";

/** Null is unknown, never 0. `input` includes the tokens read from and written to a cache. */
export interface Usage {
  input: number | null;
  output: number | null;
  cacheRead: number | null;
  cacheWrite: number | null;
}

export interface ModelReply {
  /** The answer, or the words of a refusal, without any thinking. */
  text: string;
  thinking: string | null;
  finish: Finish;
  usage: Usage;
  /** What was done otherwise than asked, or casts doubt on the reply. */
  warnings?: string[];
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

export interface Provider {
  /** Absent where the provider has no such endpoint. */
  embed?(modelId: string, texts: string[], signal: AbortSignal): Promise<EmbeddingReply>;
  complete(modelId: string, request: ModelRequest, signal: AbortSignal): Promise<ModelReply>;
  listModels(signal: AbortSignal): Promise<string[]>;
}

export interface ProviderSettings {
  name: string;
  api: "anthropic" | "openai" | "chat-completions";
  /** Unset for the SDK's own default. */
  baseUrl: string | undefined;
  key: string | undefined;
  /** The names of the settings, for messages. Their values appear in none. */
  urlSetting: string;
  keySetting: string | null;
}
