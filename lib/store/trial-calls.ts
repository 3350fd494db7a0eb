import type { Db, Json } from "./database";
import type { Charge } from "./journal-entries";

export async function addTrialCall(db: Db, { closes: _closes, model, retries, ...tokens }: Charge): Promise<void> {
  if (model !== null) await db.trialCall.create({ data: { ...tokens, model, retries: retries as unknown as Json } });
}

export function listTrialCalls(db: Db): Promise<Charge[]> {
  return db.trialCall.findMany() as unknown as Promise<Charge[]>;
}
