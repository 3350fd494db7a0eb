// Only one process may open the embedded database, so a dashboard that has it open runs commands for the CLI. They talk
// over the socket of the folder's lock, which no other machine and no web page can reach.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs/promises";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { getErrorMessage, InputError, isInputError, type InputFault } from "@/lib/base/input-error";
import type { Control, Pieces } from "@/lib/batches/local-control";
import type { CommandTaker, FolderLock } from "@/lib/store/embedded/folder-lock";

const STREAM = "application/octet-stream";

type Answer = { value: unknown } | { faults: InputFault[] } | { error: string };

/** Buffers a backup in a temporary file. Database writes wait during a backup, so a slow reader would block them. */
async function spool(pieces: Pieces, signal: AbortSignal): Promise<Pieces> {
  const name = path.join(os.tmpdir(), `equipoise-${randomUUID()}`);
  const file = await fs.open(name, "wx+", 0o600);
  try {
    // Once unlinked, the file disappears when this process ends, even in a crash.
    await fs.unlink(name);
    await pipeline(pieces, (source) => fs.writeFile(file, source), { signal });
    return file.createReadStream({ start: 0 });
  } catch (error) {
    await file.close();
    throw new Error(`The dashboard could not put the backup in ${os.tmpdir()} on its way: ${getErrorMessage(error)}`);
  }
}

async function answer(control: Control, request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
  const send = (body: Answer): void => void response.end(JSON.stringify(body));
  const hungUp = new AbortController();
  response.once("close", () => hungUp.abort());
  try {
    const name = request.url?.slice(1) ?? "";
    if (!Object.hasOwn(control, name))
      return send({ error: "The dashboard is of another version, and cannot do this. Restart it." });
    const value = await (control[name as keyof Control] as (...args: unknown[]) => Promise<unknown>)(
      ...((await json(request)) as unknown[]),
    );
    if (!(Symbol.asyncIterator in Object(value))) return send({ value });
    const pieces = name === "backup" ? await spool(value as Pieces, hungUp.signal) : (value as Pieces);
    response.setHeader("content-type", STREAM);
    await pipeline(pieces, response);
  } catch (error) {
    // Destroy the connection if a stream fails midway, so that the reader never takes the partial output as complete.
    if (response.headersSent) response.destroy();
    else send(isInputError(error) ? { faults: error.faults } : { error: getErrorMessage(error) });
  }
}

export function takeCommands(lock: FolderLock, control: Control): void {
  const password = randomUUID();
  const server = http.createServer({ requestTimeout: 0 }, (request, response) => {
    if (request.headers.authorization === password) void answer(control, request, response);
    else response.writeHead(403).end(JSON.stringify({ error: "The dashboard was restarted. Give the command again." }));
  });
  lock.takeCommands(password, (connection) => server.emit("connection", connection));
}

export function controlThrough({ socketPath, password, holder }: CommandTaker): Control {
  const lost = (): Error =>
    new Error(`The connection to ${holder} was lost. A running batch carries on when it starts again.`);

  async function* whole(response: http.IncomingMessage): AsyncGenerator<Uint8Array> {
    try {
      yield* response as AsyncIterable<Uint8Array>;
    } catch {
      throw lost();
    }
  }

  async function call(name: string, args: unknown[]): Promise<unknown> {
    const request = http
      .request({ socketPath, method: "POST", path: `/${name}`, headers: { authorization: password }, agent: false })
      .end(JSON.stringify(args));
    const [response] = (await once(request, "response").catch(() => Promise.reject(lost()))) as [http.IncomingMessage];
    if (response.headers["content-type"] === STREAM) return whole(response);
    const body = (await json(whole(response))) as Answer;
    if ("faults" in body) throw new InputError(body.faults);
    if ("error" in body) throw new Error(body.error);
    return body.value;
  }

  const names: (keyof Control)[] = [
    "launch",
    "resume",
    "stop",
    "report",
    "findings",
    "prices",
    "suggestPrice",
    "limits",
    "export",
    "import",
    "backup",
    "delete",
    "rescore",
    "appointAdmin",
  ];
  return Object.fromEntries(
    names.map((name) => [name, (...args: unknown[]) => call(name, args)]),
  ) as unknown as Control;
}
