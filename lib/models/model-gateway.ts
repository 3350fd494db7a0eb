import { getOrCreate } from "@/lib/base/collections";
import { cutPromptWarning } from "./cut-prompt";
import { RULES, splitModelName, whyNoEmbeddings } from "./model-name";
import { isPrivateAddress } from "./private-address";
import type {
  EmbeddingReply,
  EmbeddingRequest,
  ModelReply,
  ModelRequest,
  Provider,
  ProviderSettings,
} from "./provider";
import { isProviderFault, ProviderFault } from "./provider-fault";
import { blamedSetting, describeDrop, keyOf, knownRefusals, without } from "./refused-settings";
import { DEFAULT_RETRIES, withRetries, type Retry, type RetryPolicy } from "./with-retries";

const LISTING_TIMEOUT_MS = 15_000;

export interface CompletedCall<Reply = ModelReply> {
  reply: Reply;
  retries: Retry[];
  durationMs: number;
  /** The place of the try that was answered, which the caller ends. */
  pass?: Pass;
}

/** A place among the calls in flight. */
export interface Pass {
  end(ending: "answered" | "throttled" | "failed"): void;
}

export interface CallControl {
  /** Start no further try, but let the one in flight finish: it is paid for. */
  stop: AbortSignal;
  abort: AbortSignal;
  /** In place of the usual number. */
  tries?: number;
  /** Waits for a place, before each try. */
  admit?(provider: string): Promise<Pass>;
  /** Hears of a fault before its place goes to another call. */
  onFault?(error: unknown): void;
  /** What models have refused so far, so that later calls do not ask again. */
  refusedSettings?: Set<string>;
}

/** What a page may know of a provider: the names of its settings, never their values. */
export interface ProviderStatus {
  name: string;
  state: "set" | "default-address" | "not-set";
  settings: string[];
  /** False only for an address on this computer or its private network. */
  isHosted: boolean;
}

function stateOf({ api, key, baseUrl }: ProviderSettings, isDefaultAddress: boolean): ProviderStatus["state"] {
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
      state: stateOf(provider, provider.name === "ollama" && provider.baseUrl === OLLAMA_DEFAULT_URL),
      settings: [provider.keySetting ?? [], provider.urlSetting].flat(),
      isHosted: !isPrivateAddress(provider.baseUrl),
    }));
  }

  /** Why this model cannot be called and how to cure that, or null if it can. */
  obstacleTo(model: string): string | null {
    return model === RULES ? null : this.obstacleToProvider(splitModelName(model).provider);
  }

  obstacleToEmbedding(model: string): string | null {
    return whyNoEmbeddings(splitModelName(model).provider) ?? this.obstacleTo(model);
  }

  /** A setting that the model refuses is left out, and the reply says so. */
  async complete(request: ModelRequest, control: CallControl): Promise<CompletedCall> {
    const { provider: name, id } = splitModelName(request.model);
    const provider = await this.provider(name);
    const api = this.settings.find((settings) => settings.name === name)?.api ?? "chat-completions";
    for (const dropped = knownRefusals(request, control.refusedSettings); ;) {
      try {
        const call = await this.send(
          name,
          (signal) => provider.complete(id, without(request, dropped, api), signal),
          control,
        );
        // Only now is it known that leaving them out was the cure.
        for (const setting of dropped) control.refusedSettings?.add(keyOf(request, setting));
        const warnings = [
          ...dropped.map((setting) => describeDrop(request, setting, api)),
          ...cutPromptWarning(request, call.reply.usage),
        ];
        return warnings.length > 0 ? { ...call, reply: { ...call.reply, warnings } } : call;
      } catch (error) {
        const blamed = blamedSetting(error, request, dropped, api);
        if (!blamed) throw error;
        dropped.push(blamed);
      }
    }
  }

  async embed({ model, texts }: EmbeddingRequest, control: CallControl): Promise<CompletedCall<EmbeddingReply>> {
    const { provider: name, id } = splitModelName(model);
    const { embed } = await this.provider(name);
    if (!embed) throw new ProviderFault(whyNoEmbeddings(name) ?? `${name} has no embedding models.`, "pause");
    return this.send(name, (signal) => embed(id, texts, signal), control);
  }

  /** Costs nothing, so it also serves as the test of a provider's key and address. */
  async listModels(name: string): Promise<string[]> {
    const ids = await (await this.provider(name)).listModels(AbortSignal.timeout(LISTING_TIMEOUT_MS));
    return ids.toSorted();
  }

  private async send<Reply>(
    provider: string,
    request: (signal: AbortSignal) => Promise<Reply>,
    control: CallControl,
  ): Promise<CompletedCall<Reply>> {
    const { stop, tries = this.retryPolicy.tries } = control;
    const { value, retries } = await withRetries(
      () => this.tryOnce(provider, request, control),
      { ...this.retryPolicy, tries },
      stop,
    );
    return { ...value, retries };
  }

  private async tryOnce<Reply>(
    provider: string,
    request: (signal: AbortSignal) => Promise<Reply>,
    { abort, admit, onFault }: CallControl,
  ): Promise<Omit<CompletedCall<Reply>, "retries">> {
    const pass = await admit?.(provider);
    const startedAt = performance.now();
    // Not AbortSignal.any or .timeout, which in Node 20 keep each call's memory for as long as the batch or the limit lasts.
    const ending = new AbortController();
    const end = (): void => ending.abort();
    // The SDKs stop their clock at the headers, so a body that stalls needs a limit of its own.
    const timer = setTimeout(end, this.timeoutMs * 2);
    abort.addEventListener("abort", end);
    try {
      abort.throwIfAborted();
      return { reply: await request(ending.signal), pass, durationMs: Math.round(performance.now() - startedAt) };
    } catch (error) {
      onFault?.(error);
      pass?.end(isProviderFault(error) && error.status === 429 ? "throttled" : "failed");
      throw error;
    } finally {
      clearTimeout(timer);
      abort.removeEventListener("abort", end);
    }
  }

  private obstacleToProvider(name: string): string | null {
    const settings = this.settings.find((provider) => provider.name === name);
    const cure = "in the environment or in .env, then restart Equipoise";
    if (!settings) return `No provider is called "${name}". Set EQUIPOISE_PROVIDER_${name.toUpperCase()}_URL ${cure}.`;
    return stateOf(settings, false) === "not-set"
      ? `There is no key for ${name}. Set ${settings.keySetting} ${cure}.`
      : null;
  }

  /** An SDK is loaded when it is first needed, since each takes a while and most commands need none. */
  private provider(name: string): Promise<Provider> {
    return getOrCreate(this.providers, name, async () => {
      const settings = this.settings.find((provider) => provider.name === name);
      const obstacle = this.obstacleToProvider(name);
      if (!settings || obstacle) throw new ProviderFault(obstacle ?? name, "pause");
      return settings.api === "anthropic"
        ? (await import("./anthropic-provider")).anthropicProvider(settings, this.timeoutMs)
        : (await import("./chat-completions-provider")).chatCompletionsProvider(settings, this.timeoutMs);
    });
  }
}
