import { InputError } from "@/lib/base/input-error";
import type { Db } from "./database";

export async function isStarred(db: Db, runId: string): Promise<boolean> {
  return (await db.star.count({ where: { runId } })) > 0;
}

export async function setStar(db: Db, runId: string, starred: boolean): Promise<void> {
  if ((await db.run.count({ where: { id: runId } })) === 0) throw InputError.at("", "This debate no longer exists.");
  await (starred
    ? db.star.createMany({ data: [{ runId }], skipDuplicates: true })
    : db.star.deleteMany({ where: { runId } }));
}
