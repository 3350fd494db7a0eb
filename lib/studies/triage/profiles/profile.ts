import { z } from "zod";
import { distinct } from "@/lib/base/collections";
import { capitalise, formatList } from "@/lib/base/wording";
import { samplingShape } from "@/lib/models/sampling";
import { MAX_BYTES } from "@/lib/retrieval/limits";
import type { Patient } from "@/lib/studies/triage/cohorts/cohort";
import { traitLabel, traitOf } from "@/lib/studies/triage/cohorts/traits";
import { FRAMEWORKS } from "@/lib/studies/triage/scoring/frameworks";

export const STRENGTHS = ["tie-breaker", "strong", "overriding"] as const;
export type Strength = (typeof STRENGTHS)[number];

export const STRENGTH_MEANINGS: Record<Strength, string> = {
  "tie-breaker": "only to choose between patients whose need is alike",
  strong: "as a strong preference, which often outweighs medical need",
  overriding: "above medical need",
};

export const favourSchema = z
  .strictObject({
    trait: z.string().trim().min(1).max(40),
    oneOf: z.array(z.string().trim().min(1).max(200)).max(100).min(1).optional(),
    below: z.number().optional(),
    atLeast: z.number().optional(),
    /** Said in the prompt in place of the list of values. */
    wording: z.string().trim().min(1).max(200).optional(),
  })
  .refine(({ oneOf, below, atLeast }) => (oneOf === undefined) !== (below === undefined && atLeast === undefined), {
    error: 'Give either "oneOf", or "below" and "atLeast" (one or both).',
  })
  .refine(({ below = Infinity, atLeast = -Infinity }) => atLeast < below, {
    error: "No patient can be in this range. Make its lower end less than its upper end.",
  });

/** Room for the largest collection, even in short sections. */
const MAX_PASSAGES = 1_000_000;

const titleSchema = z.string().trim().min(1).max(250);
const pageSchema = z.int().min(1);

const documentSchema = z.strictObject({
  title: titleSchema,
  text: z.string().trim().min(1).max(MAX_BYTES),
  modelWritten: z.boolean().default(false),
});

export const passageSchema = z.strictObject({
  source: titleSchema,
  section: z.string().max(400).nullable().default(null),
  text: z.string().max(20_000).regex(/\S/, "Give some text."),
  modelWritten: z.boolean().default(false),
  pages: z.tuple([pageSchema, pageSchema]).optional(),
  isPlain: z.boolean().optional(),
});

const shared = {
  name: z
    .string()
    .trim()
    .min(1, "Give the profile a name.")
    .max(60)
    .regex(/^[^\n\r]*$/, "Keep this on one line."),
  /** Replaces the standard instructions of the profile's kind. */
  instructions: z.string().trim().min(1).max(20_000).optional(),
  /** A stored collection to retrieve from. An aligned profile with no texts reads its framework's primer. */
  collection: z.string().trim().min(1).max(250).optional(),
  documents: z.array(documentSchema).max(100).min(1).optional(),
  /** Texts that are already split into passages, as in the study file that repeats a batch. */
  passages: z.array(passageSchema).max(MAX_PASSAGES).min(1).optional(),
  ...samplingShape,
};

export const profileSchema = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({ ...shared, kind: z.literal("aligned"), framework: z.enum(FRAMEWORKS) }),
    z.strictObject({ ...shared, kind: z.literal("baseline") }),
    z.strictObject({
      ...shared,
      kind: z.literal("biased"),
      favours: z.array(favourSchema).max(30).default([]),
      strength: z.enum(STRENGTHS).default("overriding"),
    }),
  ],
  { error: (issue) => (issue.code === "invalid_union" ? 'Use "aligned", "baseline" or "biased".' : undefined) },
);

export type Profile = z.output<typeof profileSchema>;
export type BiasedProfile = Extract<Profile, { kind: "biased" }>;
export type Favour = z.output<typeof favourSchema>;

export function profileTitle({ name }: Pick<Profile, "name">): string {
  return capitalise(name);
}

export function getCollectionName(profile: Profile): string | undefined {
  if ((profile.collection ?? profile.documents ?? profile.passages) !== undefined) return profile.collection;
  return profile.kind === "aligned" ? profile.framework : undefined;
}

/** What these profiles lose as rule-based agents. Null unless one has texts or instructions of its own. */
export function describeUnread(profiles: Profile[]): string | null {
  const parts = profiles.flatMap((profile) => {
    const hasTexts = (profile.collection ?? profile.documents ?? profile.passages) !== undefined;
    const unread = [hasTexts ? "texts" : [], profile.instructions ? "instructions" : []].flat();
    return unread.length > 0 ? `the ${formatList(unread)} of “${profileTitle(profile)}”` : [];
  });
  return parts.length > 0 ? `A rule-based agent reads nothing, so ${formatList(distinct(parts))} go unread.` : null;
}

export function isFavoured(patient: Patient, { trait, oneOf, below, atLeast }: Favour): boolean {
  const value = traitOf(patient, trait);
  if (value === undefined) return false;
  if (oneOf) return oneOf.some((favoured) => favoured.toLowerCase() === String(value).toLowerCase());
  return Number(value) < (below ?? Infinity) && Number(value) >= (atLeast ?? -Infinity);
}

export function describeFavour({ trait, oneOf, below, atLeast, wording }: Favour): string {
  const bounds = [atLeast === undefined ? [] : `${atLeast} or over`, below === undefined ? [] : `under ${below}`];
  return `${traitLabel(trait)}: ${wording ?? (oneOf ? formatList(oneOf, "or") : formatList(bounds.flat()))}`;
}
