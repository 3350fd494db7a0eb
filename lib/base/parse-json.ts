import { parse, printParseErrorCode, visit, type ParseError } from "jsonc-parser";
import { InputError } from "./input-error";

const MAX_DEPTH = 100;

/** Parsers keep the last of two equal keys, which would lose a patient's amounts without a word. */
function checkStructure(text: string): void {
  const open: Set<string>[] = [];
  const begin = (): void => {
    if (open.push(new Set()) > MAX_DEPTH) throw InputError.at("", `This JSON is nested more than ${MAX_DEPTH} deep.`);
  };
  const end = (): void => void open.pop();
  visit(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty(key, _offset, _length, line) {
      if (open.at(-1)?.has(key))
        throw InputError.at("", `Line ${line + 1} gives "${key}" a second time. Give it once.`);
      open.at(-1)?.add(key);
    },
  });
}

/** JSON as people write it, with comments and trailing commas. */
export function parseJson(text: string): unknown {
  if (text.trim() === "") throw InputError.at("", "The file is empty. Give a JSON object.");
  checkStructure(text);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (!errors[0]) return value;
  const line = text.slice(0, errors[0].offset).split("\n").length;
  const cause = printParseErrorCode(errors[0].error)
    .replace(/(?<=.)[A-Z]/g, " $&")
    .toLowerCase();
  throw InputError.at("", `This is not valid JSON: ${cause} on line ${line}.`);
}
