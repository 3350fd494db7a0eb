import { z } from "zod";
import { distinct, isJsonObject } from "@/lib/base/collections";
import { modelNameSchema, RULES } from "@/lib/models/model-name";
import { samplingShape } from "@/lib/models/sampling";
import { moneyShape } from "@/lib/study-kit/money";
import type { StudyNames } from "@/lib/study-kit/presentation";
import { EXAMPLE_TABLE, incomeTableSchema, PRACTICE_ROUNDS, PRACTICE_TABLES } from "./income-tables";
import { recordEntrySchema, TRANSLATION_RECORD } from "./translation-record";

export const LANGUAGES = { en: "English", es: "Spanish", zh: "Mandarin" };
export type Language = keyof typeof LANGUAGES;

export const STOCK_PERSONAS = { student: "University student", none: "No persona" };
export const MOST_ARMS = 24;

export const VEIL_PRESETS = {
  baseline: {
    title: "Baseline",
    purpose: "33 groups of five, in English.",
    settings: { groups: 33, size: 5, languages: ["en"] },
  },
  language: {
    title: "Language study",
    purpose: "34 groups each in English, Spanish and Mandarin.",
    settings: { groups: 34, size: 5, languages: ["en", "es", "zh"] },
  },
  model: {
    title: "Model study",
    purpose: "33 groups each on two pools of models, which you choose.",
    settings: { groups: 33, size: 5, languages: ["en"] },
  },
} as const;

export type VeilPreset = keyof typeof VEIL_PRESETS;

const armNameSchema = z.string().trim().min(1, "Give it a name.").max(40);

const poolSchema = z.strictObject({
  name: armNameSchema.optional(),
  pool: z
    .array(modelNameSchema)
    .min(1)
    .max(20)
    .refine(
      (pool) => pool.length === 1 || !pool.includes(RULES),
      "Rule-based agents cannot read what a model says. Give them an arm of their own.",
    ),
});

const modelArmSchema = z.union([modelNameSchema, poolSchema], 'Give a model, or { "pool": [models] }.');

const personaSchema = z.union(
  [
    z.string().pipe(z.enum(Object.keys(STOCK_PERSONAS) as (keyof typeof STOCK_PERSONAS)[])),
    z.strictObject({
      name: armNameSchema,
      descriptions: z.array(z.string().trim().min(1).max(4000)).min(1, "Describe at least one agent.").max(50),
    }),
  ],
  'Give "student", "none", or a name and descriptions.',
);

export type ModelArm = z.output<typeof modelArmSchema>;
export type Persona = z.output<typeof personaSchema>;

const multiplierEnd = z.number().min(0.01).max(100).multipleOf(0.01, "Give at most two decimals.");

const settingsSchema = z
  .strictObject({
    kind: z.literal("veil"),
    name: z.string().trim().min(1, "Give the batch a name.").max(120).default("Behind the veil"),
    preset: z.enum(Object.keys(VEIL_PRESETS) as VeilPreset[]).optional(),
    seed: z.int().min(0).default(1),
    groups: z.int().min(1).max(1000).default(33).describe("In each arm"),
    size: z.int().min(2).max(10).default(5),
    rounds: z.int().min(1).max(20).default(10),
    model: z
      .union(
        [modelNameSchema, poolSchema, z.array(modelArmSchema).min(1).max(MOST_ARMS)],
        'Give a model, { "pool": [models] }, or a list of those.',
      )
      .default(RULES)
      .describe("A list gives an arm for each"),
    languages: z
      .array(z.enum(Object.keys(LANGUAGES) as Language[]))
      .min(1, "Choose at least one language.")
      .max(MOST_ARMS)
      .transform(distinct)
      .default(["en"]),
    personas: z
      .array(personaSchema)
      .min(1, "Choose at least one persona, or none.")
      .max(MOST_ARMS)
      .default(["student"]),
    multiplier: z
      .strictObject({ low: multiplierEnd.default(2), high: multiplierEnd.default(6) })
      .refine(({ low, high }) => low <= high, "The lowest multiplier is above the highest. Swap them.")
      .prefault({}),
    tables: z
      .strictObject({
        example: incomeTableSchema.default(EXAMPLE_TABLE),
        practice: z.array(incomeTableSchema).length(PRACTICE_ROUNDS, "Give four tables.").default(PRACTICE_TABLES),
      })
      .prefault({}),
    record: z.array(recordEntrySchema).min(1).max(50).default(TRANSLATION_RECORD),
    repairs: z.int().min(0).max(10).default(2),
    ...samplingShape,
    concurrency: z.int().min(1).max(512).default(16),
    ...moneyShape,
  })
  .superRefine(({ model, languages, personas, preset }, context) => {
    const fault = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    const arms = [model].flat().length * languages.length * personas.length;
    if (arms > MOST_ARMS)
      fault("model", `Models, languages and personas cross into ${arms} arms. A batch holds ${MOST_ARMS}.`);
    if (preset === "model" && [model].flat().length < 2)
      fault("model", "The model study compares models. Give a list of at least two models or pools.");
  });

function withPreset(study: unknown): unknown {
  const preset =
    isJsonObject(study) &&
    typeof study.preset === "string" &&
    Object.hasOwn(VEIL_PRESETS, study.preset) &&
    VEIL_PRESETS[study.preset as VeilPreset];
  return preset ? { ...preset.settings, ...study } : study;
}

export const veilSpecSchema = z.preprocess(withPreset, settingsSchema);
export type VeilSpec = z.output<typeof veilSpecSchema>;

export const VEIL_NAMES: StudyNames = { kind: "veil", title: "Veil of ignorance", run: "group", runs: "groups" };
