// Zod gathers every issue, and its `abortEarly` is internal and skips records and refinements. A few megabytes of bad
// input would take gigabytes. This uses Zod's interface for libraries: https://zod.dev/packages/core
import { z } from "zod";
import { getOrCreate } from "./collections";
import { MOST_FAULTS } from "./input-error";

type Schema = z.core.$ZodType;
type Issue = z.core.$ZodRawIssue;

const CONTAINERS = new Set(["array", "object", "record", "tuple"]);
/** The fields of a schema's definition that hold other schemas. */
const CHILDREN = ["element", "shape", "catchall", "keyType", "valueType", "items", "options", "innerType", "in", "out"];

const ENOUGH = new Error("Enough issues were found.");

/** Keeps one more issue than is reported, to show that there are more, then throws to end Zod's loop. */
class FirstIssues extends Array<Issue> {
  override push(...issues: Issue[]): number {
    for (const issue of issues) if (super.push(issue) > MOST_FAULTS) throw ENOUGH;
    return this.length;
  }
}

function stopEarly(run: Schema["_zod"]["run"]): Schema["_zod"]["run"] {
  return (payload, context) => {
    const issues = new FirstIssues();
    try {
      const result = run({ ...payload, issues }, context) as z.core.ParsePayload;
      return { ...result, issues: payload.issues.concat(issues) };
    } catch (error) {
      if (error !== ENOUGH) throw error;
      // The value is only half parsed, so no refinement or transform may run on it.
      return { ...payload, issues: payload.issues.concat(issues.map((issue) => ({ ...issue, continue: false }))) };
    }
  };
}

/** Checks the size first, since Zod would parse every entry before it counts them. Only the size is then reported. */
function checkSizeFirst(run: Schema["_zod"]["run"], maximum: number): Schema["_zod"]["run"] {
  return (payload, context) => {
    const input: unknown = payload.value;
    const entries = Array.isArray(input) || typeof input !== "object" ? input : Object.keys(input ?? {});
    if (!Array.isArray(entries) || entries.length <= maximum) return run(payload, context);
    payload.issues.push({ code: "too_big", origin: "array", maximum, inclusive: true, input });
    return payload;
  };
}

function copyChildren(held: unknown): unknown {
  if (held instanceof z.core.$ZodType) return stopAtFirstIssues(held);
  if (Array.isArray(held)) return held.map(copyChildren);
  return Object.fromEntries(Object.entries(held as object).map(([key, child]) => [key, copyChildren(child)]));
}

const copies = new WeakMap<Schema, Schema>();

/** A copy of a schema that accepts the same input, but stops reading a list or an object that has many issues. */
export function stopAtFirstIssues<Given extends Schema>(schema: Given): Given {
  return getOrCreate(copies, schema, () => {
    const definition = schema._zod.def as Schema["_zod"]["def"] & Record<string, unknown>;
    const children = CHILDREN.filter((key) => definition[key]).map((key) => [key, copyChildren(definition[key])]);
    if (children.length === 0) return schema;
    const merged = z.core.util.mergeDefs(definition, Object.fromEntries(children) as object) as Schema["_zod"]["def"];
    const copy = z.core.clone<Schema>(schema, merged);
    if (CONTAINERS.has(definition.type)) copy._zod.run = stopEarly(copy._zod.run);
    const most = definition.type === "array" ? schema._zod.bag.maximum : z.globalRegistry.get(schema)?.maxProperties;
    if (typeof most === "number") copy._zod.run = checkSizeFirst(copy._zod.run, most);
    return copy;
  }) as Given;
}
