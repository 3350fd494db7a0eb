import { z } from "zod";

export const RULES = "rules";
export const RULES_NOTICE = "rule-based, not a language model";

/** A form sends "provider:" when its model field is empty. That case gets its own message. */
export function orMissingId(message: string): (issue: { input?: unknown }) => string {
  return ({ input }) => (String(input).endsWith(":") ? "Give the model's id." : message);
}

export const modelNameSchema = z
  .string()
  .trim()
  .max(300)
  .regex(/^(rules|[A-Za-z][\w-]*:\S.*)$/, {
    error: orMissingId('Write "rules", or a provider and a model id, such as "ollama:llama3.3".'),
  });

/** The id may itself hold colons and slashes. */
export function splitModelName(model: string): { provider: string; id: string } {
  const colon = model.indexOf(":");
  return { provider: model.slice(0, colon).toLowerCase().replaceAll("-", "_"), id: model.slice(colon + 1) };
}

export function describeModel(model: string): string {
  return model === RULES ? RULES_NOTICE : model;
}

/** Why a provider can never embed, or null. */
export function whyNoEmbeddings(provider: string): string | null {
  return provider === "anthropic"
    ? "Anthropic has no embedding models. Search by keywords, or take the embeddings from another provider; the agents can stay on Anthropic."
    : null;
}

/** One spelling for a model, however its provider's name was typed. */
export function canonicalModel(model: string): string {
  const { provider, id } = splitModelName(model);
  return model.includes(":") ? `${provider}:${id}` : model;
}

/** Ollama forwards a cloud model's prompts to its own servers, even though the call goes to this computer. */
export function isCloudModel(id: string): boolean {
  return /[-:]cloud$/i.test(id.trim());
}
