import { isPrivateAddress } from "@/lib/base/private-address";
import { isCloudModel, splitModelName } from "./model-name";
import type { ProviderSettings } from "./provider";

/** Who receives a model's prompts. */
export interface Recipient {
  /** Includes the host name, which is the only part of a provider's URL that is ever shown. */
  name: string;
  /** True if the recipient is outside this computer and its private network. */
  isHosted: boolean;
}

/** Null for rule-based agents and keyword search, which send nothing. */
export function findRecipient(providers: readonly ProviderSettings[], model: string): Recipient | null {
  const { provider, id } = splitModelName(model);
  const settings = model.includes(":") && providers.find(({ name }) => name === provider);
  if (!settings) return null;
  const { api, baseUrl } = settings;
  const isHosted = !isPrivateAddress(baseUrl);
  if (!isHosted && isCloudModel(id)) return { name: "Ollama’s cloud", isHosted: true };
  const host = baseUrl ? new URL(baseUrl).hostname : api === "anthropic" ? "api.anthropic.com" : "api.openai.com";
  return { name: `${provider} at ${host}`, isHosted };
}
