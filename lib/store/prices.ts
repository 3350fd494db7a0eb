import type { Price, Prices } from "@/lib/models/prices";
import type { Db } from "./database";

export async function loadPrices(db: Db): Promise<Prices> {
  const rows = await db.price.findMany({ orderBy: { model: "asc" } });
  return Object.fromEntries(
    rows.map(({ model, input, output, cacheRead, cacheWrite }) => [
      model,
      { input, output, cacheRead: cacheRead ?? undefined, cacheWrite: cacheWrite ?? undefined },
    ]),
  );
}

/** Null removes the price. */
export async function savePrice(db: Db, model: string, price: Price | null): Promise<void> {
  if (!price) return void (await db.price.deleteMany({ where: { model } }));
  const data = { cacheRead: null, cacheWrite: null, ...price };
  await db.price.upsert({ where: { model }, create: { model, ...data }, update: data });
}

/** Gives the price to each batch that has called the model without one. `model` is in its canonical spelling. */
export async function fillMissingPrices(db: Db, model: string, price: Price): Promise<void> {
  await db.$executeRaw`
    UPDATE "Batch" SET prices = missing.prices || "Batch".prices
    FROM (SELECT "batchId", jsonb_object_agg(model, ${JSON.stringify(price)}::jsonb) AS prices FROM "Spending"
      WHERE replace(lower(split_part(model, ':', 1)), '-', '_') || substr(model, strpos(model, ':')) = ${model} GROUP BY 1) missing
    WHERE id = missing."batchId"`;
}
