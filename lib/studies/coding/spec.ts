import { z } from "zod";
import { modelNameSchema, RULES } from "@/lib/models/model-name";
import { samplingShape } from "@/lib/models/sampling";
import { moneyShape } from "@/lib/study-kit/money";
import type { StudyNames } from "@/lib/study-kit/presentation";
import { ARGUMENTS, codebookSchema } from "./codebook";

export const CODING_NAMES: StudyNames = { kind: "coding", title: "Coding", run: "coding", runs: "codings" };

/** The batch keeps a copy of every transcript that it codes, and holds them in memory. */
export const MOST_TRANSCRIPTS = 5000;
export const PILOT_TRANSCRIPTS = 2;

export const codingSpecSchema = z.strictObject({
  kind: z.literal("coding"),
  name: z.string().trim().min(1, "Give the batch a name.").max(120).default("What do the agents argue?"),
  batch: z.string("Give the id of a finished batch.").trim().min(1, "Choose a finished batch.").max(40),
  codebook: z
    .union(
      [z.string().pipe(z.literal(ARGUMENTS.name, `The only named codebook is "${ARGUMENTS.name}".`)), codebookSchema],
      `Give "${ARGUMENTS.name}", or a name and codes.`,
    )
    .default(ARGUMENTS.name),
  model: modelNameSchema
    .refine((model) => model !== RULES, "No rule can read a transcript. Leave the model out for people alone to code.")
    .optional()
    .describe("The judge. Without one, only people code"),
  profiles: z.array(z.string().trim().min(1).max(100)).min(1).max(250).optional().describe("Code only these speakers"),
  sample: z
    .int()
    .min(1)
    .max(MOST_TRANSCRIPTS)
    .optional()
    .describe("Code only this many transcripts, drawn by the seed"),
  pilot: z.boolean().default(false),
  seed: z.int().min(0).default(1),
  repairs: z.int().min(0).max(10).default(2),
  ...samplingShape,
  concurrency: z.int().min(1).max(512).default(16),
  ...moneyShape,
});

export type CodingSpec = z.output<typeof codingSpecSchema>;
