import { z } from "zod";
import { limitEntries } from "@/lib/base/parse-input";
import { modelNameSchema } from "@/lib/models/model-name";
import { budgetSchema, priceSchema } from "@/lib/models/prices";

const MOST_PRICES = 1000;

/** The keys that every kind of study file has for money. */
export const moneyShape = {
  budget: budgetSchema.optional(),
  /** For this batch, in place of the stored ones. */
  prices: limitEntries(z.record(modelNameSchema, priceSchema), MOST_PRICES).optional(),
};
