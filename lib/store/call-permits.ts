import type { Load, PermitRequest } from "@/lib/engine/limits/choose-permits";
import type { Db } from "./database";

const ADVISORY_LOCK = 72_707_370;

/** Every permit that a worker waits for or holds. Each sync sends the full list, which repairs a lost sync. */
export interface WorkerPermits {
  workerId: number;
  requests: (PermitRequest & { isHeld: boolean })[];
  minuteMs: number;
}

/** Brings one worker's rows up to date, grants permits to every worker's requests, and gives the ids granted to this one. */
export function syncPermits(
  db: Db,
  { workerId, requests, minuteMs }: WorkerPermits,
  choose: (waiting: PermitRequest[], loads: Load[]) => PermitRequest[],
): Promise<string[]> {
  const live = requests.map(({ id }) => id);
  return db.$transaction(async (tx) => {
    // Permits are useless after a database crash, so their commits need not wait for the disk.
    await tx.$executeRaw`SELECT set_config('synchronous_commit', 'off', true), pg_advisory_xact_lock(${ADVISORY_LOCK})`;
    // If the provider has a limit, an ended permit is kept for a minute, to count against it and to rotate batches.
    await tx.$executeRaw`
      WITH over AS (
        SELECT id, "grantedAt" > clock_timestamp() - ${minuteMs}::int * interval '1 ms' AND provider IN (SELECT provider FROM "ProviderLimit") AS counts
        FROM "CallSlot" WHERE ("hasEnded" OR "isOrphaned" OR "workerId" = ${workerId}) AND id <> ALL(${live}::text[])),
      dropped AS (DELETE FROM "CallSlot" WHERE id IN (SELECT id FROM over WHERE counts IS NOT TRUE)),
      ended AS (UPDATE "CallSlot" SET "hasEnded" = true WHERE NOT "hasEnded" AND id IN (SELECT id FROM over WHERE counts))
      INSERT INTO "CallSlot" (id, "workerId", "batchId", provider, concurrency, "askedAt", "grantedAt")
      SELECT id, ${workerId}::int, "batchId", provider, concurrency, clock_timestamp(), CASE WHEN "isHeld" THEN clock_timestamp() END
      FROM json_to_recordset(${JSON.stringify(requests)}::text::json) AS request(id text, "batchId" text, provider text, concurrency int, "isHeld" boolean)
      ON CONFLICT (id) DO UPDATE SET "hasEnded" = false, "isOrphaned" = false, "grantedAt" = excluded."grantedAt"
        WHERE "CallSlot"."hasEnded" OR "CallSlot"."isOrphaned"`;
    const [state] = await tx.$queryRaw<{ waiting: PermitRequest[]; loads: Load[]; granted: string[] }[]>`
      SELECT
        (SELECT coalesce(json_agg(permit ORDER BY "askedAt"), '[]') FROM "CallSlot" permit WHERE "grantedAt" IS NULL) AS waiting,
        (SELECT coalesce(json_agg(id), '[]') FROM "CallSlot" WHERE "workerId" = ${workerId} AND "grantedAt" IS NOT NULL AND NOT "hasEnded") AS granted,
        (SELECT coalesce(json_agg(load), '[]') FROM (
          SELECT "batchId", provider, count(*) FILTER (WHERE NOT "hasEnded") AS "inFlight", extract(epoch FROM max("grantedAt")) AS "lastGrantedAt",
            count(*) FILTER (WHERE "grantedAt" > clock_timestamp() - ${minuteMs}::int * interval '1 ms') AS "startedInLastMinute"
          FROM "CallSlot" WHERE "grantedAt" IS NOT NULL GROUP BY 1, 2) load) AS loads`;
    const chosen = state ? choose(state.waiting, state.loads).map(({ id }) => id) : [];
    if (chosen.length > 0)
      await tx.$executeRaw`UPDATE "CallSlot" SET "grantedAt" = clock_timestamp() WHERE id = ANY(${chosen}::text[])`;
    return [...(state?.granted ?? []), ...chosen.filter((id) => live.includes(id))];
  });
}
