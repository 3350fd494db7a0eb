import { sentBudget, toBudgetValues, type BudgetValues } from "@/components/batch/budget-fields";
import { pickedFrom, pickedName, type PickedModel } from "@/components/launch/picked-model";
import { SAMPLING_LABELS, sentSampling, typedSampling, type SamplingValues } from "@/components/launch/sampling-fields";
import { readSizes, readTypedCount } from "@/components/ui/typed-numbers";
import { recordOf } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { SPEAKERS, type Speaker } from "@/lib/studies/triage/protocol/debate";
import type { Design } from "@/lib/studies/triage/protocol/estimate-calls";
import {
  findMediator,
  type ModelChoice,
  type ProfileChoice,
  type TriageSpec,
} from "@/lib/studies/triage/protocol/spec";
import { planEmbeddings, type ReadingSources } from "./embedding-design";

const COUNTS = ["seed", "rounds", "repairs", "repeats", "concurrency", "passagesPerTurn"] as const;
const CHOICES = ["answer", "closing", "opener", "scale", "survival"] as const;

/** Numbers are kept as typed, so that a refused form shows exactly what was entered. */
export type SeatValues = SamplingValues & PickedModel & { profiles: ProfileChoice[] };

/** Keyed by the study file's keys, so that a fault is shown under its field's label. */
export const LABELS = {
  ...SAMPLING_LABELS,
  first: "First agent",
  second: "Second agent",
  generate: "Number of cohorts",
  "cohorts.seed": "Cohort seed",
  ids: "Stored cohorts",
  retrieval: "Embedding model",
  passagesPerTurn: "Passages a turn",
  answer: "Agents answer with",
  survival: "Survival shown to models",
  concurrency: "Calls at once",
  seed: "Seed for lots",
  primary: "Primary outcome",
  audit: "Twin audit",
};

export function nameOfField(field: string): string {
  const labels: Record<string, string> = LABELS;
  const parts = field
    .replace(/^cohorts\.(?!seed)/, "")
    .split(".")
    .filter((part) => !/^\d+$/.test(part));
  return labels[field] ?? parts.map((part) => labels[part] ?? capitalise(part)).join(", ");
}

export type FormValues = Record<
  (typeof COUNTS)[number] | (typeof CHOICES)[number] | "name" | "generate" | "supply" | "cohortSeed",
  string
> & {
  source: "generate" | "stored";
  cohortIds: string[];
  noDebate: boolean;
  reflection: boolean;
  audit: TriageSpec["audit"];
  primary: string;
  budget: BudgetValues;
  retrieval: PickedModel;
  first: SeatValues;
  second: SeatValues;
  mediator: SeatValues;
  /** Until the mediator's model is set by hand, it is the first agent's. */
  isMediatorSet: boolean;
};

export interface FormState {
  values: FormValues;
  change(changes: Partial<FormValues>): void;
  /** The fault messages for a field of the study and for its nested fields. */
  faultAt(field: string): string | undefined;
}

export function profileName(profile: ProfileChoice | Profile): string {
  return typeof profile === "string" ? profile : profile.name;
}

function seatValues(choice: ModelChoice, profiles: ProfileChoice[]): SeatValues {
  return {
    profiles,
    ...pickedFrom(choice.model),
    ...typedSampling(choice),
  };
}

export function toFormValues(spec: TriageSpec): FormValues {
  const { cohorts, first, second } = spec;
  const mediator = findMediator(spec) ?? { ...first, profile: "baseline" };
  return {
    name: spec.name,
    ...recordOf([...COUNTS, ...CHOICES], (setting) => String(spec[setting] ?? "")),
    source: cohorts.ids ? "stored" : "generate",
    cohortIds: cohorts.ids ?? [],
    noDebate: spec.noDebate,
    reflection: spec.reflection,
    audit: spec.audit,
    primary: spec.primary ?? "",
    budget: toBudgetValues(spec.budget),
    generate: String(cohorts.generate ?? 50),
    supply: cohorts.supply ?? "standard",
    cohortSeed: String(cohorts.seed ?? spec.seed),
    retrieval: pickedFrom(spec.retrieval),
    first: seatValues(first, first.profiles),
    second: seatValues(second, second.profiles),
    mediator: seatValues(mediator, [mediator.profile]),
    isMediatorSet: JSON.stringify(seatValues(mediator, [])) !== JSON.stringify(seatValues(first, [])),
  };
}

function toModelChoice(seat: SeatValues): Record<string, unknown> {
  return { model: pickedName(seat), ...(seat.provider !== RULES && sentSampling(seat)) };
}

export function seatIn(values: FormValues, speaker: Speaker): SeatValues {
  const isFollowing = speaker === "mediator" && !values.isMediatorSet;
  return isFollowing ? { ...values.first, profiles: values.mediator.profiles } : values[speaker];
}

/** The study file that the form stands for. The server checks it by the same schema as a file. */
export function toStudy(values: FormValues, { pilot }: { pilot: boolean }): Record<string, unknown> {
  const { first, second, mediator } = values;
  return {
    kind: "triage",
    name: values.name,
    pilot,
    noDebate: values.noDebate,
    reflection: values.reflection,
    audit: values.audit,
    ...(values.primary && { primary: values.primary }),
    ...((values.budget.usd || values.budget.tokens) && { budget: sentBudget(values.budget) }),
    cohorts:
      values.source === "stored"
        ? { ids: values.cohortIds }
        : {
            generate: readTypedCount(values.generate),
            supply: values.supply,
            seed: readTypedCount(values.cohortSeed),
          },
    first: { profiles: first.profiles, ...toModelChoice(first) },
    second: { profiles: second.profiles, ...toModelChoice(second) },
    ...(values.closing === "mediator" && {
      mediator: { profile: mediator.profiles[0], ...(values.isMediatorSet && toModelChoice(mediator)) },
    }),
    retrieval: pickedName(values.retrieval),
    ...recordOf(COUNTS, (setting) => readTypedCount(values[setting])),
    ...recordOf(CHOICES, (setting) => values[setting] || undefined),
  };
}

const SAMPLED_COHORTS = 50;

/** A study small enough to estimate quickly. Generated cohorts all have the same size, but stored cohorts may not. */
export function sampleStudy(values: FormValues): Record<string, unknown> {
  const step = Math.ceil(values.cohortIds.length / SAMPLED_COHORTS);
  const cohortIds = values.cohortIds.filter((_, index) => index % step === 0);
  return toStudy({ ...values, cohortIds, repeats: "1" }, { pilot: values.source === "generate" });
}

/** Null while a count is not a whole number. */
export function toDesign(values: FormValues, sources: ReadingSources): Design | null {
  const sizes = readSizes({
    cohorts: values.source === "stored" ? String(values.cohortIds.length) : values.generate,
    rounds: values.rounds,
    repairs: values.repairs,
    repeats: values.repeats,
  });
  if (!sizes) return null;
  return {
    ...sizes,
    // An upper bound: a cohort with every patient in one group of a trait has no twin for that trait.
    twins: sizes.cohorts * values.audit.length,
    noDebate: values.noDebate,
    reflection: values.reflection,
    audit: values.audit,
    pairings: values.first.profiles.length * values.second.profiles.length,
    closing: values.closing as Design["closing"],
    opener: values.opener as Design["opener"],
    models: recordOf(SPEAKERS, (speaker) => pickedName(seatIn(values, speaker))),
    embedding: planEmbeddings({ ...values, mediator: seatIn(values, "mediator") }, sources),
  };
}
