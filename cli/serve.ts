import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import next from "next";
import { InputError } from "@/lib/base/input-error";
import { packageFile } from "@/lib/base/package-root";
import { getDashboard } from "@/lib/runtime";
import { parseSettings, readEnvironment } from "@/lib/settings";
import { localControl } from "./control/local-control";
import { takeCommands } from "./control/through-dashboard";
import { EXIT, type ExitStatus } from "./exit-status";
import { interruption } from "./interruption";

export interface ServeOptions {
  port: number;
  host: string;
  worker: boolean;
}

const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|::1)$/;

async function listen(server: http.Server, { port, host }: ServeOptions): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE")
      throw new Error(`Port ${port} is in use. Stop what uses it, or choose another with --port.`);
    throw new Error(`Equipoise cannot listen on ${host}, port ${port} (${code}). Check --host and --port.`);
  }
}

export async function serve(options: ServeOptions): Promise<ExitStatus> {
  if (!options.worker && "folder" in parseSettings(readEnvironment()).store)
    throw InputError.at(
      "--no-worker",
      "Nothing else can work on the embedded database. Set DATABASE_URL, or leave this out.",
    );
  const { signal, hurry } = interruption();
  const stopped = once(signal, "abort");
  Object.assign(process.env, { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });

  // The port comes first, so that no paid work starts in a process that then cannot serve.
  let handle: http.RequestListener = (_request, response) =>
    response.writeHead(503, { "retry-after": "2" }).end("Equipoise is starting.");
  const server = http.createServer((request, response) => handle(request, response));
  const port = await listen(server, options);
  const address = `http://${options.host.includes(":") ? `[${options.host}]` : options.host}:${port}`;

  const dashboard = await getDashboard(`the dashboard at ${address}`, { hasWorker: options.worker });
  const { lock } = dashboard.database;
  if (lock)
    takeCommands(
      lock,
      localControl(dashboard, () => dashboard.worker?.wake()),
    );
  try {
    const app = next({ dev: false, dir: packageFile(), hostname: options.host, port });
    await app.prepare();
    const handleInNext = app.getRequestHandler();
    handle = (request, response) => void handleInNext(request, response);
    if (!LOOPBACK.test(options.host))
      console.error(
        "There is no sign-in: anyone who can reach this address can read every debate and launch paid batches.",
      );
    console.log(`Equipoise is at ${address}`);
    await stopped;
  } finally {
    server.close();
    server.closeAllConnections();
    await dashboard.worker?.stop(hurry);
    await dashboard.database.close();
  }
  return EXIT.done;
}
