import { parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";
import type { ModelRequest } from "./provider";

/** A model that imitates a tool call or a schema puts these keys beside the answer. */
const LABELS = ["name", "type"];
const DEEPEST = 3;
/** The parser is recursive, so a text with this many opening brackets, more than any answer has, is not parsed. */
const MOST_OPENINGS = 1000;

function answerWithin(node: Node | undefined, fields: string[], depth: number = 0): Node | undefined {
  if (node?.type !== "object" || depth > DEEPEST) return undefined;
  const entries = (node.children ?? []).map(({ children = [] }) => ({
    key: String(children[0]?.value).trim().toLowerCase(),
    value: children[1],
  }));
  if (entries.some(({ key }) => fields.includes(key))) return node;
  const [only, another] = entries.filter(({ key }) => !LABELS.includes(key));
  return another ? undefined : answerWithin(only?.value, fields, depth + 1);
}

/**
 * Takes an answer out of an object that holds nothing else, as in {"proposal": {…}}. This is done before a reply is
 * journalled, so that replies stored by an earlier release are still judged as they were.
 */
export function unwrapAnswer(text: string, format: ModelRequest["format"]): string {
  const fields = (format?.schema.required ?? []) as string[];
  const start = text.search(/\{\s*"/);
  const opensRightly = fields.some((field) => text.startsWith(`{"${field}"`));
  if (start < 0 || fields.length === 0 || opensRightly || text.split(/[{[]/, MOST_OPENINGS).length === MOST_OPENINGS)
    return text;
  const rest = text.slice(start);
  const errors: ParseError[] = [];
  const outer = parseTree(rest, errors, { allowTrailingComma: true });
  const inner = answerWithin(outer, fields);
  if (!outer || !inner || inner === outer) return text;
  // The parser tolerates broken JSON. Only a parse error in the prose after the object is harmless.
  const isClosed = errors.every(
    ({ offset, error }) => offset >= outer.length && printParseErrorCode(error) !== "CloseBraceExpected",
  );
  if (!isClosed) return text;
  return text.slice(0, start) + rest.slice(inner.offset, inner.offset + inner.length) + rest.slice(outer.length);
}
