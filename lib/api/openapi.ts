import { z } from "zod";
import { groupBy } from "@/lib/base/collections";
import { errorSchema } from "./errors";
import { API_ROOT, type Operation } from "./operation";
import { OPERATIONS } from "./operations";

type JsonSchema = z.core.JSONSchema.JSONSchema;
type Convert = (schema: z.ZodType) => JsonSchema;

const BATCH_PARAMETER = {
  name: "batch",
  in: "path",
  required: true,
  description: 'An id, or "latest" for the last batch that you launched',
  schema: { type: "string" },
};

const KEY_PARAMETER = {
  name: "Idempotency-Key",
  in: "header",
  description: "The same study sent again with this key gives the same batch. Another study is refused with 409.",
  schema: { type: "string", minLength: 1, maxLength: 255 },
};

function describe(
  { name, path, role, summary, query, body, upload, takesKey, status = 200, answer }: Operation,
  convert: Convert,
): object {
  const json = (schema: z.ZodType): object => ({ "application/json": { schema: convert(schema) } });
  const content = Array.isArray(answer)
    ? (Object.fromEntries(answer.map((type) => [type.split(";")[0], {}] as const)) as object)
    : json(answer);
  return {
    operationId: name,
    summary,
    description: `Needs the role ${role}, or a higher one.`,
    parameters: [
      ...(path.includes("{batch}") ? [BATCH_PARAMETER] : []),
      ...(path.includes("{cohort}") ? [{ ...BATCH_PARAMETER, name: "cohort", description: "Its id" }] : []),
      ...(takesKey ? [KEY_PARAMETER] : []),
      ...Object.entries((query && convert(query).properties) ?? {}).map(([key, schema]) => ({
        name: key,
        in: "query",
        schema,
      })),
    ],
    requestBody: upload
      ? { required: true, content: { [upload]: {} } }
      : body && { required: !body.safeParse({}).success, content: json(body) },
    responses: {
      [status]: { description: "Done", content },
      default: { description: "Refused or failed", content: json(namedError) },
    },
  };
}

const namedError = errorSchema.meta({ id: "Error" });

export function openApiDocument(version: string): object {
  const schemas: Record<string, unknown> = {};
  // Zod repeats named schemas under each schema that uses them. OpenAPI lists them once, under components.
  function convert(schema: z.ZodType): JsonSchema {
    const text = JSON.stringify(z.toJSONSchema(z.object({ it: schema }), { io: "input" }));
    const { properties, $defs } = JSON.parse(text.replaceAll('"#/$defs/', '"#/components/schemas/')) as JsonSchema;
    Object.assign(schemas, $defs);
    return properties?.it as JsonSchema;
  }
  const paths = [...groupBy(OPERATIONS, ({ path }) => path)].map(
    ([path, operations]) =>
      [path, Object.fromEntries(operations.map((one) => [one.method.toLowerCase(), describe(one, convert)]))] as const,
  );
  return {
    openapi: "3.1.0",
    info: { title: "Equipoise", version, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url: API_ROOT }],
    security: [{ token: [] }],
    paths: Object.fromEntries(paths),
    components: {
      schemas,
      securitySchemes: {
        token: {
          type: "http",
          scheme: "bearer",
          description: "From the Account page. Without sign-in, the dashboard's key, where it printed one.",
        },
      },
    },
  };
}
