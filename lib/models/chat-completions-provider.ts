import OpenAI from "openai";
import { embeddingReplyOf } from "./embedding-reply";
import { plainFetch } from "./plain-fetch";
import {
  PART_SEPARATOR,
  type Finish,
  type ModelReply,
  type ModelRequest,
  type Provider,
  type ProviderSettings,
} from "./provider";
import { faultFromBody, faultFromSdk } from "./provider-fault";
import { modelIdsIn } from "./model-ids";
import { splitThinking } from "./split-thinking";

type Choice = OpenAI.ChatCompletion.Choice & {
  message: { reasoning_content?: string | null; reasoning?: string | null };
};

const FINISHES: Record<string, Finish> = {
  content_filter: "refused",
  refusal: "refused",
  length: "reply-limit",
  model_context_window_exceeded: "context-limit",
};

function bodyOf(
  model: string,
  request: ModelRequest,
  api: ProviderSettings["api"],
): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const { system, messages, format, sampling = {} } = request;
  return {
    model,
    messages: [
      ...(system.length > 0 ? [{ role: "system" as const, content: system.join(PART_SEPARATOR) }] : []),
      ...messages.map(({ role, parts }) => ({ role, content: parts.join(PART_SEPARATOR) })),
    ],
    response_format: format && { type: "json_schema", json_schema: { ...format, strict: true } },
    temperature: sampling.temperature,
    top_p: sampling.topP,
    // OpenAI's reasoning models refuse the old name, and other servers may know no other.
    [api === "openai" ? "max_completion_tokens" : "max_tokens"]: sampling.maxTokens,
  };
}

function wordsOf({ message }: Choice, finish: Finish): Pick<ModelReply, "text" | "thinking"> {
  const reasoning = message.reasoning_content || message.reasoning || null;
  if (message.refusal) return { text: message.refusal, thinking: reasoning };
  // Some servers send a list of parts.
  const parts = [message.content as string | { text?: string }[] | null].flat();
  const content = parts.map((part) => (typeof part === "string" ? part : (part?.text ?? ""))).join("");
  // A server that misplaces the end of the thinking puts the whole answer there.
  if (content.trim() === "" && reasoning && finish === "complete") return splitThinking(reasoning);
  const { text, thinking } = splitThinking(content);
  return { text, thinking: reasoning ?? thinking };
}

function replyOf(completion: OpenAI.ChatCompletion, choice: Choice): ModelReply {
  const finish = choice.message.refusal ? "refused" : (FINISHES[choice.finish_reason] ?? "complete");
  const { usage } = completion;
  return {
    ...wordsOf(choice, finish),
    finish,
    usage: {
      input: usage?.prompt_tokens ?? null,
      // Gemini bills thinking as output, but counts it only in the total.
      output:
        usage?.completion_tokens === undefined
          ? null
          : Math.max(usage.completion_tokens, usage.total_tokens - usage.prompt_tokens || 0),
      cacheRead: usage?.prompt_tokens_details?.cached_tokens ?? null,
      cacheWrite: null,
    },
    raw: completion,
  };
}

/** OpenAI itself, Ollama, and any other server that speaks Chat Completions. */
export function chatCompletionsProvider(settings: ProviderSettings, timeoutMs: number): Provider {
  // The SDK reads OpenAI's credentials from the environment unless told not to, and other servers must not get them.
  const withoutOpenAiAccount = settings.api === "openai" ? {} : { organization: null, project: null };
  const client = new OpenAI({
    apiKey: settings.key ?? "none",
    adminAPIKey: null,
    baseURL: settings.baseUrl ?? null,
    ...withoutOpenAiAccount,
    maxRetries: 0,
    timeout: timeoutMs,
    fetch: plainFetch,
  });

  function rethrow(error: unknown): never {
    if (!(error instanceof OpenAI.APIError)) throw faultFromBody(error, settings);
    const { status, headers, code, type, message } = error as InstanceType<typeof OpenAI.APIError>;
    throw faultFromSdk(
      { status, headers, code, type, message, timedOut: error instanceof OpenAI.APIConnectionTimeoutError },
      settings,
    );
  }

  return {
    async complete(modelId, request, signal) {
      const completion = await client.chat.completions
        .create(bodyOf(modelId, request, settings.api), { signal })
        .catch(rethrow);
      const choice = (completion as Partial<OpenAI.ChatCompletion> | undefined)?.choices?.[0];
      // Gateways report a failure behind them as a choice that ends in "error".
      if (!choice?.message || (choice.finish_reason as string) === "error") throw faultFromBody(completion, settings);
      return replyOf(completion, choice);
    },
    async embed(model, input, signal) {
      // The SDK would ask for base64, which not every server gives.
      const body = await client.embeddings
        .create({ model, input, encoding_format: "float" }, { signal })
        .catch(rethrow);
      return embeddingReplyOf(body, input.length, settings);
    },
    async listModels(signal) {
      return modelIdsIn(await client.models.list({ signal }).asResponse().catch(rethrow), settings);
    },
  };
}
