import { z } from "zod";
import { limitEntries } from "@/lib/base/parse-input";
import { detailsSchema } from "@/lib/batches/batch-details";
import { JSONL_FORMAT_VERSION } from "@/lib/batches/export/batch-data";
import { budgetSchema, priceSchema } from "@/lib/models/prices";
import { idSchema, newNoteSchema } from "@/lib/transcripts/note";

/** Increase this when an earlier Equipoise would misread a package. Every earlier version must still be read. */
export const PACKAGE_FORMAT_VERSION = 1;

export const FILES = {
  manifest: "manifest.sha256",
  batch: "data/batch.json",
  claims: "claims.json",
  scores: "data/scores.csv",
  notes: "data/notes.json",
};

/** A batch that has read this one's transcripts lies in a folder such as `codings/ID/`, with the same files. */
export const DERIVED_FOLDER = /^[a-z]+\/[\w-]+\/(?=data\/batch\.json$)/;

export function nameRunsFile(runs: string): string {
  return `data/${runs}.jsonl`;
}

const count = z.int32().min(0);
const time = z.iso.datetime().transform((text) => new Date(text));
const words = z.string().max(10_000);
const author = z.string().max(200).nullable();

/** Read first, since a newer package may differ in all the rest. */
export const versionsSchema = z.object({
  formatVersion: count,
  productVersion: z.string().max(40),
  kind: z.string().max(40),
  kindVersion: count,
  scorerVersion: count,
});

export const batchFileSchema = z.object({
  ...versionsSchema.shape,
  id: idSchema.max(40).refine((id) => !["latest", "new"].includes(id), "No batch can have this id."),
  // A pilot's or a rerun's suffix can take a name past the length that users may type.
  name: z.string().trim().min(1).max(200),
  description: detailsSchema.shape.description.default(""),
  tags: detailsSchema.shape.tags.default([]),
  author,
  createdAt: time,
  finishedAt: time.nullable(),
  prices: limitEntries(z.record(z.string().regex(/:/), priceSchema), 1000),
  budget: budgetSchema,
  warnings: z.array(words).max(1000),
  amendments: z.record(z.string(), z.unknown()).default({}),
  annotations: z.record(z.string(), z.unknown()).default({}),
  spec: z.unknown(),
  snapshot: z.unknown().optional(),
});

export type BatchFile = z.output<typeof batchFileSchema>;

const texts = z.array(z.string());

const requestSchema = z.object({
  model: z.string(),
  system: texts,
  messages: z.array(z.object({ role: z.enum(["user", "assistant"]), parts: texts })),
  repeatedParts: count.optional(),
  format: z.object({ name: z.string(), schema: z.record(z.string(), z.unknown()) }).optional(),
  sampling: z.record(z.string(), z.unknown()).optional(),
});

const tokens = count.nullable();

const replySchema = z.looseObject({
  text: z.string(),
  thinking: z.string().nullable(),
  finish: z.string(),
  usage: z.object({ input: z.number().nullable(), output: z.number().nullable() }),
  warnings: texts.optional(),
});

const stepSchema = z
  .object({
    step: z.string().min(1).max(500),
    at: time,
    durationMs: count,
    answered: z.boolean(),
    retries: z.array(z.object({ fault: z.string() })),
    charge: z.object({
      model: z.string().max(300).nullable(),
      ...{ inputTokens: tokens, outputTokens: tokens, cacheReadTokens: tokens, cacheWriteTokens: tokens },
      ...{ estimatedInput: tokens, estimatedOutput: tokens },
    }),
    embedding: z.object({ model: z.string(), query: texts }).optional(),
    request: requestSchema.nullable(),
    reply: z.unknown(),
  })
  .refine(({ request, answered, reply }) => !request || !answered || replySchema.safeParse(reply).success, {
    path: ["reply"],
    error: "This is not a model's reply.",
  });

export type PackagedStep = z.output<typeof stepSchema>;

export const runLineSchema = z.object({
  formatVersion: z.literal(JSONL_FORMAT_VERSION),
  run: z.string(),
  status: z.enum(["queued", "running", "done", "failed", "cancelled"]),
  outcome: z.string().nullable(),
  error: z.string().nullable(),
  retried: z.boolean(),
  labels: z.unknown(),
  setting: z.unknown(),
  transcript: z.record(z.string(), z.unknown()).nullable(),
  scores: z.unknown(),
  journal: z
    .array(stepSchema)
    .refine((steps) => new Set(steps.map(({ step }) => step)).size === steps.length, "A step is there twice."),
});

export type RunLine = z.output<typeof runLineSchema>;

export const notesFileSchema = z.array(z.object({ author, createdAt: time, note: newNoteSchema }));

export type PackagedNote = z.output<typeof notesFileSchema>[number];
