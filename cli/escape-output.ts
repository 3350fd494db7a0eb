import { StringDecoder } from "node:string_decoder";
import { format } from "node:util";

/** Every control character but a tab and the end of a line. A terminal obeys them, and names and replies can hold any. */
const CONTROL = /(?!\r\n)[^\P{Cc}\t\n]/gu;

/** Escapes control characters as JSON does, so that a line of JSON still parses to the same data. */
function escapeControls(text: string): string {
  return text.replace(CONTROL, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function escapeWrites(stream: NodeJS.WriteStream): void {
  const write = stream.write.bind(stream);
  const decoder = new StringDecoder();
  stream.write = (chunk: string | Uint8Array, ...rest: never[]): boolean =>
    write(escapeControls(typeof chunk === "string" ? chunk : decoder.write(chunk)), ...rest);
}

/** Unescaped standard error, for the progress bar, which moves the cursor. Write no user's or model's text to it. */
export const rawStderr = Object.create(process.stderr, {
  write: { value: process.stderr.write.bind(process.stderr) },
}) as NodeJS.WriteStream;

/** Escapes control characters in all that commands print or log, except an export to a file or a pipe. */
export function escapeOutput(): void {
  escapeWrites(process.stderr);
  if (process.stdout.isTTY) escapeWrites(process.stdout);
  const { log } = console;
  console.log = console.info = (...values: unknown[]): void => log(escapeControls(format(...values)));
  // Turn colours off, since Node's and Next's colour codes would now be printed as escaped text.
  process.env.NO_COLOR = "1";
  delete process.env.FORCE_COLOR;
}
