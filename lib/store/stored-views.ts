import type { Db } from "./database";
import type { StoredView } from "./generated/client";

export function findStoredView(db: Db, question: string): Promise<StoredView | null> {
  return db.storedView.findUnique({ where: { question } });
}

export async function storeView(db: Db, view: StoredView): Promise<void> {
  await db.storedView.upsert({
    where: { question: view.question },
    create: view,
    update: view,
    select: { version: true },
  });
}
