import Anthropic from "@anthropic-ai/sdk";
import { connectionTo } from "./connection";
import { faultFromResponse, replyFromError, type ErrorResponse } from "./error-response";
import { modelIdsIn } from "./model-ids";
import { faultFromNetwork } from "./network-fault";
import {
  PART_SEPARATOR,
  type ModelReply,
  type ModelRequest,
  type Provider,
  type ProviderSettings,
  type Quirks,
  type Usage,
} from "./provider";
import { faultFromBody } from "./provider-fault";
import { splitThinking } from "./split-thinking";
import { readStopReason } from "./stop-reason";

/** The API requires `max_tokens`. With a higher limit, a call may take so long that an idle connection is cut. */
const USUAL_LIMIT = 16_000;
const ROOM_FOR_THINKING = 8000;
const CACHED = { cache_control: { type: "ephemeral" } } as const;

function defaultLimit({ answerTokens = 0 }: ModelRequest): number {
  return Math.max(USUAL_LIMIT, Math.ceil((1.25 * answerTokens + ROOM_FOR_THINKING) / 1000) * 1000);
}

function toMessages({ messages, repeatedParts = 0 }: ModelRequest): Anthropic.MessageParam[] {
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

function buildBody(model: string, request: ModelRequest, quirks: Quirks): Anthropic.MessageCreateParamsNonStreaming {
  const { system, format, sampling = {} } = request;
  const effort = sampling.effort as NonNullable<Anthropic.OutputConfig["effort"]> | undefined;
  // The `thinking` field turns thinking on, so it is sent only if the model already thinks or an effort is set.
  const showsThinking = (effort ?? quirks.hidesThinking) && !quirks.refusesThinkingField;
  // The SDK's types no longer list these fields, but older models and other servers still accept them.
  const samplingFields = { temperature: sampling.temperature, top_p: sampling.topP };
  return {
    ...(showsThinking && { thinking: { type: "adaptive", display: "summarized" } }),
    ...sampling.extra,
    model,
    max_tokens: sampling.maxTokens ?? Math.min(defaultLimit(request), quirks.mostTokens ?? Infinity),
    system: system.length > 0 ? [{ type: "text", text: system.join(PART_SEPARATOR), ...CACHED }] : undefined,
    messages: toMessages(request),
    output_config: (format ?? effort) && { format: format && { type: "json_schema", schema: format.schema }, effort },
    ...samplingFields,
  };
}

function readUsage(usage: Partial<Anthropic.Usage> | undefined): Usage {
  const cacheRead = usage?.cache_read_input_tokens ?? null;
  const cacheWrite = usage?.cache_creation_input_tokens ?? null;
  const uncached = usage?.input_tokens ?? null;
  return {
    // Every request has some input, so 0 means that the server does not count tokens.
    input: uncached === null ? null : uncached + (cacheRead ?? 0) + (cacheWrite ?? 0) || null,
    output: usage?.output_tokens ?? null,
    cacheRead,
    cacheWrite,
  };
}

function toModelReply(message: Anthropic.Message, settings: ProviderSettings): ModelReply {
  const { content, stop_reason: reason, stop_details: filter } = message;
  const usage = readUsage(message.usage);
  const { text, thinking } = splitThinking(content.map((block) => (block.type === "text" ? block.text : "")).join(""));
  const called = content.flatMap((block) => (block.type === "tool_use" ? JSON.stringify(block.input) : []));
  const thoughts = content.map((block) => (block.type === "thinking" ? block.thinking : "")).join("");
  // A refusal with details comes from a safety classifier. A refusal without them comes from the model.
  const isBlocked = reason === "refusal" && Boolean(filter);
  return {
    text: isBlocked ? (filter?.explanation ?? filter?.category ?? "") : [text, ...called].filter(Boolean).join("\n"),
    thinking: thoughts || thinking,
    finish: isBlocked ? "blocked" : readStopReason(reason, usage, settings),
    usage,
    raw: message,
  };
}

export function anthropicProvider(settings: ProviderSettings, timeoutMs: number): Provider {
  const client = new Anthropic({
    ...connectionTo(settings, timeoutMs),
    apiKey: settings.key,
    authToken: null,
    streamIdleTimeout: null,
  });

  /** An error in the middle of a stream has headers but no status, and comes after work that is charged. */
  function responseIn(error: unknown): ErrorResponse {
    if (error instanceof SyntaxError) throw faultFromBody(error.message, settings);
    const sent = error instanceof Anthropic.APIError ? (error as InstanceType<typeof Anthropic.APIError>) : null;
    if (!sent?.headers) throw faultFromNetwork(error, settings);
    const { status, headers, error: body = sent.message } = sent;
    return status ? { status, headers, body } : { status: 200, headers, body, cost: "unknown" };
  }

  async function send(
    body: Anthropic.MessageCreateParamsNonStreaming,
    signal: AbortSignal,
  ): Promise<Anthropic.Message> {
    if (body.max_tokens <= USUAL_LIMIT) return client.messages.create(body, { signal });
    return client.messages.stream(body, { signal }).finalMessage();
  }

  return {
    defaultLimit,
    async complete(modelId, request, quirks, signal) {
      let message: Anthropic.Message;
      try {
        message = await send(buildBody(modelId, request, quirks), signal);
      } catch (error) {
        return replyFromError(responseIn(error), settings);
      }
      const { content, usage } = (message ?? {}) as Partial<Anthropic.Message>;
      if (!Array.isArray(content)) throw faultFromBody(message, settings, usage && { cost: readUsage(usage) });
      if (content.some((block) => block.type === "thinking" && !block.thinking)) quirks.hidesThinking = true;
      return toModelReply(message, settings);
    },
    async findMostTokens(modelId, signal) {
      const model = await client.models.retrieve(modelId, {}, { signal }).catch(() => undefined);
      return model?.max_tokens ?? undefined;
    },
    async listModels(signal) {
      const response = await client.models
        .list({ limit: 1000 }, { signal })
        .asResponse()
        .catch((error: unknown) => Promise.reject(faultFromResponse(responseIn(error), settings)));
      return modelIdsIn(response, settings);
    },
  };
}
