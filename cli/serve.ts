import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo, Socket } from "node:net";
import path from "node:path";
import next from "next";
import { admit, judgeExposure, type Exposure } from "@/lib/access/gate";
import { createFirstAdminLink } from "@/lib/access/invitations";
import { OwnerCheck } from "@/lib/access/owner-check";
import { canFindPeerUid } from "@/lib/access/socket-owner";
import { limitActionBody } from "@/lib/api/limit-action-body";
import { InputError } from "@/lib/base/input-error";
import { packageFile } from "@/lib/base/package-root";
import { localControl } from "@/lib/batches/local-control";
import { startDashboard } from "@/lib/runtime";
import { shareDashboard } from "@/lib/served-dashboard";
import { parseSettings, readEnvironment } from "@/lib/settings";
import type { Db } from "@/lib/store/database";
import { takeCommands } from "./control/through-dashboard";
import { interruption } from "./interruption";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

/** Opens the link through a private file: the link holds the key, and any account can read a command's arguments. */
function openInBrowser(link: string, dataFolder: string): void {
  const page = path.join(dataFolder, "open.html");
  fs.writeFileSync(page, `<!doctype html><meta http-equiv="refresh" content="0; url=${link}">`, { mode: 0o600 });
  // Errors are ignored: without a browser, the user still has the printed link.
  spawn(OPENERS[process.platform] ?? "xdg-open", [page], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}

export interface ServeOptions {
  port: number;
  host: string;
  worker: boolean;
  open: boolean;
  dev?: boolean;
}

async function listen(server: http.Server, { port, host }: ServeOptions): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), "listening");
    return server.address() as AddressInfo;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE")
      throw new Error(`Port ${port} is in use. Stop what uses it, or choose another with --port.`);
    throw new Error(`Equipoise cannot listen on ${host}, port ${port} (${code}). Check --host and --port.`);
  }
}

async function explainSignIn(db: Db, { publicUrl, needsSignIn }: Exposure, address: string): Promise<void> {
  const link = await createFirstAdminLink(db);
  console.log(publicUrl ? `Sign-in is on, and works only at ${publicUrl}` : "Sign-in is on.");
  if (!publicUrl?.startsWith("https:") && needsSignIn)
    console.log("Passwords cross the network unencrypted. Put an HTTPS proxy in front, and set EQUIPOISE_PUBLIC_URL.");
  if (link) console.log(`Make the first admin at this link, which works once:\n${publicUrl ?? address}${link}`);
}

export async function serve(options: ServeOptions): Promise<void> {
  const settings = parseSettings(readEnvironment());
  if (!options.worker && "folder" in settings.store)
    throw InputError.at(
      "--no-worker",
      "Nothing else can work on the embedded database. Set DATABASE_URL, or leave this out.",
    );
  const { signal, force } = interruption();
  const stopped = once(signal, "abort");
  Object.assign(process.env, { NODE_ENV: options.dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });

  // Bind the port first, so that no paid work starts in a process that then cannot serve.
  let handle: http.RequestListener = (_request, response) =>
    response.writeHead(503, { "retry-after": "2" }).end("Equipoise is starting.");
  const server = http.createServer((request, response) => handle(request, response));
  const { port, address: bound } = await listen(server, options);
  const exposure = judgeExposure(bound, settings.publicUrl);
  // A browser cannot open a wildcard address.
  const host = bound === "0.0.0.0" || bound === "::" ? "localhost" : options.host;
  const address = `http://${host.includes(":") ? `[${host}]` : host}:${port}`;

  const holder = `the dashboard at ${address}`;
  const dashboard = await startDashboard(settings, { holder, hasWorker: options.worker, exposure });
  shareDashboard(dashboard);
  const isSignInOn = async (): Promise<boolean> => (await dashboard.findSessions()) !== null;
  const gate = { ...exposure, owner: new OwnerCheck(settings.dataFolder), isSignInOn };
  const { lock } = dashboard.database;
  if (lock) takeCommands(lock, localControl(dashboard));
  try {
    // Next gets a dummy server, since its listener for upgrades would bypass the gate. With no listener on the real
    // server, Node ignores the Upgrade header.
    const httpServer = http.createServer();
    const { dev = false } = options;
    const app = next({ dev, webpack: true, dir: packageFile(), hostname: options.host, port, httpServer });
    await app.prepare();
    const handleInNext = app.getRequestHandler();
    const behindGate = (request: http.IncomingMessage, response: http.ServerResponse, goOn: () => unknown): void =>
      void admit(request, response, gate)
        .then((isAdmitted) => isAdmitted && goOn())
        .catch((error: unknown) => {
          dashboard.reportError(error);
          if (response.headersSent) response.destroy();
          else response.writeHead(503).end("Equipoise could not answer. Its log gives the cause.");
        });
    handle = (request, response) => {
      limitActionBody(request, response);
      behindGate(request, response, () => handleInNext(request, response));
    };
    // Pages reload over a WebSocket as they are edited.
    if (dev)
      server.on("upgrade", (request, socket: Socket, head) => {
        const response = new http.ServerResponse(request).on("finish", () => socket.end());
        response.assignSocket(socket.on("error", () => undefined));
        behindGate(request, response, () => httpServer.emit("upgrade", request, socket, head));
      });

    if (await isSignInOn()) await explainSignIn(dashboard.db, exposure, address);
    else if (!(await canFindPeerUid(bound))) {
      const link = `${address}/?key=${gate.owner.key}`;
      console.log(`Open this link, and keep it to yourself:\n${link}`);
      if (options.open) openInBrowser(link, settings.dataFolder);
    }
    console.log(`Equipoise is at ${address}`);
    await stopped;
  } finally {
    server.close();
    server.closeAllConnections();
    await dashboard.worker?.stop(force);
    await dashboard.database.close();
  }
}
