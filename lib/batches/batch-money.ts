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

/** The prices of these models: those that are given, or else the stored ones. */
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

/** A budget in money that a model's calls would never count against is no budget. */
export function checkBudget({ usd }: Budget, models: string[], prices: Prices): void {
  const unpriced = models.filter((model) => !prices[model]);
  if (usd === undefined || unpriced.length === 0) return;
  throw InputError.at(
    "budget.usd",
    `${NO_PRICE} ${formatList(unpriced)}. Set one in Settings or with "equipoise price", or give the budget in tokens.`,
  );
}
