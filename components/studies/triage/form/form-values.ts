import { sentBudget, toBudgetValues, type BudgetValues } from "@/components/batch/budget-fields";
import { pickedFrom, pickedName, type PickedModel } from "@/components/launch/picked-model";
import { SAMPLING_LABELS, sentSampling, typedSampling, type SamplingValues } from "@/components/launch/sampling-fields";
import type { Launcher } from "@/components/launch/use-launch";
import { readSizes, readTypedCount } from "@/components/ui/typed-numbers";
import { itemAt, recordOf } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { listArmSpecs } from "@/lib/studies/triage/protocol/arm-specs";
import { SEATS, SPEAKERS, type Speaker } from "@/lib/studies/triage/protocol/debate";
import type { Design } from "@/lib/studies/triage/protocol/estimate-calls";
import { countArms, FACTORS, MOST_ARMS, type Factor } from "@/lib/studies/triage/protocol/factors";
import {
  findMediator,
  writeLevel,
  type ModelChoice,
  type ProfileChoice,
  type TriageSpec,
} from "@/lib/studies/triage/protocol/spec";
import type { Comparator } from "@/lib/studies/triage/scoring/comparators";
import type { Wording } from "@/lib/studies/triage/wordings/wording";
import { planEmbeddings, type ReadingSources } from "./embedding-design";
import {
  findWordingChoice,
  hasLanguageModel,
  listArmValues,
  listLevels,
  listSeatModels,
  toVary,
  toWordingKey,
} from "./levels";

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
  vary: "Levels to compare",
  confirms: "Confirmation",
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
  | (typeof COUNTS)[number]
  | (typeof CHOICES)[number]
  | "name"
  | "generate"
  | "supply"
  | "cohortSeed"
  | "order"
  | "wording",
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
  /** An earlier batch's own copies, which the field offers beside the stored wordings. */
  broughtWordings: Wording[];
  moreLevels: Partial<Record<Factor, string[]>>;
  comparators: Comparator[];
  /** The id of the batch that this one confirms, or empty. */
  confirms: string;
};

export interface FormState extends Pick<Launcher, "faults" | "faultAt" | "onRowRemoved"> {
  values: FormValues;
  change(changes: Partial<FormValues>): void;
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

export function toFormValues(study: TriageSpec): FormValues {
  const { vary = {} } = study;
  const { spec, isReversed } = itemAt(listArmSpecs(study), 0);
  const moreLevels = FACTORS.flatMap((factor) => {
    const levels = factor === "wording" ? vary.wording?.map(toWordingKey) : vary[factor]?.map(writeLevel);
    return levels && levels.length > 1 ? [[factor, levels.slice(1)] as const] : [];
  });
  const { cohorts, first, second } = spec;
  const mediator = findMediator(spec) ?? { ...first, profile: "baseline" };
  return {
    name: spec.name,
    wording: toWordingKey(spec.wording),
    broughtWordings: (vary.wording ?? [spec.wording]).filter((choice) => typeof choice !== "string"),
    order: isReversed ? "reversed" : "listed",
    moreLevels: Object.fromEntries(moreLevels),
    comparators: spec.comparators ?? [],
    confirms: spec.confirms ?? "",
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

function toModelChoice(seat: SeatValues, isSampled: boolean = seat.provider !== RULES): Record<string, unknown> {
  return { model: pickedName(seat), ...(isSampled && sentSampling(seat)) };
}

export function seatIn(values: FormValues, speaker: Speaker): SeatValues {
  const isFollowing = speaker === "mediator" && !values.isMediatorSet;
  return isFollowing ? { ...values.first, profiles: values.mediator.profiles } : values[speaker];
}

export function isMediated({ closing, moreLevels }: FormValues): boolean {
  return [closing, ...(moreLevels.closing ?? [])].includes("mediator");
}

/** The study file that the form stands for. The server checks it by the same schema as a file. */
export function toStudy(values: FormValues, { pilot }: Pick<TriageSpec, "pilot">): Record<string, unknown> {
  const [{ mediator }, vary] = [values, toVary(values)];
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
    ...recordOf(SEATS, (seat) => ({
      profiles: values[seat].profiles,
      ...toModelChoice(values[seat], hasLanguageModel(values, seat)),
      model: listSeatModels(values, seat)[0],
    })),
    wording: findWordingChoice(values, values.wording),
    ...(vary && { vary }),
    ...(values.comparators.length > 0 && { comparators: values.comparators }),
    ...(values.confirms && { confirms: values.confirms }),
    ...(isMediated(values) && {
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
  return toStudy(
    { ...values, cohortIds, repeats: "1", confirms: "", comparators: [] },
    { pilot: values.source === "generate" },
  );
}

function toDesign(values: FormValues, sources: ReadingSources): Design | null {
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

/** One design for each arm. Null while a count is not a whole number, or while there are too many arms. */
export function toDesigns(values: FormValues, sources: ReadingSources): Design[] | null {
  if (countArms(listLevels(values)) > MOST_ARMS) return null;
  const designs = listArmValues(values).map((arm) => toDesign(arm, sources));
  if (!designs.every((design) => design !== null)) return null;
  // Passages are embedded once, so only the first arm counts those calls.
  const passageCalls = Math.max(...designs.map(({ embedding }) => embedding?.passageCalls ?? 0));
  return designs.map(({ embedding, ...design }, index) => ({
    ...design,
    embedding: embedding && { ...embedding, passageCalls: index === 0 ? passageCalls : 0 },
  }));
}

export function withCohorts(designs: Design[], cohorts: number): Design[] {
  return designs.map((design) => ({ ...design, cohorts, twins: cohorts * design.audit.length }));
}
