import { z } from "zod";
import { limitEntries } from "@/lib/base/parse-input";
import { modelNameSchema } from "@/lib/models/model-name";
import { budgetSchema, priceSchema } from "@/lib/models/prices";

const MOST_PRICES = 1000;

/** The budget and price keys that every kind of study file has. */
export const moneyShape = {
  budget: budgetSchema.optional(),
  /** Overrides the stored prices for this batch. */
  prices: limitEntries(z.record(modelNameSchema, priceSchema), MOST_PRICES).optional(),
};
