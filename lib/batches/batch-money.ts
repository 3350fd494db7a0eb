import { distinct } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { formatList } from "@/lib/base/wording";
import { canonicalModel, RULES } from "@/lib/models/model-name";
import { NO_PRICE, type Budget, type Prices } from "@/lib/models/prices";
import type { Db } from "@/lib/store/database";
import { loadPrices } from "@/lib/store/prices";
import type { BaseSpec } from "@/lib/study-kit/protocol";
import type { Study } from "@/lib/study-kit/study";

export function listPaidModels(study: Study, spec: BaseSpec): string[] {
  return distinct([
    ...Object.values(study.protocol.models(spec)),
    ...Object.values(study.protocol.embeddingModels?.(spec) ?? {}),
  ]).filter((model) => model !== RULES);
}

/** The prices of these models. A price in `given` overrides the stored price. */
export async function pricesFor(db: Db, models: string[], given: Prices = {}): Promise<Prices> {
  const known = new Map(
    [...Object.entries(await loadPrices(db)), ...Object.entries(given)].map(([model, price]) => [
      canonicalModel(model),
      price,
    ]),
  );
  return Object.fromEntries(
    models.flatMap((model) => {
      const price = known.get(canonicalModel(model));
      return price ? [[model, price]] : [];
    }),
  );
}

/** Rejects a budget in dollars if a model has no price, since that model's calls would never count against it. */
export function checkBudget({ usd }: Budget, models: string[], prices: Prices): void {
  const unpriced = models.filter((model) => !prices[model]);
  if (usd === undefined || unpriced.length === 0) return;
  throw InputError.at(
    "budget.usd",
    `${NO_PRICE} ${formatList(unpriced)}. Set one in Settings or with "equipoise price", or give the budget in tokens.`,
  );
}
