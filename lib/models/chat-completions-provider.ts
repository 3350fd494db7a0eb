import OpenAI from "openai";
import { readCompletion, readEmbeddingReply } from "./chat-completions-reply";
import { connectionTo } from "./connection";
import { faultFromResponse, replyFromError, type ErrorResponse } from "./error-response";
import { modelIdsIn } from "./model-ids";
import { faultFromNetwork } from "./network-fault";
import { PART_SEPARATOR, type ModelRequest, type Provider, type ProviderSettings, type Quirks } from "./provider";
import { faultFromBody } from "./provider-fault";

const BREAKPOINT = { prompt_cache_breakpoint: { mode: "explicit" } } as const;
/**
 * A request may write four cache breakpoints, and the system prompt takes one. The earlier of the other three match
 * what the last turns wrote.
 */
const MARKED_PARTS = 3;

class Client extends OpenAI {
  constructor(settings: ProviderSettings, timeoutMs: number) {
    // The SDK reads OpenAI's credentials and headers from the environment, and other servers must not get them.
    const withoutAccount = settings.api === "openai" ? {} : { organization: null, project: null };
    super({
      ...connectionTo(settings, timeoutMs),
      apiKey: settings.key ?? "none",
      adminAPIKey: null,
      ...withoutAccount,
    });
    this._options.defaultHeaders = { ...(settings.key ? {} : { authorization: null }), ...settings.headers };
  }

  /** The SDK keeps only the body's `error` field, which a list or a bare message lacks. */
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): InstanceType<typeof OpenAI.APIError> {
    return super.makeStatusError(status, { error: body ?? text }, text, headers);
  }
}

/** GPT-5.6 and later cache only up to a breakpoint. Earlier models cache any prefix, and refuse the field. */
function takesBreakpoints(model: string): boolean {
  const [, major = 0, minor = 0] = (/\bgpt-(\d)(?:\.(\d+))?\b/i.exec(model) ?? []).map((part) => Number(part ?? 0));
  return major > 5 || (major === 5 && minor >= 6);
}

function toMessages(
  { system, messages, repeatedParts = 0 }: ModelRequest,
  hasBreakpoints: boolean,
): OpenAI.ChatCompletionMessageParam[] {
  const contentOf = (parts: string[], marked: number): string | OpenAI.ChatCompletionContentPartText[] =>
    hasBreakpoints && marked > 0
      ? parts.map((part, index) => ({
          type: "text",
          text: index < parts.length - 1 ? part + PART_SEPARATOR : part,
          ...(index < marked && index >= marked - MARKED_PARTS ? BREAKPOINT : {}),
        }))
      : parts.join(PART_SEPARATOR);
  return [
    ...(system.length > 0 ? [{ role: "system" as const, content: contentOf([system.join(PART_SEPARATOR)], 1) }] : []),
    ...messages.map(({ role, parts }, position) => ({
      role,
      content: contentOf(parts, position === 0 ? repeatedParts : 0),
    })),
  ];
}

function buildBody(
  model: string,
  request: ModelRequest,
  quirks: Quirks,
  api: ProviderSettings["api"],
): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const { format, sampling = {} } = request;
  const hasBreakpoints = takesBreakpoints(model) && !quirks.refusesBreakpoints;
  return {
    ...sampling.extra,
    model,
    messages: toMessages(request, hasBreakpoints),
    // Otherwise the provider also writes the whole prompt to its cache, at a higher price, and no call reads it.
    prompt_cache_options: hasBreakpoints ? { mode: "explicit" } : undefined,
    response_format: format && { type: "json_schema", json_schema: { ...format, strict: true } },
    // Some gateways stream unless they are told not to.
    stream: false,
    temperature: sampling.temperature,
    top_p: sampling.topP,
    reasoning_effort: sampling.effort,
    // OpenAI's reasoning models refuse `max_tokens`, and other servers may not know `max_completion_tokens`.
    [api === "openai" || quirks.needsNewLimitName ? "max_completion_tokens" : "max_tokens"]: sampling.maxTokens,
  };
}

/** OpenAI itself, Ollama, and any other server that speaks Chat Completions. */
export function chatCompletionsProvider(settings: ProviderSettings, timeoutMs: number): Provider {
  const client = new Client(settings, timeoutMs);

  function responseIn(error: unknown): ErrorResponse {
    if (error instanceof SyntaxError) throw faultFromBody(error.message, settings);
    const sent = error instanceof OpenAI.APIError ? (error as InstanceType<typeof OpenAI.APIError>) : null;
    if (!sent?.status) throw faultFromNetwork(error, settings);
    return { status: sent.status, headers: sent.headers, body: sent.error };
  }

  function rethrow(error: unknown): never {
    throw faultFromResponse(responseIn(error), settings);
  }

  return {
    async complete(modelId, request, quirks, signal) {
      let body: string;
      try {
        const sending = client.chat.completions.create(buildBody(modelId, request, quirks, settings.api), { signal });
        body = await (await sending.asResponse()).text();
      } catch (error) {
        return replyFromError(responseIn(error), settings);
      }
      return readCompletion(body, settings);
    },
    async embed(model, input, signal) {
      // The SDK would ask for base64, which not every server gives.
      const body = await client.embeddings
        .create({ model, input, encoding_format: "float" }, { signal })
        .catch(rethrow);
      return readEmbeddingReply(body, input.length, settings);
    },
    async listModels(signal) {
      return modelIdsIn(await client.models.list({ signal }).asResponse().catch(rethrow), settings);
    },
  };
}
