import { z } from "zod";
import { parseInput } from "@/lib/base/parse-input";
import { storable } from "@/lib/base/storable";
import { canonicalModel, modelNameSchema, RULES } from "@/lib/models/model-name";
import { priceSchema } from "@/lib/models/prices";
import type { Db } from "@/lib/store/database";
import { savePrice } from "@/lib/store/prices";
import { saveProviderLimit } from "@/lib/store/provider-limits";

const priceEditSchema = z.strictObject({
  model: modelNameSchema
    .refine((model) => model !== RULES, "Rule-based agents cost nothing.")
    .transform(canonicalModel),
  /** Null removes it. */
  price: priceSchema.nullable(),
});

const limitSchema = z.int().min(1).max(1_000_000).nullable();

export async function editPrice(db: Db, input: unknown): Promise<void> {
  const { model, price } = parseInput(priceEditSchema, storable(input));
  await savePrice(db, model, price);
}

/** `providers` are the names that are set up. Null is no limit. */
export async function editLimit(db: Db, providers: string[], input: unknown): Promise<void> {
  const { provider, ...limit } = parseInput(
    z.strictObject({ provider: z.enum(providers), inFlight: limitSchema, perMinute: limitSchema }),
    input,
  );
  await saveProviderLimit(db, provider, limit);
}
