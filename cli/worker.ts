import { once } from "node:events";
import { InputError } from "@/lib/base/input-error";
import { Worker } from "@/lib/engine/worker";
import { parseSettings, readEnvironment } from "@/lib/settings";
import { withEngine } from "./control/with-control";
import { interruption } from "./interruption";

export function worker(): Promise<void> {
  if ("folder" in parseSettings(readEnvironment()).store)
    throw InputError.at(
      "DATABASE_URL",
      "Workers share a PostgreSQL server, so give its address. With the embedded database, the dashboard has its own worker.",
    );
  const { signal, force } = interruption();
  const stopped = once(signal, "abort");
  return withEngine(
    "worker",
    async (engine) => {
      const working = await Worker.start(engine);
      engine.log.info({ version: engine.productVersion }, "Worker started");
      await stopped;
      await working.stop(force);
      engine.log.info("Worker stopped");
    },
    { plainLog: false },
  );
}
