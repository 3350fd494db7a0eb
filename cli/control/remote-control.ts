import { randomUUID } from "node:crypto";
import { openAsBlob } from "node:fs";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, request, type Dispatcher } from "undici";
import type { ZodType } from "zod";
import { isLoopback } from "@/lib/access/gate";
import { batchSchema, deletionSchema, launchedSchema, reportIn } from "@/lib/api/batch-resource";
import { errorSchema } from "@/lib/api/errors";
import { API_ROOT } from "@/lib/api/operation";
import { InputError } from "@/lib/base/input-error";
import { findingsSchema } from "@/lib/batches/findings";
import type { BatchControl, BatchReport } from "@/lib/batches/local-control";
import { originIn } from "@/lib/settings";
import { withQuery } from "@/lib/transcripts/links";

const FIRST_CONTACT_TRIES = 2;
/** Long enough for a dashboard to restart under a command that is following a batch. */
const TRIES = 30;
const PAUSE_MS = 1000;
const PROXY_FAULTS = [502, 503, 504];

type Body = Dispatcher.ResponseData["body"];

async function refusalIn({ statusCode, body }: Dispatcher.ResponseData): Promise<Error> {
  const answer = errorSchema.safeParse(await body.json().catch(() => null)).data?.error;
  if (!answer) return new Error(`The server answered ${statusCode}, and not as Equipoise does. Check --server.`);
  if (statusCode >= 500) return new Error(answer.message);
  if (statusCode === 401 || statusCode === 403) return InputError.at("EQUIPOISE_TOKEN", answer.message);
  return answer.faults.length > 0 ? new InputError(answer.faults) : InputError.at("", answer.message);
}

/** Controls a remote dashboard through its API. Every call is idempotent, so a lost request is retried. */
export function remoteControl(server: string, token: string | undefined): BatchControl {
  const origin = originIn(server);
  if (!origin) throw InputError.at("--server", "Give an address with no path, such as https://equipoise.example.org.");
  if (token && /[^\x21-\x7e]/.test(token))
    throw InputError.at("EQUIPOISE_TOKEN", "It holds a space or a character that no token has. Copy it again.");
  if (token && origin.startsWith("http:") && !isLoopback(new URL(origin).hostname))
    console.error("Warning: over http, the token crosses the network unencrypted.");
  // No timeouts, since the findings of a large batch take minutes to compute.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  let hasAnswered = false;

  async function send(method: "GET" | "POST" | "DELETE", path: string, body?: unknown, key?: string): Promise<Body> {
    const headers = {
      "content-type": body instanceof Blob ? "application/zip" : "application/json",
      authorization: token && `Bearer ${token}`,
      "idempotency-key": key,
    };
    for (let tries = 1; ; tries++) {
      const response = await request(origin + API_ROOT + path, {
        dispatcher,
        method,
        headers,
        body: body instanceof Blob ? Readable.from(body.stream()) : JSON.stringify(body),
      }).catch((error: NodeJS.ErrnoException) => error.code ?? error.message);
      if (typeof response !== "string" && !PROXY_FAULTS.includes(response.statusCode)) {
        hasAnswered = true;
        if (response.statusCode >= 300) throw await refusalIn(response);
        return response.body;
      }
      if (typeof response !== "string") await response.body.dump();
      if (tries >= (hasAnswered ? TRIES : FIRST_CONTACT_TRIES)) {
        const cause = typeof response === "string" ? response : response.statusCode;
        const advice = hasAnswered ? "A running batch carries on when it is back." : "Check --server.";
        throw new Error(`The dashboard does not answer (${cause}). ${advice}`);
      }
      await sleep(PAUSE_MS);
    }
  }

  async function read<Value>(schema: ZodType<Value>, ...call: Parameters<typeof send>): Promise<Value> {
    const answer = schema.safeParse(await (await send(...call)).json().catch(() => null)).data;
    if (!answer) throw new Error("The server did not answer as Equipoise does. Check --server.");
    return answer;
  }

  const reportFrom = async (...call: Parameters<typeof send>): Promise<BatchReport> =>
    reportIn(await read(batchSchema, ...call));
  const at = (batch: string): string => `/batches/${encodeURIComponent(batch)}`;
  return {
    launch: (study, key = randomUUID()) => read(launchedSchema, "POST", "/batches", study, key),
    resume: async (batch, budget) =>
      (await reportFrom("POST", `${at(batch)}/resume`, { budget: budget ?? undefined })).id,
    stop: async (batch, how) => void (await reportFrom("POST", `${at(batch)}/${how}`)),
    delete: (batch, { dryRun }) => read(deletionSchema, "DELETE", at(batch) + (dryRun ? "?dryRun=yes" : "")),
    report: (batch) => reportFrom("GET", at(batch)),
    findings: (batch, scale) =>
      read(
        findingsSchema,
        "GET",
        `${at(batch)}/findings${scale === undefined ? "" : `?scale=${encodeURIComponent(scale)}`}`,
      ),
    export(batch, format, { anonymous, withPassages } = {}) {
      const query = { format, anonymous: anonymous && "yes", withPassages: withPassages && "yes" };
      return send("GET", withQuery(`${at(batch)}/export`, query));
    },
    import: async (file) => (await reportFrom("POST", "/imports", await openAsBlob(file))).id,
  };
}
