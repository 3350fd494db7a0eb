import Anthropic from "@anthropic-ai/sdk";
import { plainFetch } from "./plain-fetch";
import {
  PART_SEPARATOR,
  type Finish,
  type ModelReply,
  type ModelRequest,
  type Provider,
  type ProviderSettings,
  type Usage,
} from "./provider";
import { faultFromBody, faultFromSdk } from "./provider-fault";
import { modelIdsIn } from "./model-ids";
import { splitThinking } from "./split-thinking";

/** The API requires a limit. This one leaves room for thinking. */
const DEFAULT_MAX_TOKENS = 16_000;
const CACHED = { cache_control: { type: "ephemeral" } } as const;

const FINISHES: Partial<Record<Anthropic.StopReason, Finish>> = {
  refusal: "refused",
  max_tokens: "reply-limit",
  model_context_window_exceeded: "context-limit",
};

function messagesOf({ messages, repeatedParts = 0 }: ModelRequest): Anthropic.MessageParam[] {
  return messages.map(({ role, parts }, position) => ({
    role,
    // A block for each part, since the cache matches earlier requests only at the end of a block.
    content: parts.map((part, index) => ({
      type: "text",
      text: index < parts.length - 1 ? part + PART_SEPARATOR : part,
      ...(position === 0 && index === repeatedParts - 1 ? CACHED : {}),
    })),
  }));
}

function bodyOf(model: string, request: ModelRequest): Anthropic.MessageCreateParamsNonStreaming {
  const { system, format, sampling = {} } = request;
  // The SDK's types no longer list these, but older models and other servers still take them.
  const samplingFields = { temperature: sampling.temperature, top_p: sampling.topP };
  return {
    model,
    max_tokens: sampling.maxTokens ?? DEFAULT_MAX_TOKENS,
    system: system.length > 0 ? [{ type: "text", text: system.join(PART_SEPARATOR), ...CACHED }] : undefined,
    messages: messagesOf(request),
    output_config: format && { format: { type: "json_schema", schema: format.schema } },
    ...samplingFields,
  };
}

function usageOf(usage: Partial<Anthropic.Usage> | undefined): Usage {
  const cacheRead = usage?.cache_read_input_tokens ?? null;
  const cacheWrite = usage?.cache_creation_input_tokens ?? null;
  const uncached = usage?.input_tokens ?? null;
  return {
    input: uncached === null ? null : uncached + (cacheRead ?? 0) + (cacheWrite ?? 0),
    output: usage?.output_tokens ?? null,
    cacheRead,
    cacheWrite,
  };
}

function replyOf(message: Anthropic.Message): ModelReply {
  const { text, thinking } = splitThinking(
    message.content.map((block) => (block.type === "text" ? block.text : "")).join(""),
  );
  const thoughts = message.content.map((block) => (block.type === "thinking" ? block.thinking : "")).join("");
  return {
    text: text || (message.stop_details?.explanation ?? ""),
    thinking: thoughts || thinking,
    finish: (message.stop_reason && FINISHES[message.stop_reason]) ?? "complete",
    usage: usageOf(message.usage),
    raw: message,
  };
}

export function anthropicProvider(settings: ProviderSettings, timeoutMs: number): Provider {
  const client = new Anthropic({
    apiKey: settings.key,
    authToken: null,
    baseURL: settings.baseUrl ?? null,
    maxRetries: 0,
    timeout: timeoutMs,
    fetch: plainFetch,
  });

  function rethrow(error: unknown): never {
    if (!(error instanceof Anthropic.APIError)) throw faultFromBody(error, settings);
    const { status, headers, type, message } = error as InstanceType<typeof Anthropic.APIError>;
    throw faultFromSdk(
      { status, headers, type, message, timedOut: error instanceof Anthropic.APIConnectionTimeoutError },
      settings,
    );
  }

  return {
    async complete(modelId, request, signal) {
      const message = await client.messages.create(bodyOf(modelId, request), { signal }).catch(rethrow);
      if (!Array.isArray((message as Partial<Anthropic.Message> | undefined)?.content))
        throw faultFromBody(message, settings);
      return replyOf(message);
    },
    async listModels(signal) {
      return modelIdsIn(await client.models.list({ limit: 1000 }, { signal }).asResponse().catch(rethrow), settings);
    },
  };
}
