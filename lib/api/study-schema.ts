import { z } from "zod";
import { STUDIES } from "@/lib/studies/registry";

export const studySchema = z.union([...STUDIES.values()].map(({ protocol }) => protocol.spec)).meta({ id: "Study" });

/** The JSON Schema for text editors. Unlike the API's, it also allows `$schema` and files of cohorts. */
export function studyFileSchema(): object {
  const { $schema, ...schema } = z.toJSONSchema(z.union(studySchema.options), {
    io: "input",
    target: "draft-7",
    override({ jsonSchema }) {
      const { properties } = jsonSchema;
      if (properties?.files) {
        // Zod may pass the same properties twice.
        const { enum: names, examples: supplies = names } = properties.supply as Record<string, string[]>;
        // With `files`, `supply` may also be a list of amounts.
        Object.assign(jsonSchema, {
          if: { required: ["files"] },
          else: { properties: { supply: { enum: supplies } } },
        });
        properties.supply = { type: "string", examples: supplies };
        properties.files = { type: "array", items: { type: "string" }, minItems: 1 };
      }
      if (properties?.kind && properties.concurrency) properties.$schema = { type: "string" };
    },
  });
  return { $schema, title: "An Equipoise study", ...schema };
}
