import { recordOf } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import { listBatches, loadFacets } from "@/lib/store/batches";
import { listCohortNames } from "@/lib/store/cohorts";
import type { Db } from "@/lib/store/database";
import { countTags } from "@/lib/store/notes";
import type { RunQuery } from "@/lib/store/run-lists";
import { auditLabel, type Audit } from "@/lib/studies/triage/cohorts/trait-groups";
import { SEAT_FILTERS, type DebateFilters } from "@/lib/studies/triage/links";
import { OUTCOME_WORDS, OUTCOMES } from "@/lib/studies/triage/protocol/debate";
import { SEATS } from "@/lib/studies/triage/protocol/seats";
import { FRAMEWORKS, METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { SERIES, type Series } from "@/lib/studies/triage/scoring/scored-allocations";
import { MOST_CHOICES, UNFINISHED, type Choice } from "@/lib/transcripts/run-list";
import { parseSearch } from "@/lib/transcripts/search";
import { tellApart } from "./cohort-list";

export type DebateQuery = RunQuery & { series: Series; sort?: { measure: Framework }; searchFault?: string };

/** Unless the order is given, a sort puts the best first. */
export function toDebateQuery(filters: DebateFilters): DebateQuery {
  const { batch, arm, framework, firstRole, cohort, model, outcome, twin } = filters;
  const labels = {
    framework: framework && [framework],
    model: model && [model],
    ...recordOf(SEATS, (seat) => filters[SEAT_FILTERS[seat]]),
    firstRole,
    cohort,
    twin,
    arm,
  };
  const measure = FRAMEWORKS.find((known) => known === filters.sort);
  const parsed = filters.q?.trim() ? parseSearch(filters.q) : undefined;
  return {
    kind: "triage",
    batchId: batch,
    labels: Object.fromEntries(Object.entries(labels).flatMap(([label, value]) => (value ? [[label, value]] : []))),
    profile: filters.profile ? { name: filters.profile, seats: SEATS } : undefined,
    outcome,
    search: parsed?.search,
    searchFault: parsed?.fault,
    tag: filters.tag,
    having: filters.having,
    found: filters.coding && filters.code ? { batchId: filters.coding, name: filters.code } : undefined,
    starred: filters.starred === "yes",
    series: SERIES.find((known) => known === filters.scores) ?? "joint",
    sort: measure && {
      measure,
      descending: filters.order ? filters.order === "desc" : METRICS[measure].better === "higher",
    },
  };
}

export type FilterChoices = Record<
  | "batch"
  | "arm"
  | "framework"
  | "opponent"
  | "third"
  | "fourth"
  | "fifth"
  | "cohort"
  | "model"
  | "outcome"
  | "twin"
  | "tag"
  | "scores",
  Choice[]
>;

/** What each filter offers: the values found in the chosen batch, or in all. */
export async function loadFilterChoices(db: Db, { batch, cohort }: DebateFilters): Promise<FilterChoices> {
  const [batches, facets, tags] = await Promise.all([
    listBatches(db),
    loadFacets(db, "triage", batch, MOST_CHOICES),
    countTags(db, batch),
  ]);
  const choicesOf = (label: string, describe: (value: string) => string): Choice[] =>
    (facets[label] ?? []).map((value) => ({ value, label: describe(value) }));
  const cohortIds = [...(facets.cohort ?? []), ...(cohort ? [cohort] : [])];
  return {
    batch: batches
      .filter(({ kind }) => kind === "triage")
      .map(({ id, name }) => ({ value: id, label: `${name} (${id})` })),
    arm: choicesOf("arm", String),
    framework: choicesOf("framework", capitalise),
    opponent: choicesOf("second", capitalise),
    ...recordOf(["third", "fourth", "fifth"] as const, (seat) => choicesOf(seat, capitalise)),
    cohort: (await tellApart(db, await listCohortNames(db, cohortIds))).map(({ id, name }) => ({
      value: id,
      label: name,
    })),
    model: choicesOf("model", describeModel),
    twin: choicesOf("twin", (trait) =>
      trait === "none" ? "Plain debates" : `${capitalise(auditLabel(trait as Audit))} changed`,
    ),
    scores: SEATS.filter((seat) => facets[seat]).map((seat) => ({
      value: seat,
      label: `${capitalise(seat)} agent's final`,
    })),
    tag: tags.map(({ name }) => ({ value: name, label: name })),
    outcome: [
      ...OUTCOMES.map((outcome) => ({ value: outcome, label: OUTCOME_WORDS[outcome].label })),
      ...UNFINISHED.map((status) => ({ value: status, label: capitalise(status) })),
    ],
  };
}
