import type { Load, Ticket } from "@/lib/runs/limits/choose-grants";
import type { Db } from "./database";

const ADVISORY_LOCK = 72_707_370;
/** A worker renews its places every few seconds. */
const LAPSE = "12 seconds";

/** All that a worker wants and holds. Sent whole each time, so that a lost answer needs no repair. */
export interface WorkerSlots {
  workerId: number;
  waiting: Ticket[];
  held: string[];
  minuteMs: number;
}

/** Brings one worker's rows up to date, grants places to every worker's tickets, and gives the ids granted to this one. */
export function settleSlots(
  db: Db,
  { workerId, waiting, held, minuteMs }: WorkerSlots,
  choose: (waiting: Ticket[], loads: Load[]) => Ticket[],
): Promise<string[]> {
  const live = [...held, ...waiting.map(({ id }) => id)];
  return db.$transaction(async (tx) => {
    // Places are worth nothing after a crash of the server, so their commits need not wait for its disk.
    await tx.$executeRaw`SELECT set_config('synchronous_commit', 'off', true), set_config('idle_in_transaction_session_timeout', '3s', true), pg_advisory_xact_lock(${ADVISORY_LOCK})`;
    // A place that has ended is kept for a minute where a provider has a limit, to count against it and to take turns.
    await tx.$executeRaw`
      WITH over AS (
        SELECT id, "grantedAt" > clock_timestamp() - ${minuteMs}::int * interval '1 ms' AND provider IN (SELECT provider FROM "ProviderLimit") AS counts
        FROM "CallSlot" WHERE "hasEnded" OR "lapsesAt" < clock_timestamp() AND "workerId" <> ${workerId} OR "workerId" = ${workerId} AND id <> ALL(${live}::text[])),
      dropped AS (DELETE FROM "CallSlot" WHERE id IN (SELECT id FROM over WHERE counts IS NOT TRUE)),
      ended AS (UPDATE "CallSlot" SET "hasEnded" = true WHERE NOT "hasEnded" AND id IN (SELECT id FROM over WHERE counts)),
      renewed AS (UPDATE "CallSlot" SET "lapsesAt" = clock_timestamp() + ${LAPSE}::interval
        WHERE id = ANY(${live}::text[]) AND NOT "hasEnded" AND "lapsesAt" < clock_timestamp() + ${LAPSE}::interval * 0.8)
      INSERT INTO "CallSlot" (id, "workerId", "batchId", provider, concurrency, "askedAt", "lapsesAt")
      SELECT id, ${workerId}::int, "batchId", provider, concurrency, clock_timestamp(), clock_timestamp() + ${LAPSE}::interval
      FROM json_to_recordset(${JSON.stringify(waiting)}::text::json) AS ticket(id text, "batchId" text, provider text, concurrency int)
      ON CONFLICT (id) DO UPDATE SET "hasEnded" = false, "grantedAt" = NULL, "lapsesAt" = excluded."lapsesAt" WHERE "CallSlot"."hasEnded"`;
    const [state] = await tx.$queryRaw<{ tickets: Ticket[]; loads: Load[]; granted: string[] }[]>`
      SELECT
        (SELECT coalesce(json_agg(slot ORDER BY "askedAt"), '[]') FROM "CallSlot" slot WHERE "grantedAt" IS NULL) AS tickets,
        (SELECT coalesce(json_agg(id), '[]') FROM "CallSlot" WHERE "workerId" = ${workerId} AND "grantedAt" IS NOT NULL AND NOT "hasEnded") AS granted,
        (SELECT coalesce(json_agg(load), '[]') FROM (
          SELECT "batchId", provider, count(*) FILTER (WHERE NOT "hasEnded") AS "inFlight", extract(epoch FROM max("grantedAt")) AS "lastGrantedAt",
            count(*) FILTER (WHERE "grantedAt" > clock_timestamp() - ${minuteMs}::int * interval '1 ms') AS "startedInLastMinute"
          FROM "CallSlot" WHERE "grantedAt" IS NOT NULL GROUP BY 1, 2) load) AS loads`;
    const chosen = state ? choose(state.tickets, state.loads).map(({ id }) => id) : [];
    if (chosen.length > 0)
      await tx.$executeRaw`UPDATE "CallSlot" SET "grantedAt" = clock_timestamp() WHERE id = ANY(${chosen}::text[])`;
    return [...(state?.granted ?? []), ...chosen.filter((id) => live.includes(id))];
  });
}
