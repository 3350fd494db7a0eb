import { StringDecoder } from "node:string_decoder";
import { InputError } from "./input-error";
import { formatCount } from "./wording";

/** Splits at line feeds alone: Node's own line reader also splits at separators that JSON leaves inside strings. */
export async function* readLines(
  source: AsyncIterable<Buffer>,
  longest: number = Infinity,
): AsyncGenerator<string, void> {
  const decoder = new StringDecoder();
  let rest = "";
  for await (const bytes of source) {
    const [first = "", ...others] = decoder.write(bytes).split("\n");
    const lines = [rest + first, ...others];
    if (rest.length + first.length > longest)
      throw InputError.at("", `A line has more than ${formatCount(longest)} characters.`);
    rest = lines.pop() ?? "";
    yield* lines;
  }
  if (rest !== "") yield rest;
}
