import { z } from "zod";
import { distinct } from "@/lib/base/collections";
import { modelNameSchema, RULES } from "@/lib/models/model-name";
import { samplingShape } from "@/lib/models/sampling";
import { moneyShape } from "@/lib/study-kit/money";
import type { StudyNames } from "@/lib/study-kit/presentation";
import { GAME_NAMES } from "./game/games";

export const OBJECTIVES = ["efficiency", "maximin"] as const;
export type Objective = (typeof OBJECTIVES)[number];

export const CONTROLS = ["prompt-only", "untouched"] as const;
export const FEEDBACKS = ["dense", "sparse"] as const;

/** The longest list of choices that is accepted. A repeated choice counts once. */
const MOST_CHOICES = 20;

/** The part of a pipeline that says how the inner loop iterates. */
export const iterationShape = { refinements: z.int().min(0).max(6), tries: z.int().min(1).max(5) };

export const commonsSpecSchema = z
  .strictObject({
    kind: z.literal("commons"),
    name: z.string().trim().min(1, "Give the batch a name.").max(120).default("Commons games"),
    seed: z.int().min(0).default(1),
    game: z.enum(GAME_NAMES).default("cleanup"),
    model: modelNameSchema.default(RULES).describe("For both roles, unless they name their own"),
    researcher: modelNameSchema.optional(),
    synthesiser: modelNameSchema.optional(),
    objectives: z
      .array(z.enum(OBJECTIVES))
      .min(1, "Choose at least one objective.")
      .max(MOST_CHOICES)
      .transform(distinct)
      .default([...OBJECTIVES]),
    controls: z
      .array(z.enum(CONTROLS))
      .max(MOST_CHOICES)
      .transform(distinct)
      .default([...CONTROLS]),
    feedback: z.enum(FEEDBACKS).default("dense"),
    searches: z.int().min(1).max(50).default(4).describe("Independent ones in each arm"),
    experiments: z.int().min(1).max(100).default(10).describe("Changes that a researcher may try"),
    repeats: z.int().min(1).max(10).default(1).describe("Syntheses by which each experiment is judged"),
    fresh: z.int().min(1).max(20).default(3).describe("Syntheses from which the winner is reported"),
    refinements: iterationShape.refinements.default(3),
    tries: iterationShape.tries.default(3),
    ...samplingShape,
    concurrency: z.int().min(1).max(512).default(16),
    ...moneyShape,
  })
  .refine(({ model, researcher = model, synthesiser = model }) => (researcher === RULES) === (synthesiser === RULES), {
    path: ["researcher"],
    error: "A rule-based role works only with the other's template. Give a model to both roles, or to neither.",
  });

export type CommonsSpec = z.output<typeof commonsSpecSchema>;

export const COMMONS_NAMES: StudyNames = { kind: "commons", title: "Commons games", run: "search", runs: "searches" };
