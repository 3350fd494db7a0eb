import { Agent, EnvHttpProxyAgent, fetch as undiciFetch, Response, type RequestInit } from "undici";
import { isLoopbackAddress } from "@/lib/base/private-address";
import type { ProviderSettings } from "./provider";
import { ProviderFault } from "./provider-fault";

/** About a million tokens, which is the highest limit that a study can set. */
const REPLY_MEGABYTES = 4;
/** For vectors, and for lists of models. */
const DATA_MEGABYTES = 32;
const REPLY_PATH = /\/(messages|chat\/completions)$/;
/** A stream wraps every few words in an event of at least this size, which is no part of the reply. */
const EVENT_BYTES = 110;
/** Each byte of a stream counts for at least this much, so that a stream of empty events also reaches the limit. */
const LEAST_WEIGHT = 1 / 16;
const [LINE_FEED, LINES_PER_EVENT] = [0x0a, 3];

function countEvents(chunk: Uint8Array): number {
  return chunk.reduce((lines, byte) => lines + Number(byte === LINE_FEED), 0) / LINES_PER_EVENT;
}

/**
 * Wraps a response so that its body fails, and the connection closes, once the decompressed size passes the limit. The
 * unread part cannot be judged, so the fault never counts as an agent's turn. The call is not retried, since every try
 * may be charged in full.
 */
function limitResponseSize(response: Response, address: string, settings: ProviderSettings): Response {
  if (!response.body) return response;
  const megabytes = REPLY_PATH.test(new URL(address).pathname) ? REPLY_MEGABYTES : DATA_MEGABYTES;
  const isStream = response.headers.get("content-type")?.includes("text/event-stream");
  // A generator costs a fraction of a TransformStream, which Node 20 makes slowly and collects slowly.
  async function* count(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let [bytes, framing] = [0, 0];
    for await (const chunk of body) {
      bytes += chunk.length;
      if (isStream) framing += countEvents(chunk) * EVENT_BYTES;
      if (Math.max(bytes - framing, bytes * LEAST_WEIGHT) > megabytes * 2 ** 20) {
        const message = `${settings.name} sent more than ${megabytes} MB in answer to one call, and the rest was not read. Set a token limit, or check ${settings.urlSetting}.`;
        throw new ProviderFault(message, "fail", { cost: "unknown" });
      }
      yield chunk;
    }
  }
  return new Response(count(response.body), response);
}

/** By default undici gives up after five silent minutes, which a slow model outlasts. The gateway sets the limit. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

interface Connection {
  baseURL: string | null;
  defaultQuery: Record<string, string>;
  defaultHeaders: Record<string, string>;
  maxRetries: 0;
  timeout: number;
  fetch: typeof fetch;
}

function dispatcherFor({ baseUrl, proxies }: ProviderSettings): Agent | EnvHttpProxyAgent {
  if (isLoopbackAddress(baseUrl)) return new Agent(PATIENT);
  try {
    return new EnvHttpProxyAgent({ ...PATIENT, ...proxies });
  } catch {
    throw new ProviderFault(
      "HTTPS_PROXY or HTTP_PROXY is no proxy's address. Give one that starts with http://, then restart Equipoise.",
      "pause",
    );
  }
}

/** The options that both SDKs take. They add a path to the end of an address, so its query is given apart. */
export function connectionTo(settings: ProviderSettings, timeoutMs: number): Connection {
  const url = settings.baseUrl ? new URL(settings.baseUrl) : null;
  const dispatcher = dispatcherFor(settings);
  return {
    baseURL: url && url.origin + url.pathname,
    defaultQuery: Object.fromEntries(url?.searchParams ?? []),
    defaultHeaders: settings.headers,
    maxRetries: 0,
    timeout: timeoutMs,
    fetch: (async (address: string, init?: RequestInit): Promise<unknown> =>
      limitResponseSize(await undiciFetch(address, { ...init, dispatcher }), address, settings)) as typeof fetch,
  };
}
