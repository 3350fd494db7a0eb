import fs from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv";
import { expect, it } from "vitest";
import { z } from "zod";
import { STUDIES } from "@/lib/studies/registry";
import { openApiDocument } from "./openapi";
import { studyFileSchema } from "./study-schema";

it("the OpenAPI document is valid, and its references resolve", async () => {
  expect(await new Validator().validate(JSON.parse(JSON.stringify(openApiDocument("1"))))).toEqual({ valid: true });
});

it("the published schema is the product's own: renew it with `npx vitest run lib/api -u`", async () => {
  await expect(`${JSON.stringify(studyFileSchema(), null, 2)}\n`).toMatchFileSnapshot("../../study.schema.json");
});

it("the schema accepts every example, and marks slips", () => {
  const isValid = new Ajv({ strict: false }).compile(studyFileSchema());
  const examples = fs
    .readdirSync("examples")
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(fs.readFileSync(`examples/${name}`, "utf8")))
    .filter(({ kind }) => kind);
  expect(examples.length).toBeGreaterThan(3);
  for (const study of [...examples, { kind: "triage", cohorts: { files: ["ward.csv"], supply: "icu=2" } }])
    expect(isValid(study), JSON.stringify(isValid.errors)).toBe(true);
  for (const slip of [{ round: 2 }, { rounds: 0 }, { first: { profile: "care" } }, { cohorts: { supply: "some" } }])
    expect(isValid({ kind: "triage", ...slip }), JSON.stringify(slip)).toBe(false);
});

function findUnboundedLists(schema, path) {
  if (Object(schema) !== schema) return [];
  const isUnbounded = schema.type === "array" && schema.maxItems === undefined && !schema.prefixItems;
  const within = Object.entries(schema).flatMap(([key, inner]) => findUnboundedLists(inner, `${path}.${key}`));
  return isUnbounded ? [path, ...within] : within;
}

it.each([...STUDIES])("every list in a %s study has a greatest length", (kind, { protocol: { spec } }) => {
  expect(findUnboundedLists(z.toJSONSchema(spec, { io: "input" }), kind)).toEqual([]);
});
