import { getOrCreate } from "@/lib/base/collections";
import { anthropicProvider } from "./anthropic-provider";
import { chatCompletionsProvider } from "./chat-completions-provider";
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
import { DEFAULT_RETRIES, withRetries, type Retry, type RetryPolicy } from "./with-retries";

const LISTING_TIMEOUT_MS = 15_000;

export interface CompletedCall<Reply = ModelReply> {
  reply: Reply;
  retries: Retry[];
  durationMs: number;
}

export interface StopSignals {
  /** Start no further try, but let the one in flight finish: it is paid for. */
  stop: AbortSignal;
  abort: AbortSignal;
  /** In place of the usual number. */
  tries?: number;
}

/** What a page may know of a provider: the names of its settings, never their values. */
export interface ProviderStatus {
  name: string;
  state: "set" | "default-address" | "not-set";
  settings: string[];
}

function stateOf({ api, key, baseUrl }: ProviderSettings, isDefaultAddress: boolean): ProviderStatus["state"] {
  if (api !== "chat-completions") return key ? "set" : "not-set";
  return baseUrl && !isDefaultAddress ? "set" : "default-address";
}

export const OLLAMA_DEFAULT_URL = "http://127.0.0.1:11434/v1";

/** Sends a request to the provider that its model names. */
export class ModelGateway {
  private readonly providers = new Map<string, Provider>();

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
    }));
  }

  /** Why this model cannot be called and how to cure that, or null if it can. */
  obstacleTo(model: string): string | null {
    return model === RULES ? null : this.obstacleToProvider(splitModelName(model).provider);
  }

  obstacleToEmbedding(model: string): string | null {
    return whyNoEmbeddings(splitModelName(model).provider) ?? this.obstacleTo(model);
  }

  async complete(request: ModelRequest, signals: StopSignals): Promise<CompletedCall> {
    const { provider: name, id } = splitModelName(request.model);
    const provider = this.provider(name);
    return this.send((signal) => provider.complete(id, request, signal), signals);
  }

  async embed({ model, texts }: EmbeddingRequest, signals: StopSignals): Promise<CompletedCall<EmbeddingReply>> {
    const { provider: name, id } = splitModelName(model);
    const { embed } = this.provider(name);
    if (!embed) throw new ProviderFault(whyNoEmbeddings(name) ?? `${name} has no embedding models.`, "pause");
    return this.send((signal) => embed(id, texts, signal), signals);
  }

  /** Costs nothing, so it also serves as the test of a provider's key and address. */
  async listModels(name: string): Promise<string[]> {
    const ids = await this.provider(name).listModels(AbortSignal.timeout(LISTING_TIMEOUT_MS));
    return ids.toSorted();
  }

  private async send<Reply>(
    request: (signal: AbortSignal) => Promise<Reply>,
    { stop, abort, tries = this.retryPolicy.tries }: StopSignals,
  ): Promise<CompletedCall<Reply>> {
    let startedAt = 0;
    const { value: reply, retries } = await withRetries(
      () => {
        startedAt = performance.now();
        // The SDKs stop their clock at the headers, so a body that stalls needs a limit of its own.
        return request(AbortSignal.any([abort, AbortSignal.timeout(this.timeoutMs * 2)]));
      },
      { ...this.retryPolicy, tries },
      stop,
    );
    return { reply, retries, durationMs: Math.round(performance.now() - startedAt) };
  }

  private obstacleToProvider(name: string): string | null {
    const settings = this.settings.find((provider) => provider.name === name);
    const cure = "in the environment or in .env, then restart Equipoise";
    if (!settings) return `No provider is called "${name}". Set EQUIPOISE_PROVIDER_${name.toUpperCase()}_URL ${cure}.`;
    return stateOf(settings, false) === "not-set"
      ? `There is no key for ${name}. Set ${settings.keySetting} ${cure}.`
      : null;
  }

  private provider(name: string): Provider {
    return getOrCreate(this.providers, name, () => {
      const settings = this.settings.find((provider) => provider.name === name);
      const obstacle = this.obstacleToProvider(name);
      if (!settings || obstacle) throw new ProviderFault(obstacle ?? name, "pause");
      return (settings.api === "anthropic" ? anthropicProvider : chatCompletionsProvider)(settings, this.timeoutMs);
    });
  }
}
