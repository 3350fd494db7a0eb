import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import type { Price } from "./prices";
import type { ProviderSettings } from "./provider";

/** The price list ships undated inside its npm package. A test ties this date to the package's version. */
export const PRICE_LIST = { version: "0.1.13", date: "15 October 2026" };

export interface SuggestedPrice {
  price: Price;
  /** Which provider's price this is, and the date of the price list. */
  source: string;
}

/** A price that rises for very long prompts is taken at its first tier. */
function readRate(rate: ModelPrice[string]): number | undefined {
  return typeof rate === "object" ? rate.base : rate;
}

/** Looks a price up in the bundled list, with no network call. Null for a model that the list lacks. */
export function suggestPrice({ name, api, baseUrl }: ProviderSettings, modelId: string): SuggestedPrice | null {
  const byAddress = api === "chat-completions" ? calcPrice({}, modelId, { providerApiUrl: baseUrl }) : null;
  const found = byAddress ?? calcPrice({}, modelId, { providerId: name });
  const rates = found?.model_price ?? {};
  const input = readRate(rates.input_mtok);
  if (!found || input === undefined) return null;
  return {
    price: {
      input,
      output: readRate(rates.output_mtok) ?? 0,
      cacheRead: readRate(rates.cache_read_mtok),
      cacheWrite: readRate(rates.cache_write_mtok),
    },
    source: `${found.provider.name}’s price for ${found.model.id}, as genai-prices listed it on ${PRICE_LIST.date}`,
  };
}
