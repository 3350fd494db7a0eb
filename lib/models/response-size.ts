import { Response } from "undici";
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
export function limitResponseSize(response: Response, address: string, settings: ProviderSettings): Response {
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
