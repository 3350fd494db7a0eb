import { z } from "zod";
import { modelNameSchema } from "@/lib/models/model-name";
import { budgetSchema, priceSchema } from "@/lib/models/prices";

/** The keys that every kind of study file has for money. */
export const moneyShape = {
  budget: budgetSchema.optional(),
  /** For this batch, in place of the stored ones. */
  prices: z.record(modelNameSchema, priceSchema).optional(),
};
