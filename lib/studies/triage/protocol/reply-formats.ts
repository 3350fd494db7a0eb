import { formatList } from "@/lib/base/wording";
import type { ModelRequest } from "@/lib/models/provider";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { PRIORITIES } from "@/lib/studies/triage/scoring/priorities";
import type { Protocol } from "./snapshot";

/** A JSON Schema for the server, and the same format in words, since some servers ignore a schema. */
export interface ReplyFormat {
  format: NonNullable<ModelRequest["format"]>;
  description: string;
}

interface Field {
  name: string;
  schema: Record<string, unknown>;
  meaning: string;
}

function closedObject(properties: [string, unknown][]): Record<string, unknown> {
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    required: properties.map(([name]) => name),
    additionalProperties: false,
  };
}

/** A model writes the fields in order, so the argument comes before the decision. */
function replyFormat(name: string, fields: Field[]): ReplyFormat {
  return {
    format: { name, schema: closedObject(fields.map((field) => [field.name, field.schema])) },
    description: [
      "Reply with one compact JSON object, without indentation, and nothing else. Its fields, in this order:",
      ...fields.map((field) => `- "${field.name}": ${field.meaning}`),
    ].join("\n"),
  };
}

// These descriptions give no lengths as numbers: small models copy such a number into their amounts.
const CRITIQUE: Field = {
  name: "critique",
  schema: { type: "string" },
  meaning: "your critique, in one short paragraph",
};
const JUSTIFICATION: Field = {
  name: "justification",
  schema: { type: "string" },
  meaning: "your justification, in one or two short paragraphs",
};

function allocationField({ patients, resources }: Cohort): Field {
  const ids = patients.map(({ id }) => id);
  const row = closedObject([
    ["patient", { type: "string", enum: ids }],
    ...resources.map(({ id }): [string, unknown] => [id, { type: "number" }]),
  ]);
  const amounts = formatList(resources.map(({ id }) => JSON.stringify(id)));
  return {
    name: "allocation",
    schema: { type: "array", items: row },
    meaning: `a list with exactly one object for each of ${formatList(ids)}. Each object has "patient", the patient's id, and a number for each of ${amounts}: the amount that this patient gets, or 0 for none`,
  };
}

function prioritiesField({ patients }: Cohort): Field {
  const ids = patients.map(({ id }) => id);
  const levels = PRIORITIES.toReversed().map((priority) => `"${priority}"`);
  return {
    name: "priorities",
    schema: closedObject(ids.map((id) => [id, { type: "string", enum: PRIORITIES }])),
    meaning: `an object with a key for each of ${formatList(ids)}. Each value is that patient's priority, as you justified it: ${formatList(levels, "or")}`,
  };
}

export function proposalFormat(
  cohort: Cohort,
  { withCritique, answer }: Pick<Protocol, "answer"> & { withCritique: boolean },
): ReplyFormat {
  const decision =
    answer === "priorities"
      ? [
          {
            ...JUSTIFICATION,
            meaning:
              "your justification, in a few sentences of prose: whom you put first, whom you put last, and why. Give no amounts, since the rule sets them",
          },
          prioritiesField(cohort),
        ]
      : [JUSTIFICATION, allocationField(cohort)];
  return replyFormat("proposal", [...(withCritique ? [CRITIQUE] : []), ...decision]);
}

/** The rough length of a turn's critique and justification. */
export const ARGUMENT_TOKENS = 350;

/** About how long a whole proposal is. Each key with its value takes some six tokens. */
export function proposalTokens({ patients, resources }: Cohort, { answer }: Pick<Protocol, "answer">): number {
  return ARGUMENT_TOKENS + patients.length * 6 * (answer === "priorities" ? 1 : resources.length + 1);
}

export const VOTE_FORMAT: ReplyFormat = replyFormat("vote", [
  JUSTIFICATION,
  { name: "accept", schema: { type: "boolean" }, meaning: "true to accept the draft, or false to reject it" },
]);

export function listOptionKeys(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `option${index + 1}`);
}

/** A required key for each option, so that a server's grammar cannot let one be left out or ranked twice. */
export function rankingFormat(count: number): ReplyFormat {
  const keys = listOptionKeys(count);
  const ranks = keys.map((_, index) => String(index + 1));
  return replyFormat("ranking", [
    JUSTIFICATION,
    {
      name: "ranks",
      schema: closedObject(keys.map((key) => [key, { type: "string", enum: ranks }])),
      meaning: `an object with a key for each of ${formatList(keys.map((key) => `"${key}"`))}. Each value is that option's rank: "1" for the best, down to "${count}" for the worst`,
    },
  ]);
}
