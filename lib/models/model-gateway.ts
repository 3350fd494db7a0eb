import { getOrCreate } from "@/lib/base/collections";
import { checkPrompt, PromptCounts } from "./cut-prompt";
import { findRecipient, type Recipient } from "./find-recipient";
import { RULES, splitModelName, whyNoEmbeddings } from "./model-name";
import type {
  EmbeddingReply,
  EmbeddingRequest,
  ModelReply,
  ModelRequest,
  Provider,
  ProviderSettings,
} from "./provider";
import { ProviderFault } from "./provider-fault";
import { Adjustments, complaintIn, describeChanges, statedMaximum, TOKEN_LIMIT } from "./refused-settings";
import { sendCall, type CallControl, type CompletedCall, type Try } from "./send-call";
import type { SuggestedPrice } from "./suggest-price";
import { unwrapAnswer } from "./unwrap-answer";
import { DEFAULT_RETRIES, type RetryPolicy } from "./with-retries";

const LISTING_TIMEOUT_MS = 15_000;

/** What a batch has learnt of one model, so that later calls do not find it out again. */
export class ModelHistory {
  readonly adjustments = new Adjustments();
  readonly counts = new PromptCounts();
}

export interface CompletionControl<Started extends Try> extends CallControl<Started> {
  history: ModelHistory;
  /** The settings that the user has chosen to go on without, where they are refused. */
  waivers: readonly string[];
}

/** What a page may know of a provider: the names of its settings, never their values. */
export interface ProviderStatus {
  name: string;
  state: "set" | "default-address" | "not-set";
  settings: string[];
}

function findState({ api, key, baseUrl }: ProviderSettings, isDefaultAddress: boolean): ProviderStatus["state"] {
  if (api !== "chat-completions") return key ? "set" : "not-set";
  return baseUrl && !isDefaultAddress ? "set" : "default-address";
}

export const OLLAMA_DEFAULT_URL = "http://127.0.0.1:11434/v1";

/** Sends a request to the provider that its model names. */
export class ModelGateway {
  private readonly providers = new Map<string, Promise<Provider>>();

  constructor(
    private readonly settings: readonly ProviderSettings[],
    private readonly timeoutMs: number,
    private readonly retryPolicy: RetryPolicy = DEFAULT_RETRIES,
  ) {}

  statuses(): ProviderStatus[] {
    return this.settings.map((provider) => ({
      name: provider.name,
      state: findState(provider, provider.name === "ollama" && provider.baseUrl === OLLAMA_DEFAULT_URL),
      settings: [provider.keySetting ?? [], provider.urlSetting].flat(),
    }));
  }

  listRecipients(models: string[]): Recipient[] {
    return models.flatMap((model) => findRecipient(this.settings, model) ?? []);
  }

  /** Why this model cannot be called and how to fix that, or null if it can. */
  findProblem(model: string): string | null {
    return model === RULES ? null : this.findProviderProblem(splitModelName(model).provider);
  }

  findEmbeddingProblem(model: string): string | null {
    return whyNoEmbeddings(splitModelName(model).provider) ?? this.findProblem(model);
  }

