import type { IncomingMessage, ServerResponse } from "node:http";
import { REFUSED } from "@/lib/base/input-error";
import { MAX_CONTAINERS, MAX_VALUES, TOO_MANY_VALUES } from "@/lib/base/parse-json";

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

const LONGEST_PART_HEADER = 1000;

/** Returns a function that tells whether each chunk of a multipart form lies wholly inside a file. */
function watchForFiles(): (chunk: Buffer) => boolean {
  let [tail, isFile] = ["", false];
  return (chunk) => {
    const text = tail + chunk.toString("latin1");
    tail = text.slice(-LONGEST_PART_HEADER);
    const header = text.match(/content-disposition:.*/gi)?.at(-1);
    if (header) isFile = /; filename="/.test(header);
    return isFile && !header;
  };
}

/**
 * Next builds a server action's arguments before any of our code sees them, and millions of empty objects take it
 * minutes. So they are counted as they arrive, against the limits of all other JSON. A form's fields are JSON too, and its files are not.
 */
export function limitActionBody(request: IncomingMessage, response: ServerResponse): void {
  const { "next-action": action, "content-type": type } = request.headers;
  const isForm = /^multipart\/form-data/i.test(type ?? "");
  if (!action && !isForm) return;
  const isInFile = isForm ? watchForFiles() : () => false;
  let [values, containers] = [0, 0];
  let [inString, isEscaped] = [false, false];
  function count(chunk: Buffer): void {
    for (const byte of chunk) {
      if (isEscaped) isEscaped = false;
      else if (byte === QUOTE && !isForm) inString = !inString;
      else if (inString) isEscaped = byte === BACKSLASH;
      else if (byte === COMMA) values++;
      else if (byte === BRACKET || byte === BRACE) containers++;
    }
  }
  // Wrap `push`, since a "data" listener would start the stream flowing before Next is ready to read.
  const push = request.push.bind(request);
  request.push = (chunk: Buffer | null): boolean => {
    if (chunk && !isInFile(chunk)) count(chunk);
    if (values <= MAX_VALUES && containers <= MAX_CONTAINERS) return push(chunk);
    // The rest is dropped. Next never sees the end of the body, and gives up when the connection closes.
    request.push = () => true;
    if (response.headersSent) response.destroy();
    else response.writeHead(413, { "content-type": "text/plain", connection: "close" }).end(REFUSED + TOO_MANY_VALUES);
    return true;
  };
}
