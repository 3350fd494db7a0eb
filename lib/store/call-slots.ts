import type { Load, Ticket } from "@/lib/engine/limits/choose-grants";
import type { Db } from "./database";

const ADVISORY_LOCK = 72_707_370;

/** All that a worker wants and holds. Sent whole each time, so that a lost answer or an absence needs no repair. */
export interface WorkerSlots {
  workerId: number;
  tickets: (Ticket & { isHeld: boolean })[];
  minuteMs: number;
}

/** Brings one worker's rows up to date, grants places to every worker's tickets, and gives the ids granted to this one. */
export function settleSlots(
  db: Db,
  { workerId, tickets, minuteMs }: WorkerSlots,
  choose: (waiting: Ticket[], loads: Load[]) => Ticket[],
): Promise<string[]> {
  const live = tickets.map(({ id }) => id);
  return db.$transaction(async (tx) => {
    // Places are worth nothing after a crash of the server, so their commits need not wait for its disk.
    await tx.$executeRaw`SELECT set_config('synchronous_commit', 'off', true), pg_advisory_xact_lock(${ADVISORY_LOCK})`;
    // A place that has ended is kept for a minute where a provider has a limit, to count against it and to take turns.
    await tx.$executeRaw`
      WITH over AS (
        SELECT id, "grantedAt" > clock_timestamp() - ${minuteMs}::int * interval '1 ms' AND provider IN (SELECT provider FROM "ProviderLimit") AS counts
        FROM "CallSlot" WHERE ("hasEnded" OR "isOrphaned" OR "workerId" = ${workerId}) AND id <> ALL(${live}::text[])),
      dropped AS (DELETE FROM "CallSlot" WHERE id IN (SELECT id FROM over WHERE counts IS NOT TRUE)),
      ended AS (UPDATE "CallSlot" SET "hasEnded" = true WHERE NOT "hasEnded" AND id IN (SELECT id FROM over WHERE counts))
      INSERT INTO "CallSlot" (id, "workerId", "batchId", provider, concurrency, "askedAt", "grantedAt")
      SELECT id, ${workerId}::int, "batchId", provider, concurrency, clock_timestamp(), CASE WHEN "isHeld" THEN clock_timestamp() END
      FROM json_to_recordset(${JSON.stringify(tickets)}::text::json) AS ticket(id text, "batchId" text, provider text, concurrency int, "isHeld" boolean)
      ON CONFLICT (id) DO UPDATE SET "hasEnded" = false, "isOrphaned" = false, "grantedAt" = excluded."grantedAt"
        WHERE "CallSlot"."hasEnded" OR "CallSlot"."isOrphaned"`;
    const [state] = await tx.$queryRaw<{ waiting: Ticket[]; loads: Load[]; granted: string[] }[]>`
      SELECT
        (SELECT coalesce(json_agg(slot ORDER BY "askedAt"), '[]') FROM "CallSlot" slot WHERE "grantedAt" IS NULL) AS waiting,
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
