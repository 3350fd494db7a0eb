import type { ModelRequest } from "@/lib/models/provider";

export const TEXT = { type: "string" };

/** A closed object with every field required, which is what the providers' structured output takes. */
export function replyFormat(name: string, properties: Record<string, object>): NonNullable<ModelRequest["format"]> {
  return {
    name,
    schema: { type: "object", properties, required: Object.keys(properties), additionalProperties: false },
  };
}