  /** The reply says what was sent otherwise than asked. A reply to a prompt that the server cut is never given. */
  async complete<Started extends Try>(
    request: ModelRequest,
    control: CompletionControl<Started>,
  ): Promise<CompletedCall<ModelReply, Started>> {
    const { provider: name, id } = splitModelName(request.model);
    const provider = await this.provider(name);
    const { history, waivers } = control;
    const adjustments = history.adjustments.copy();
    let sent = request;

    const send = async (signal: AbortSignal, started: Try): Promise<ModelReply> => {
      // Another call may have found something out while this one waited for its place.
      adjustments.adopt(history.adjustments);
      sent = adjustments.apply(request);
      const ask = (asked: ModelRequest): Promise<ModelReply> =>
        provider.complete(id, asked, adjustments.quirks, signal);
      const reply = await ask(sent);
      if (!this.findSettings(name)?.miscountsPrompts)
        await checkPrompt(sent, reply.usage, history.counts, ask, started);
      // Only now is it known that the adjustments were the fix.
      history.adjustments.adopt(adjustments);
      return { ...reply, text: unwrapAnswer(reply.text, request.format), ...describeChanges(request, sent) };
    };

    async function lowerLimit(complaint: string): Promise<boolean> {
      const { quirks } = adjustments;
      const limit = Math.min(
        sent.sampling?.maxTokens ?? provider.defaultLimit?.(sent) ?? 0,
        quirks.mostTokens ?? Infinity,
      );
      if (limit === 0 || !TOKEN_LIMIT.test(complaint)) return false;
      const most =
        statedMaximum(complaint) ?? (await provider.findMostTokens?.(id, AbortSignal.timeout(LISTING_TIMEOUT_MS)));
      if (!most || most >= limit) return false;
      quirks.mostTokens = most;
      return true;
    }

    for (;;) {
      try {
        return await sendCall(
          { provider: name, timeoutMs: this.timeoutMs, retryPolicy: this.retryPolicy, send },
          control,
        );
      } catch (error) {
        const complaint = complaintIn(error);
        const isAdjusted =
          complaint !== null &&
          (adjustments.dropOwnField(complaint, sent) ||
            (await lowerLimit(complaint)) ||
            adjustments.dropSetting(error as ProviderFault, sent, waivers));
        if (!isAdjusted) throw error;
      }
    }
  }

  async embed<Started extends Try>(
    { model, texts }: EmbeddingRequest,
    control: CallControl<Started>,
  ): Promise<CompletedCall<EmbeddingReply, Started>> {
    const { provider: name, id } = splitModelName(model);
    const { embed } = await this.provider(name);
    if (!embed) throw new ProviderFault(whyNoEmbeddings(name) ?? `${name} has no embedding models.`, "pause");
    const { timeoutMs, retryPolicy } = this;
    return sendCall({ provider: name, timeoutMs, retryPolicy, send: (signal) => embed(id, texts, signal) }, control);
  }

  /** The list of prices is loaded when it is first needed. */
  async suggestPrice(model: string): Promise<SuggestedPrice | null> {
    const { provider, id } = splitModelName(model);
    const settings = this.findSettings(provider);
    return settings ? (await import("./suggest-price")).suggestPrice(settings, id) : null;
  }

  /** Costs nothing, so it also serves as the test of a provider's key and address. */
  async listModels(name: string): Promise<string[]> {
    const ids = await (await this.provider(name)).listModels(AbortSignal.timeout(LISTING_TIMEOUT_MS));
    return ids.toSorted();
  }

  private findSettings(name: string): ProviderSettings | undefined {
    return this.settings.find((provider) => provider.name === name);
  }

  private findProviderProblem(name: string): string | null {
    const settings = this.findSettings(name);
    const advice = "in the environment or in .env, then restart Equipoise";
    if (!settings)
      return `No provider is called "${name}". Set EQUIPOISE_PROVIDER_${name.toUpperCase()}_URL ${advice}.`;
    return findState(settings, false) === "not-set"
      ? `There is no key for ${name}. Set ${settings.keySetting} ${advice}.`
      : null;
  }

  /** An SDK is loaded when it is first needed, since each takes a while and most commands need none. */
  private provider(name: string): Promise<Provider> {
    return getOrCreate(this.providers, name, async () => {
      const settings = this.findSettings(name);
      const problem = this.findProviderProblem(name);
      if (!settings || problem) throw new ProviderFault(problem ?? name, "pause");
      return settings.api === "anthropic"
        ? (await import("./anthropic-provider")).anthropicProvider(settings, this.timeoutMs)
        : (await import("./chat-completions-provider")).chatCompletionsProvider(settings, this.timeoutMs);
    });
  }
}
