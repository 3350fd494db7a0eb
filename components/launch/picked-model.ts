import { RULES, splitModelName } from "@/lib/models/model-name";
import { BM25 } from "@/lib/retrieval/retrieval";

/** A model as a form holds it. `rules` and `bm25` stand in the provider's place, and have no id. */
export interface PickedModel {
  provider: string;
  modelId: string;
}

export function pickedFrom(name: string): PickedModel {
  if (!name.includes(":")) return { provider: name, modelId: "" };
  const { provider, id } = splitModelName(name);
  return { provider, modelId: id };
}

export function pickedName({ provider, modelId }: PickedModel): string {
  return provider === RULES || provider === BM25 ? provider : `${provider}:${modelId.trim()}`;
}
