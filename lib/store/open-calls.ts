import type { Db } from "./database";
import type { OpenCall } from "./generated/client";

export type { OpenCall };
export type NewOpenCall = Omit<OpenCall, "isDropped" | "startedAt">;

/** How long each of the batch's calls has been in flight, by the database's clock, longest first. */
export function listWaits(db: Db, batchId: string): Promise<{ id: string; seconds: number }[]> {
  return db.$queryRaw`
    SELECT id, extract(epoch FROM now() - "startedAt")::float AS seconds FROM "OpenCall" WHERE "batchId" = ${batchId} ORDER BY "startedAt"`;
}

export async function dropCalls(db: Db, batchId: string, ids: string[]): Promise<void> {
  await db.openCall.updateMany({ where: { batchId, id: { in: ids } }, data: { isDropped: true } });
}

export async function listDroppedCallIds(db: Db, workerId: number): Promise<string[]> {
  return (await db.openCall.findMany({ where: { workerId, isDropped: true }, select: { id: true } })).map(
    ({ id }) => id,
  );
}

export function listOpenCalls(db: Db): Promise<OpenCall[]> {
  return db.openCall.findMany();
}
