import { sentBudget, toBudgetValues, type BudgetValues } from "@/components/batch/budget-fields";
import { pickedFrom, pickedName, type PickedModel } from "@/components/launch/picked-model";
import { SAMPLING_LABELS, sentSampling, typedSampling, type SamplingValues } from "@/components/launch/sampling-fields";
import type { Launcher } from "@/components/launch/use-launch";
import { readSizes, readTypedCount } from "@/components/ui/typed-numbers";
import { groupBy, itemAt, recordOf } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { listArmSpecs } from "@/lib/studies/triage/protocol/arm-specs";
import type { Design } from "@/lib/studies/triage/protocol/estimate-calls";
import { countArms, FACTORS, MOST_ARMS, type Factor } from "@/lib/studies/triage/protocol/factors";
import { listSeats, SEATS, SPEAKERS, type Seat } from "@/lib/studies/triage/protocol/seats";
import {
  findMediator,
  listSeatSpecs,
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
  getSeats,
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
  ...recordOf(SEATS, (seat) => `${capitalise(seat)} agent`),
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
    .replace(/^vary\.seats\.(\d+)/, (_, index: string) => `committee ${Number(index) + 1}`)
    .replace(/\bseats\.(\d)/, (_, index: string) => SEATS[Number(index)] ?? "seats")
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
  | "quorum"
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
  /** One, unless committees are compared. */
  committees: { name: string; seats: SeatValues[] }[];
  /** The position of the committee whose seats are on the page. */
  shown: number;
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
  const arms = listArmSpecs(study);
  const { spec, isReversed } = itemAt(arms, 0);
  const committees = [...groupBy(arms, ({ fields }) => fields.seats).values()].map((same, index) => ({
    name: vary.seats?.[index]?.name ?? "",
    seats: listSeatSpecs(itemAt(same, 0).spec).map((seat) => seatValues(seat, seat.profiles)),
  }));
  const moreLevels = FACTORS.flatMap((factor) => {
    const levels = factor === "wording" ? vary.wording?.map(toWordingKey) : vary[factor]?.map(writeLevel);
    return levels && levels.length > 1 && factor !== "seats" ? [[factor, levels.slice(1)] as const] : [];
  });
  const [{ cohorts }, first] = [spec, itemAt(listSeatSpecs(spec), 0)];
  // Whatever the first arm's closing, since another arm may have the mediator.
  const mediator = findMediator({ ...spec, closing: "mediator" }) ?? { ...first, profile: "baseline" };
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
    ...{ committees, shown: 0, quorum: String(spec.quorum ?? "all") },
    mediator: seatValues(mediator, [mediator.profile]),
    isMediatorSet:
      spec.mediator?.model !== undefined ||
      JSON.stringify(seatValues(mediator, [])) !== JSON.stringify(seatValues(first, [])),
  };
}

function toModelChoice(seat: SeatValues, isSampled: boolean = seat.provider !== RULES): Record<string, unknown> {
  return { model: pickedName(seat), ...(isSampled && sentSampling(seat)) };
}

export function getMediator(values: FormValues): SeatValues {
  return values.isMediatorSet ? values.mediator : { ...getSeats(values).first, profiles: values.mediator.profiles };
}

export function hasQuorum({ closing, moreLevels, committees }: FormValues): boolean {
  return (
    [closing, ...(moreLevels.closing ?? [])].includes("ratify") && committees.some(({ seats }) => seats.length > 2)
  );
}

/** The field of the study that holds one of the seats on the page. */
export function locateSeat(values: FormValues, seat: Seat): string {
  if (values.committees.length > 1) return `vary.seats.${values.shown}.seats.${SEATS.indexOf(seat)}`;
  return listSeats(getSeats(values)).length > 2 ? `seats.${SEATS.indexOf(seat)}` : seat;
}

function toSeatsAndVary(values: FormValues): Record<string, unknown> {
  const committees = values.committees.map(({ name, seats }, committee) => ({
    name,
    seats: seats.map((given, index) => ({
      profiles: given.profiles,
      ...toModelChoice(given, hasLanguageModel(values, itemAt(SEATS, index), committee)),
      model: listSeatModels(values, itemAt(SEATS, index), committee)[0],
    })),
  }));
  const [vary, { seats }] = [toVary(values), itemAt(committees, 0)];
  if (committees.length > 1) return { vary: { seats: committees, ...vary } };
  return {
    ...(seats.length > 2 ? { seats } : { first: seats[0], second: seats[1] }),
    ...(Object.keys(vary).length > 0 && { vary }),
  };
}

export function isMediated({ closing, moreLevels }: FormValues): boolean {
  return [closing, ...(moreLevels.closing ?? [])].includes("mediator");
}

/** The study file that the form stands for. The server checks it by the same schema as a file. */
export function toStudy(values: FormValues, { pilot }: Pick<TriageSpec, "pilot">): Record<string, unknown> {
  const { mediator } = values;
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
    ...toSeatsAndVary(values),
    ...(hasQuorum(values) && values.quorum !== "all" && { quorum: readTypedCount(values.quorum) }),
    wording: findWordingChoice(values, values.wording),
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
  const speakers = { ...getSeats(values), mediator: getMediator(values) };
  const { seats } = itemAt(values.committees, 0);
  return {
    ...sizes,
    // An upper bound: a cohort with every patient in one group of a trait has no twin for that trait.
    twins: sizes.cohorts * values.audit.length,
    noDebate: values.noDebate,
    reflection: values.reflection,
    audit: values.audit,
    seats: seats.length,
    pairings: seats.reduce((count, { profiles }) => count * profiles.length, 1),
    closing: values.closing as Design["closing"],
    opener: values.opener as Design["opener"],
    models: recordOf(SPEAKERS, (speaker) => pickedName(speakers[speaker] ?? pickedFrom(RULES))),
    embedding: planEmbeddings(values, speakers, sources),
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
