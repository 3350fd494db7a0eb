import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { storable } from "@/lib/base/storable";
import { formatList } from "@/lib/base/wording";
import type { Engine } from "@/lib/engine/engine";
import { canonicalModel, modelNameSchema, RULES, splitModelName } from "@/lib/models/model-name";
import { priceSchema } from "@/lib/models/prices";
import { fillMissingPrices, savePrice } from "@/lib/store/prices";
import { saveProviderLimit } from "@/lib/store/provider-limits";

const priceEditSchema = z.strictObject({
  model: modelNameSchema
    .refine((model) => model !== RULES, "Rule-based agents cost nothing.")
    .transform(canonicalModel),
  /** Null removes the price. */
  price: priceSchema.nullable(),
});

const limitSchema = z.int().min(1).max(1_000_000).nullable();

type Money = Pick<Engine, "database" | "models">;

function providerNames({ models }: Money): string[] {
  return models.statuses().map(({ name }) => name);
}

export async function editPrice(engine: Money, input: unknown): Promise<void> {
  const { model, price } = parseInput(priceEditSchema, storable(input));
  const { provider } = splitModelName(model);
  // A price can still be removed after its provider has been.
  if (price && !providerNames(engine).includes(provider))
    throw InputError.at(
      "model",
      `No provider is called "${provider}". Use ${formatList(providerNames(engine), "or")}.`,
    );
  await savePrice(engine.database.db, model, price);
  if (price) await fillMissingPrices(engine.database.db, model, price);
}

/** A limit of null means unlimited. */
export async function editLimit(engine: Money, input: unknown): Promise<void> {
  const { provider, ...limit } = parseInput(
    z.strictObject({ provider: z.enum(providerNames(engine)), inFlight: limitSchema, perMinute: limitSchema }),
    input,
  );
  await saveProviderLimit(engine.database.db, provider, limit);
}
