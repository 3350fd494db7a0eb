import type { ProviderLimit } from "@/lib/engine/limits/choose-permits";
import type { Db } from "./database";

export async function loadProviderLimits(db: Db): Promise<Map<string, ProviderLimit>> {
  return new Map((await db.providerLimit.findMany()).map(({ provider, ...limit }) => [provider, limit]));
}

export async function saveProviderLimit(db: Db, provider: string, limit: ProviderLimit): Promise<void> {
  if (limit.inFlight === null && limit.perMinute === null) await db.providerLimit.deleteMany({ where: { provider } });
  else await db.providerLimit.upsert({ where: { provider }, create: { provider, ...limit }, update: limit });
}
