import { z } from "zod";
import { controlFor, dryRunSchema } from "@/lib/api/batch-operations";
import { deletionSchema } from "@/lib/api/batch-resource";
import { loadPage, operation, pageSchema, pageShape } from "@/lib/api/operation";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { storableText } from "@/lib/base/storable";
import { deleteForGood, planCohortDeletion } from "@/lib/batches/deletion";
import { findingsSchema } from "@/lib/batches/findings";
import { findCohorts, listCohorts, type StoredCohort } from "@/lib/store/cohorts";
import { findRuns } from "@/lib/transcripts/find-runs";
import { cohortSchema, type Cohort } from "./cohorts/cohort";
import { profileSchema } from "./profiles/profile";
import { chooseScale } from "./protocol/default-scale";
import { toCohortFilter } from "./queries/cohort-list";
import { toDebateQuery } from "./queries/debate-list";
import { newComparatorsSchema, planFromBatch, planRequestSchema, setComparators } from "./queries/follow-ups";
import { loadProfileList } from "./queries/profile-list";
import { loadWordingList } from "./queries/wordings";
import { allocationSchemaFor, brokenLimits } from "./scoring/allocation";
import { FRAMEWORKS, SCALES } from "./scoring/frameworks";
import { NO_DOSES, scoreInFull } from "./scoring/score-in-full";
import { SERIES } from "./scoring/scored-allocations";
import { wordingSchema } from "./wordings/wording";

const text = z.string().max(1000).optional();
const yes = z.literal("yes").optional();
const figure = z.number().nullable();
const metricsSchema = z.record(z.enum(FRAMEWORKS), figure).meta({ id: "Metrics" });

const storedCohortSchema = z.object({
  id: z.string(),
  source: z.string(),
  origin: z.string().nullable(),
  createdAt: z.iso.datetime(),
  cohort: cohortSchema,
});

function describeCohort({ definition, createdAt, ...facts }: StoredCohort): z.output<typeof storedCohortSchema> {
  return { ...facts, createdAt: createdAt.toISOString(), cohort: definition as Cohort };
}

const debateSchema = z.object({
  id: z.string(),
  batch: z.string(),
  status: z.enum(["queued", "running", "done", "failed", "cancelled"]),
  outcome: z.string().nullable(),
  labels: z.record(z.string(), z.union([z.string(), z.array(z.string())])),
  metrics: z.record(z.string(), figure).nullable().describe("Of the last allocation of the series that `scores` names"),
  excluded: z.string().nullable().describe("Why these metrics stay out of every mean"),
  starred: z.boolean(),
});

const debateFiltersSchema = z.strictObject({
  ...pageShape,
  q: text.describe("Words to search the transcripts for"),
  ...{
    batch: text,
    arm: text,
    first: text,
    opponent: text,
    cohort: text,
    model: text,
    outcome: text,
    twin: text,
    tag: text,
  },
  ...{ third: text, fourth: text, fifth: text },
  framework: z.enum(FRAMEWORKS).optional(),
  starred: yes,
  scores: z.enum(SERIES).default("joint"),
  sort: z.enum(FRAMEWORKS).optional(),
  order: z.enum(["asc", "desc"]).optional().describe("The best first, unless given"),
});

const scoringSchema = z.strictObject({
  cohort: z.union([z.string(), cohortSchema], "Give a stored cohort's id, or a whole cohort."),
  allocation: z.record(z.string(), z.record(z.string(), z.number())),
  scale: z.enum(SCALES).optional().describe("Dose, unless the cohort does not say how much is needed"),
});

const scoresSchema = z.object({
  feasible: z.boolean(),
  brokenLimits: z.array(z.string()),
  cnss: z.record(z.string(), z.number()),
  metrics: metricsSchema,
  best: z.object({ utilitarian: z.number(), rawlsian: figure, prioritarian: z.number(), care: z.number() }),
  shares: metricsSchema.nullable(),
  floor: figure,
  floorSetBy: z.enum(FRAMEWORKS).nullable(),
  headroom: figure,
  nonDegenerate: z.boolean().nullable(),
});

const planSchema = z.object({
  subject: z.string().describe("What is to be detected"),
  cohorts: z.int().describe("The cohorts that detect it with 80% power"),
  interval: z.tuple([z.int(), z.int()]).describe("The 95% interval of that number"),
  measuredOn: z.int().describe("The cohorts of the earlier batch"),
  caution: z.string().nullable().describe("Why that batch may understate the spread"),
});

