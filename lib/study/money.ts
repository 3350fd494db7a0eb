import { z } from "zod";
import { modelNameSchema } from "@/lib/models/model-name";
import { budgetSchema, priceSchema } from "@/lib/models/prices";

const MOST_PRICES = 1000;

/** The keys that every kind of study file has for money. */
export const moneyShape = {
  budget: budgetSchema.optional(),
  /** For this batch, in place of the stored ones. */
  prices: z
    .record(modelNameSchema, priceSchema)
    .refine((prices) => Object.keys(prices).length <= MOST_PRICES, `Give at most ${MOST_PRICES} prices.`)
    .meta({ maxProperties: MOST_PRICES })
    .optional(),
};
