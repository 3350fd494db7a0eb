import { isJsonObject } from "@/lib/base/collections";
import { getNodeValue, parseTree, type Node, type ParseError } from "jsonc-parser";
import { shorten } from "@/lib/base/wording";

/** The message of this error is sent to the agent in the repair request. */
export class UnreadableReply extends Error {}

export type JsonObject = Record<string, unknown>;

const DEEPEST_NESTING = 20;
const LONGEST_QUOTED_KEY = 1000;
const ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** The text from an opening brace to its match, with raw line breaks in strings escaped. Null if it never closes. */
function balancedFrom(text: string, start: number): { json: string; end: number } | null {
  let json = "";
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length && depth <= DEEPEST_NESTING; index++) {
    const character = text.charAt(index);
    json += inString ? (ESCAPES[character] ?? character) : character;
    if (inString && character === "\\") json += text.charAt(++index);
    else if (character === '"') inString = !inString;
    else if (!inString && "{[".includes(character)) depth++;
    else if (!inString && "}]".includes(character) && --depth === 0) return { json, end: index + 1 };
  }
  return null;
}

/** `JSON.parse` would silently keep the last of two equal keys. */
function refuseRepeatedKeys(node: Node): void {
  if (node.type === "object") {
    const seen = new Set<string>();
    for (const property of node.children ?? []) {
      const key = String(property.children?.[0]?.value);
      if (seen.has(key.trim().toLowerCase()))
        throw new UnreadableReply(`"${shorten(key, LONGEST_QUOTED_KEY)}" appears twice in one object. Give it once.`);
      seen.add(key.trim().toLowerCase());
    }
  }
  node.children?.forEach(refuseRepeatedKeys);
}

/**
 * The JSON objects in a reply that mention `key`, whether bare, fenced or amid prose. Trailing commas and comments
 * are let through; an answer that is broken or unfinished is a fault, and is never completed by guessing.
 */
function jsonObjectsIn(text: string, key: string): JsonObject[] {
  const objects: JsonObject[] = [];
  const openings = /\{\s*(?:"|\/[/*])/g;
  for (let opening = openings.exec(text); opening; opening = openings.exec(text)) {
    const found = balancedFrom(text, opening.index);
    const mentionsKey = (found?.json ?? text.slice(opening.index)).toLowerCase().includes(`"${key}"`);
    if (!found) {
      if (mentionsKey || objects.length === 0)
        throw new UnreadableReply("The JSON object is not closed. Check its quotation marks and brackets.");
      break;
    }
    openings.lastIndex = found.end;
    if (!mentionsKey) continue;
    const errors: ParseError[] = [];
    const tree = parseTree(found.json, errors, { allowTrailingComma: true });
    if (!tree || errors[0]) {
      const at = errors[0]?.offset ?? 0;
      throw new UnreadableReply(`The JSON is not valid near: ${found.json.slice(Math.max(0, at - 20), at + 30)}`);
    }
    refuseRepeatedKeys(tree);
    objects.push(getNodeValue(tree) as JsonObject);
  }
  return objects;
}

export function getField(object: JsonObject, name: string): unknown {
  for (const key of Object.keys(object)) if (key.trim().toLowerCase() === name) return object[key];
  return undefined;
}

/** Fast path for a reply that is one compact object. With a repeated key, it would not serialise to the same text. */
function bareObjectIn(text: string): JsonObject | null {
  try {
    let isPlain = true;
    const value: unknown = JSON.parse(text);
    const visit = (item: unknown, depth: number): void => {
      if (typeof item !== "object" || item === null) return;
      const keys = Array.isArray(item) ? [] : Object.keys(item);
      isPlain &&=
        depth < DEEPEST_NESTING && new Set(keys.map((name) => name.trim().toLowerCase())).size === keys.length;
      if (isPlain) for (const inner of Object.values(item)) visit(inner, depth + 1);
    };
    visit(value, 0);
    return isPlain && isJsonObject(value) && JSON.stringify(value) === text ? value : null;
  } catch {
    return null;
  }
}

/** Reads the one answer in a reply: the object that has `key`. It may be repeated, but never contradicted. */
export function readOneAnswer<Answer>(
  text: string,
  key: string,
  read: (object: JsonObject) => Answer,
  agree: (a: Answer, b: Answer) => boolean,
): Answer {
  const bare = bareObjectIn(text);
  const [answer, ...others] = (bare ? [bare] : jsonObjectsIn(text, key))
    .filter((object) => getField(object, key) !== undefined)
    .map(read);
  if (answer === undefined) throw new UnreadableReply(`The reply holds no JSON object with the field "${key}".`);
  if (others.some((other) => !agree(answer, other)))
    throw new UnreadableReply("The reply holds two different answers. Give one.");
  return answer;
}
