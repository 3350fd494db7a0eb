import type { ProviderSettings } from "./provider";
import { ProviderFault } from "./provider-fault";

/** About a million tokens, which is the highest limit that a study can set. */
const REPLY_MEGABYTES = 4;
/** For vectors, and for lists of models. */
const DATA_MEGABYTES = 32;
const REPLY_PATH = /\/(messages|chat\/completions)$/;
/** A stream wraps every few words in an event of at least this size, which is no part of the reply. */
const EVENT_BYTES = 110;
/** Every byte counts for at least this much, so a stream of empty events ends too. */
const LEAST_WEIGHT = 1 / 16;
const [LINE_FEED, LINES_PER_EVENT] = [0x0a, 3];

function countEvents(chunk: Uint8Array): number {
  return chunk.reduce((lines, byte) => lines + Number(byte === LINE_FEED), 0) / LINES_PER_EVENT;
}

/**
 * The same response, with a body that fails and hangs up once it has unpacked to more than the limit. What was not read
 * cannot be judged, so this is never an agent's turn. It is not retried, since every try may be charged in full.
 */
export function limitResponseSize(response: Response, address: string, settings: ProviderSettings): Response {
  if (!response.body) return response;
  const megabytes = REPLY_PATH.test(new URL(address).pathname) ? REPLY_MEGABYTES : DATA_MEGABYTES;
  const isStream = response.headers.get("content-type")?.includes("text/event-stream");
  let [bytes, framing] = [0, 0];
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (isStream) framing += countEvents(chunk) * EVENT_BYTES;
      if (Math.max(bytes - framing, bytes * LEAST_WEIGHT) > megabytes * 2 ** 20) {
        const message = `${settings.name} sent more than ${megabytes} MB in answer to one call, and the rest was not read. Set a token limit, or check ${settings.urlSetting}.`;
        throw new ProviderFault(message, "fail", { cost: "unknown" });
      }
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}
