import type { z } from "zod";
import { InputError, MOST_FAULTS } from "./input-error";
import { stopAtFirstIssues } from "./stop-at-first-issues";
import { formatList } from "./wording";

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

function boundWords(origin: string, bound: number | bigint): string {
  if (origin === "string") return `${bound} character${bound === 1 ? "" : "s"}`;
  if (origin === "array") return `${bound} ${bound === 1 ? "entry" : "entries"}`;
  return String(bound);
}

/** "1,250" and "1.250" are each a little over one in some countries, and over a thousand in others. */
function describeAmbiguity(input: unknown): string | undefined {
  const [text, whole, rest] = (typeof input === "string" && /^([1-9]\d{0,2})[.,](\d{3})$/.exec(input.trim())) || [];
  return text && `“${text}” could mean ${whole}${rest} or ${Number(`${whole}.${rest}`)}. Write the one that you mean.`;
}

/** Zod's messages describe types; these say what to write instead. A schema's own message still wins. */
function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type": {
      const wanted = TYPE_WORDS[issue.expected] ?? issue.expected;
      if (issue.input === undefined) return `This is missing. Give ${wanted}.`;
      return (wanted.endsWith("number") && describeAmbiguity(issue.input)) || `Give ${wanted}.`;
    }
    case "too_small":
      return `Give ${issue.inclusive ? "at least" : "more than"} ${boundWords(issue.origin, issue.minimum)}.`;
    case "too_big":
      return `Give ${issue.inclusive ? "at most" : "less than"} ${boundWords(issue.origin, issue.maximum)}.`;
    case "invalid_value":
      return `Use ${formatList(
        issue.values.map((value) => JSON.stringify(value)),
        "or",
      )}.`;
    case "unrecognized_keys": {
      const shape = (issue.inst as Partial<z.ZodObject> | undefined)?.shape;
      const known = shape ? ` or use one of: ${Object.keys(shape).join(", ")}` : "";
      return `This key is unknown. Remove it${known}.`;
    }
    default:
      return undefined;
  }
}

function isWrongType(issues: z.core.$ZodIssue[]): boolean {
  return issues.some((issue) => issue.code === "invalid_type" && issue.path.length === 0);
}

export interface PathFault {
  path: PropertyKey[];
  message: string;
}

function toFaults(issues: z.core.$ZodIssue[], parent: PropertyKey[]): PathFault[] {
  return issues.flatMap((issue) => {
    const path = [...parent, ...issue.path];
    if (issue.code === "unrecognized_keys") {
      return issue.keys.slice(0, MOST_FAULTS + 1).map((key) => ({ path: [...path, key], message: issue.message }));
    }
    if (issue.code === "invalid_key") return toFaults(issue.issues, path);
    // Of a union's branches, the one whose type fits is the one that the user meant.
    const meant = issue.code === "invalid_union" ? issue.errors.find((branch) => !isWrongType(branch)) : undefined;
    return meant ? toFaults(meant, path) : [{ path, message: issue.message }];
  });
}

/** Parses what a user gave, or throws an `InputError` that lists the first faults, each with its field and advice. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const parsed = stopAtFirstIssues(schema).safeParse(input, { error: describeIssue });
  if (parsed.success) return parsed.data;
  throw new InputError(
    toFaults(parsed.error.issues, []).map(({ path, message }) => ({ field: path.join("."), message })),
  );
}

/** Lists every fault of an input whose size is already limited, for a caller that describes the paths itself. */
export function faultsIn(schema: z.ZodType, input: unknown): PathFault[] {
  return toFaults(schema.safeParse(input, { error: describeIssue }).error?.issues ?? [], []);
}

/** Zod has no `max` for a record, so `parseInput` checks this. */
export function limitEntries<Schema extends z.ZodRecord>(record: Schema, most: number): Schema {
  return record.meta({ maxProperties: most });
}