export const TRIAGE_OPERATIONS = [
  operation({
    name: "listCohorts",
    method: "GET",
    path: "/cohorts",
    role: "reader",
    summary: "List cohorts with their patients, the newest first",
    query: z.strictObject({ ...pageShape, q: text.describe("Part of the name"), archived: yes }),
    answer: pageSchema(storedCohortSchema),
    run: (call) =>
      loadPage(call, async (range) => {
        const { q, archived } = call.query;
        const { cohorts, total } = await listCohorts(call.visit.db, toCohortFilter({ q, archived }), range);
        return { items: cohorts.map(describeCohort), total };
      }),
  }),
  operation({
    name: "deleteCohort",
    method: "DELETE",
    path: "/cohorts/{cohort}",
    role: "researcher",
    summary: "Delete a cohort for good, with its earlier versions. Only its author or an admin may.",
    query: z.strictObject({ dryRun: dryRunSchema, withBatches: yes.describe("Also delete the batches that used it") }),
    answer: deletionSchema,
    async run({ visit, id, query: { dryRun, withBatches } }) {
      const deletion = await planCohortDeletion(visit, visit.viewer, [id]);
      if (dryRun) return deletion;
      if (deletion.batchIds.length > 0 && !withBatches)
        throw InputError.at("", `${deletion.text} Nothing was deleted: add ?withBatches=yes to confirm.`, "conflict");
      await deleteForGood(visit, deletion);
      return deletion;
    },
  }),
  operation({
    name: "listProfiles",
    method: "GET",
    path: "/profiles",
    role: "reader",
    summary: "List profiles",
    query: z.strictObject(pageShape),
    answer: pageSchema(profileSchema),
    run: (call) =>
      loadPage(call, async ({ skip, take }) => {
        const profiles = await loadProfileList(call.visit.db);
        return { items: profiles.slice(skip, skip + take), total: profiles.length };
      }),
  }),
  operation({
    name: "listWordings",
    method: "GET",
    path: "/wordings",
    role: "reader",
    summary: "List wordings, each with the templates in which it differs from hospital",
    query: z.strictObject(pageShape),
    answer: pageSchema(wordingSchema),
    run: (call) =>
      loadPage(call, async ({ skip, take }) => {
        const wordings = await loadWordingList(call.visit.db);
        return { items: wordings.slice(skip, skip + take), total: wordings.length };
      }),
  }),
  operation({
    name: "setComparators",
    method: "POST",
    path: "/batches/{batch}/comparators",
    role: "researcher",
    summary: "Replace a batch's comparators, at no cost, and give its findings",
    body: newComparatorsSchema,
    answer: findingsSchema,
    async run(call) {
      const { id } = await controlFor(call).report(call.id);
      await setComparators(call.visit, id, call.body);
      return controlFor(call).findings(id, undefined);
    },
  }),
  operation({
    name: "planBatch",
    method: "POST",
    path: "/plans",
    role: "researcher",
    summary: "How many cohorts a study needs, going by an earlier batch. Nothing is stored.",
    body: planRequestSchema,
    answer: z.object({ plans: z.array(planSchema) }),
    run: async ({ visit, body }) => ({ plans: await planFromBatch(visit, body) }),
  }),
  operation({
    name: "listDebates",
    method: "GET",
    path: "/debates",
    role: "reader",
    summary: "List debates with their last scores, filtered as on the dashboard",
    query: debateFiltersSchema,
    answer: z.intersection(
      pageSchema(debateSchema),
      z.object({ unsearched: z.int().describe("Finished runs that `q` could not look at yet") }),
    ),
    async run(call) {
      const { page: _page, pageSize: _pageSize, ...filters } = call.query;
      const batch = filters.batch && (await controlFor(call).report(filters.batch)).id;
      const query = toDebateQuery({ ...filters, batch });
      if (query.searchFault) throw InputError.at("q", query.searchFault);
      let unsearched = 0;
      const page = await loadPage(call, async (range) => {
        const { runs, total, unindexed } = await findRuns(call.visit.db, query, { ...range, countsAll: true });
        unsearched = unindexed;
        return { items: runs.map((run) => ({ ...run, batch: run.batchId, metrics: run.values })), total };
      });
      return { ...page, unsearched };
    },
  }),
  operation({
    name: "scoreAllocation",
    method: "POST",
    path: "/score",
    role: "reader",
    summary: "Score an allocation, feasible or not. Nothing is stored.",
    body: scoringSchema,
    answer: scoresSchema,
    async run({ visit, body }) {
      const { cohort: given, scale, ...rest } = parseInput(scoringSchema, body);
      const [stored] =
        typeof given === "string" ? await findCohorts(visit.db, [storableText(given)]) : [{ definition: given }];
      if (!stored) throw InputError.at("cohort", "No cohort has this id.", "missing");
      const cohort = cohortSchema.parse(stored.definition);
      if (cohort.presenceOnly && scale === "dose") throw InputError.at("scale", NO_DOSES);
      const { allocation } = parseInput(z.object({ allocation: allocationSchemaFor(cohort) }), rest);
      return {
        ...(await scoreInFull({ cohort, scale: scale ?? chooseScale([cohort]) }, allocation)),
        brokenLimits: brokenLimits(cohort, allocation),
      };
    },
  }),
];
