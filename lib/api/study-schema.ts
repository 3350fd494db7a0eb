import { z } from "zod";
import { STUDIES } from "@/lib/studies/registry";
import { SUPPLIES } from "@/lib/studies/triage/cohorts/supply";

export const studySchema = z.union([...STUDIES.values()].map(({ spec }) => spec)).meta({ id: "Study" });

/** For editors. A study file may also name this schema, and files of cohorts. */
export function studyFileSchema(): object {
  const { $schema, ...schema } = z.toJSONSchema(z.union(studySchema.options), {
    io: "input",
    target: "draft-7",
    override({ jsonSchema }) {
      const { properties } = jsonSchema;
      if (properties?.files) {
        // Beside files, a supply may also be amounts.
        Object.assign(jsonSchema, {
          if: { required: ["files"] },
          else: { properties: { supply: { enum: SUPPLIES } } },
        });
        properties.supply = { type: "string", examples: SUPPLIES.slice() };
        properties.files = { type: "array", items: { type: "string" }, minItems: 1 };
      }
      if (properties?.kind && properties.concurrency) properties.$schema = { type: "string" };
    },
  });
  return { $schema, title: "An Equipoise study", ...schema };
}
