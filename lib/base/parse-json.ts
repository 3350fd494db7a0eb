import { parse, printParseErrorCode, visit } from "jsonc-parser";
import { itemAt } from "./collections";
import { InputError } from "./input-error";
import { formatCount } from "./wording";

const MAX_DEPTH = 100;
const MAX_ENTRIES = 200_000;
// Both limits are higher than 50 MB of real cohorts would need.
export const MAX_VALUES = 5_000_000;
export const MAX_CONTAINERS = 1_000_000;
export const TOO_MANY_VALUES = `This JSON has more than ${formatCount(MAX_VALUES)} values, or ${formatCount(MAX_CONTAINERS)} lists and objects. Split it.`;
const OPTIONS = { allowTrailingComma: true };

/** Finds the first fault before any value is built, so that a refusal takes little memory. */
function checkStructure(text: string): void {
  const open: { entries: number; keys?: Set<string> }[] = [];
  let [values, containers] = [0, 0];
  function refuse(message: string): never {
    throw InputError.at("", message);
  }
  function count(line: number): void {
    const parent = open.at(-1);
    if (parent && ++parent.entries > MAX_ENTRIES)
      refuse(`A list or an object has more than ${formatCount(MAX_ENTRIES)} entries by line ${line + 1}. Give fewer.`);
    if (++values > MAX_VALUES) refuse(TOO_MANY_VALUES);
  }
  function begin(_offset: number, _length: number, line: number): void {
    count(line);
    if (++containers > MAX_CONTAINERS) refuse(TOO_MANY_VALUES);
    if (open.push({ entries: 0 }) > MAX_DEPTH) refuse(`This JSON is nested more than ${MAX_DEPTH} deep.`);
  }
  const end = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: (_value, _offset, _length, line) => count(line),
      // Parsers keep the last of two equal keys, which would silently lose a patient's amounts.
      onObjectProperty(key, _offset, _length, line) {
        const keys = (itemAt(open, open.length - 1).keys ??= new Set());
        if (keys.has(key)) refuse(`Line ${line + 1} gives "${key}" a second time. Give it once.`);
        keys.add(key);
      },
      onError(code, _offset, _length, line) {
        const cause = printParseErrorCode(code).replace(/(?<=.)[A-Z]/g, " $&");
        refuse(`This is not valid JSON: ${cause.toLowerCase()} on line ${line + 1}.`);
      },
    },
    OPTIONS,
  );
}

/** JSON as people write it, with comments and trailing commas. */
export function parseJson(text: string): unknown {
  if (text.trim() === "") throw InputError.at("", "The file is empty. Give a JSON object.");
  checkStructure(text);
  return parse(text, [], OPTIONS);
}
