import { InputError } from "@/lib/base/input-error";
import { localControl, type BatchControl, type Control } from "@/lib/batches/local-control";
import { openEngine, type Runtime } from "@/lib/runtime";
import { parseSettings, readEnvironment, type Settings } from "@/lib/settings";
import { findCommandTaker } from "@/lib/store/embedded/folder-lock";
import { controlThrough } from "./through-dashboard";

export async function withEngine<Value>(
  command: string,
  work: (runtime: Runtime) => Promise<Value>,
  { plainLog = true } = {},
): Promise<Value> {
  const runtime = await openEngine(parseSettings(readEnvironment()), `the command "equipoise ${command}"`, {
    plainLog,
  });
  try {
    return await work(runtime);
  } finally {
    await runtime.database.close();
  }
}

/** `runtime` is null when a dashboard does the work. `beforeOpening` runs only when this process does the work. */
export async function withControl<Value>(
  command: string,
  work: (control: Control, runtime: Runtime | null) => Promise<Value>,
  beforeOpening?: (settings: Settings) => Promise<unknown>,
): Promise<Value> {
  const settings = parseSettings(readEnvironment());
  const dashboard = "folder" in settings.store ? await findCommandTaker(settings.store.folder) : null;
  if (dashboard) {
    console.error(`Going through ${dashboard.holder}, which has the database open and uses its own keys.`);
    return work(controlThrough(dashboard), null);
  }
  await beforeOpening?.(settings);
  return withEngine(command, (runtime) => work(localControl(runtime), runtime));
}

export interface RemoteOptions {
  server?: string;
  token?: string;
}

/** As `withControl`, or with `--server` through that dashboard's API. */
export async function withBatchControl<Value>(
  command: string,
  { server, token }: RemoteOptions,
  work: (control: BatchControl, runtime: Runtime | null) => Promise<Value>,
  beforeOpening?: (settings: Settings) => Promise<unknown>,
): Promise<Value> {
  if (server === undefined) {
    if (token !== undefined) throw InputError.at("--token", "A token is for a remote dashboard. Give --server too.");
    return withControl(command, work, beforeOpening);
  }
  const { remoteControl } = await import("./remote-control");
  return work(remoteControl(server, (token ?? readEnvironment().EQUIPOISE_TOKEN)?.trim() || undefined), null);
}
