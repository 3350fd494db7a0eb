import { setTimeout as sleep } from "node:timers/promises";
import { servedDashboard } from "@/lib/served-dashboard";
import { ping } from "@/lib/store/contents";

const TIME_LIMIT_MS = 3000;

/** 200 while this process can use its database, and 503 otherwise. Needs no sign-in, as it reveals no stored data. */
export async function GET(): Promise<Response> {
  const { db, worker, productVersion } = servedDashboard();
  const isAnswering = await Promise.race([
    ping(db).then(
      () => true,
      () => false,
    ),
    sleep(TIME_LIMIT_MS, false, { ref: false }),
  ]);
  const isWell = isAnswering && !worker?.isHeldUp;
  return Response.json(
    {
      status: isWell ? "ok" : "failing",
      version: productVersion,
      database: isAnswering ? "ok" : "unreachable",
      worker: !worker ? "none" : worker.isHeldUp ? "waiting" : "ok",
    },
    { status: isWell ? 200 : 503, headers: { "cache-control": "no-store" } },
  );
}
