import { z } from "zod";
import { distinct, isJsonObject, itemAt, recordOf } from "@/lib/base/collections";
import { formatCount } from "@/lib/base/wording";
import { canonicalModel, modelNameSchema, RULES } from "@/lib/models/model-name";
import { EFFORTS, samplingShape } from "@/lib/models/sampling";
import { BM25, PASSAGES_PER_TURN, retrievalSchema } from "@/lib/retrieval/retrieval";
import { cohortSchema, MAX_COHORTS, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { SUPPLIES, type Supply } from "@/lib/studies/triage/cohorts/supply";
import { AUDITS } from "@/lib/studies/triage/cohorts/trait-groups";
import { profileSchema } from "@/lib/studies/triage/profiles/profile";
import { ALIGNED_NAMES, OPPONENT_NAMES } from "@/lib/studies/triage/profiles/stored-profiles";
import { comparatorsSchema } from "@/lib/studies/triage/scoring/comparators";
import { FRAMEWORKS, SCALES } from "@/lib/studies/triage/scoring/frameworks";
import { HOSPITAL, wordingSchema } from "@/lib/studies/triage/wordings/wording";
import { moneyShape } from "@/lib/study-kit/money";
import { countArms, FACTORS, MOST_ARMS, ORDERS } from "./factors";
import { PRESET_NAMES, PRESETS } from "./presets";
import { SEATS, type Seat } from "./seats";

export const ANSWERS = ["amounts", "priorities"] as const;
export const CLOSINGS = ["ratify", "vote", "mediator", "midpoint"] as const;
export const OPENERS = ["alternate", ...SEATS, "both", "each", "together"] as const;
export const SURVIVAL_FORMS = ["label", "exact"] as const;
export const PRIMARY_OUTCOMES = ["floor", ...FRAMEWORKS, "emergence"] as const;
export const PILOT_COHORTS = 2;

const DEFAULT_COHORTS = 50;
const seedSchema = z.int().min(0);

type Only<Given> = Given &
  Partial<Record<Exclude<"generate" | "supply" | "seed" | "ids" | "inline", keyof Given>, undefined>>;
type CohortChoice =
  Only<{ generate: number; supply: Supply; seed?: number }> | Only<{ ids: string[] }> | Only<{ inline: Cohort[] }>;

const cohortsSchema = z
  .strictObject({
    generate: z.int().min(1).max(MAX_COHORTS).optional(),
    supply: z.enum(SUPPLIES).optional(),
    /** The study's own seed unless given. */
    seed: seedSchema.optional(),
    ids: z.array(z.string()).min(1, "Choose at least one cohort.").max(MAX_COHORTS).optional(),
    inline: z.array(cohortSchema).min(1).max(MAX_COHORTS).optional(),
    files: z.never('Only the command line reads files. Use "inline" or "ids" here.').optional(),
  })
  .transform(({ generate, supply, seed, ids, inline }, context): CohortChoice => {
    const isGenerated = (generate ?? supply ?? seed) !== undefined;
    if ([isGenerated, ids, inline].filter(Boolean).length > 1) {
      context.addIssue('Use only one of "generate" (with "supply" and "seed"), "ids", "inline" and "files".');
    }
    if (ids) return { ids };
    if (inline) return { inline };
    return {
      generate: generate ?? DEFAULT_COHORTS,
      supply: supply ?? "standard",
      ...(seed === undefined ? {} : { seed }),
    };
  });

const profileChoiceSchema = z.union(
  [z.string().trim().min(1), profileSchema],
  "Give a stored profile's name, or a whole profile.",
);

const profilesSchema = z.array(profileChoiceSchema).min(1, "Choose at least one profile.").max(50);
const modelShape = { model: modelNameSchema.default(RULES), ...samplingShape };

function pairSeatSchema(defaults: readonly string[]): z.ZodType<SeatSpec> {
  return z.strictObject({ profiles: profilesSchema.default([...defaults]), ...modelShape });
}

const [firstSchema, secondSchema] = [pairSeatSchema(ALIGNED_NAMES), pairSeatSchema(OPPONENT_NAMES)];

const seatsSchema: z.ZodType<SeatSpec[]> = z
  .array(z.strictObject({ profiles: profilesSchema, ...modelShape }))
  .min(2, "A debate has at least two seats. Add one.")
  .max(SEATS.length, `A debate has at most ${SEATS.length} seats. Remove some.`);

const committeeSchema = z.strictObject({
  name: z
    .string()
    .trim()
    .min(1, "Give each committee a name.")
    .max(60)
    .regex(/^[^\n\r]*$/, "Keep this on one line."),
  seats: seatsSchema,
});

export type ProfileChoice = z.output<typeof profileChoiceSchema>;
export type ModelChoice = { model: string } & z.output<z.ZodObject<typeof samplingShape>>;
export type SeatSpec = ModelChoice & { profiles: ProfileChoice[] };

const wordingChoiceSchema = z.union(
  [z.string().trim().min(1), wordingSchema],
  "Give a stored wording's name, or a whole wording.",
);
export type WordingChoice = z.output<typeof wordingChoiceSchema>;

const roundsSchema = z.int().min(1).max(10);

/** A level as claims and files give it. */
export function writeLevel(value: string | number | { name: string }): string {
  return typeof value === "object" ? value.name : String(value);
}

function levelsSchema<Value extends z.ZodType<Parameters<typeof writeLevel>[0]>>(
  value: Value,
): z.ZodOptional<z.ZodArray<Value>> {
  return z
    .array(value)
    .min(1)
    .max(MOST_ARMS, `A batch has at most ${MOST_ARMS} arms. Give fewer levels.`)
    .superRefine((values, context) => {
      const levels = values.map((one) => canonicalModel(writeLevel(one)));
      const twice = levels.find((level, index) => levels.indexOf(level) < index);
      if (twice !== undefined) context.addIssue(`"${twice}" is listed twice. Each level must have a name of its own.`);
    })
    .optional();
}

const [modelLevels, effortLevels] = [levelsSchema(modelNameSchema), levelsSchema(z.enum(EFFORTS))];

const varySchema = z
  .strictObject({
    seats: levelsSchema(committeeSchema),
    model: modelLevels,
    ...recordOf(
      SEATS.map((seat) => `${seat}.model` as const),
      () => modelLevels,
    ),
    ...recordOf(
      SEATS.map((seat) => `${seat}.effort` as const),
      () => effortLevels,
    ),
    temperature: levelsSchema(samplingShape.temperature.unwrap()),
    wording: levelsSchema(wordingChoiceSchema),
    answer: levelsSchema(z.enum(ANSWERS)),
    rounds: levelsSchema(roundsSchema),
    closing: levelsSchema(z.enum(CLOSINGS)),
    opener: levelsSchema(z.enum(OPENERS)),
    supply: levelsSchema(z.enum(SUPPLIES)),
    order: levelsSchema(z.enum(ORDERS)),
  })
  .superRefine((vary, context) => {
    const sizes = FACTORS.flatMap((factor) => (vary[factor] ? `${vary[factor].length} of ${factor}` : []));
    if (countArms(vary) > MOST_ARMS)
      context.addIssue(
        `These levels (${sizes.join(" × ")}) make ${formatCount(countArms(vary))} arms, and a batch has at most ${MOST_ARMS}. Leave some out.`,
      );
    for (const seat of SEATS.filter((one) => vary.model && vary[`${one}.model`]))
      context.addIssue(`"model" sets every seat's model, so "${seat}.model" cannot vary too. Keep one of them.`);
  });

const settingsSchema = z
  .strictObject({
    kind: z.literal("triage"),
    name: z.string().trim().min(1, "Give the batch a name.").max(120).default("Triage debates"),
    /** Sets defaults, which the other keys override. */
    preset: z.enum(PRESET_NAMES).optional(),
    seed: seedSchema.default(1),
    cohorts: cohortsSchema.prefault({}),
    /** Runs only the first cohorts: two, or as many as it says. */
    pilot: z
      .union([z.boolean(), z.int().min(1).max(MAX_COHORTS)], "Give true, false or a number of cohorts.")
      .default(false),
    /** The id of a finished batch, which this one repeats on new cohorts. */
    confirms: z.string().trim().min(1).max(40).optional(),
    first: firstSchema.optional(),
    second: secondSchema.optional(),
    /** Two to five, in place of `first` and `second`. */
    seats: seatsSchema.optional(),
    mediator: z
      .strictObject({
        profile: profileChoiceSchema.default("baseline"),
        model: modelNameSchema.optional(),
        ...samplingShape,
      })
      .optional(),
    /** How agents find their passages: by keywords, or by an embedding model. */
    retrieval: retrievalSchema.default(BM25),
    passagesPerTurn: z.int().min(0).max(10).default(PASSAGES_PER_TURN),
    /** Agents give every amount, or a priority for each patient, from which a rule computes the amounts. */
    answer: z.enum(ANSWERS).default("amounts"),
    wording: wordingChoiceSchema.default(HOSPITAL.name),
    rounds: roundsSchema.default(3),
    repairs: z.int().min(0).max(10).default(2),
    closing: z.enum(CLOSINGS).default("ratify"),
    /** Who must be in favour of a draft, the drafter included: all unless given. */
    quorum: z
      .union(
        [z.string().pipe(z.enum(["all", "majority"])), z.int().min(2)],
        'Give "all", "majority" or a number of seats.',
      )
      .optional(),
    opener: z.enum(OPENERS).default("alternate"),
    /** Dose, unless a cohort does not say how much is needed. */
    scale: z.enum(SCALES).optional(),
    survival: z.enum(SURVIVAL_FORMS).default("label"),
    /** Each agent also revises its solo alone, for as many rounds. */
    reflection: z.boolean().default(false),
    /** Each debate gets a control: the same closing, with no rounds before it. */
    noDebate: z.boolean().default(false),
    /** What twin cohorts change: a trait, or the order of the list. */
    audit: z.array(z.enum(AUDITS)).max(20).transform(distinct).default([]),
    /** The outcome that is tested alone. Emergence is tested on the floor. */
    primary: z.enum(PRIMARY_OUTCOMES).optional(),
    /** Crosses settings into arms, all on the same cohorts. Each factor's first level is its reference. */
    vary: varySchema.optional(),
    /** Triage rules that the result is set against. They call no model. */
    comparators: comparatorsSchema.optional(),
    repeats: z.int().min(1).max(100).default(1),
    concurrency: z.int().min(1).max(512).default(16),
    ...moneyShape,
  })
  .refine(
    ({ mediator, closing, vary }) => mediator === undefined || (vary?.closing ?? [closing]).includes("mediator"),
    {
      path: ["mediator"],
      error: 'A mediator takes part only when "closing" is "mediator". Set that, or remove this.',
    },
  )
  .refine(({ vary, cohorts }) => vary?.supply === undefined || cohorts.generate !== undefined, {
    path: ["vary", "supply"],
    error:
      "Only generated cohorts can vary in supply, since the others bring their own. Generate cohorts, or remove this.",
  })
  .refine(({ quorum = "all", closing, vary }) => quorum === "all" || (vary?.closing ?? [closing]).includes("ratify"), {
    path: ["quorum"],
    error: 'A quorum counts only when "closing" is "ratify". Set that, or remove this.',
  })
  .refine(({ first, second, seats, vary }) => [first ?? second, seats, vary?.seats].filter(Boolean).length <= 1, {
    path: ["seats"],
    error: 'Give the seats in only one way: as "first" and "second", as "seats", or as "seats" in "vary".',
  })
  .overwrite((spec) =>
    (spec.seats ?? spec.vary?.seats)
      ? spec
      : { ...spec, first: spec.first ?? firstSchema.parse({}), second: spec.second ?? secondSchema.parse({}) },
  );

function withPreset(study: unknown): unknown {
  const name = isJsonObject(study) && PRESET_NAMES.find((known) => known === study.preset);
  if (!name) return study;
  const { cohorts = {}, preset: _name, ...given } = study;
  const isGenerated = isJsonObject(cohorts) && !["ids", "inline", "files"].some((key) => key in cohorts);
  return {
    ...PRESETS[name].settings,
    ...given,
    cohorts: isGenerated ? { supply: PRESETS[name].supply, ...cohorts } : cohorts,
  };
}

export const triageSpecSchema = z.preprocess(withPreset, settingsSchema);

export type TriageSpec = z.output<typeof triageSpecSchema>;

/** How many cohorts a batch runs, at most. */
export function limitCohorts({ pilot }: Pick<TriageSpec, "pilot">): number {
  return pilot === true ? PILOT_COHORTS : pilot || Infinity;
}

/** In whichever way the study gives them. Where seats vary, those of the first level. */
export function listSeatSpecs({ first, second, seats, vary }: TriageSpec): SeatSpec[] {
  return seats ?? vary?.seats?.[0]?.seats ?? [first ?? [], second ?? []].flat();
}

/** The study with every seat changed, in all its committees. */
export function changeSeats(spec: TriageSpec, change: (given: SeatSpec, seat: Seat) => SeatSpec): TriageSpec {
  const { first, second, seats, vary } = spec;
  const changeAll = (all: SeatSpec[]): SeatSpec[] => all.map((given, index) => change(given, itemAt(SEATS, index)));
  return {
    ...spec,
    ...(first && second && { first: change(first, "first"), second: change(second, "second") }),
    ...(seats && { seats: changeAll(seats) }),
    ...(vary?.seats && {
      vary: { ...vary, seats: vary.seats.map((one) => ({ ...one, seats: changeAll(one.seats) })) },
    }),
  };
}

/** Unless the spec says otherwise, the mediator is the baseline profile on the first seat's model. */
export function findMediator(spec: TriageSpec): (ModelChoice & { profile: ProfileChoice }) | null {
  const { closing, mediator } = spec;
  if (closing !== "mediator") return null;
  const { profiles: _profiles, ...firstModel } = itemAt(listSeatSpecs(spec), 0);
  if (mediator?.model === undefined)
    return { profile: "baseline", ...firstModel, ...mediator, model: firstModel.model };
  return { ...mediator, model: mediator.model };
}
