import { randomInt } from "node:crypto";
import { z } from "zod";
import type { Author } from "@/lib/access/roles";
import { hasEnded } from "@/lib/base/batch-status";
import { getOrCreate } from "@/lib/base/collections";
import { contentHash } from "@/lib/base/content-hash";
import { InputError, type InputFault } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { storable } from "@/lib/base/storable";
import { formatCount } from "@/lib/base/wording";
import { getStudy, type Engine } from "@/lib/engine/engine";
import {
  createBatch,
  findBatch,
  findLaunched,
  findSpecsWithResults,
  loadSnapshot,
  loadSpec,
  type Batch,
  type Facets,
} from "@/lib/store/batches";
import { findCohorts } from "@/lib/store/cohorts";
import { loadCollection } from "@/lib/store/collections";
import type { Db } from "@/lib/store/database";
import { loadProfiles } from "@/lib/store/profiles";
import { findRun, formatRunId } from "@/lib/store/runs";
import { loadWordings } from "@/lib/store/wordings";
import { STUDIES } from "@/lib/studies/registry";
import type { BaseSpec, Catalog, Conversations, NewCohort } from "@/lib/study-kit/protocol";
import type { Study } from "@/lib/study-kit/study";
import { findFreeName } from "./batch-details";
import { checkBudget, listPaidModels, pricesFor } from "./batch-money";
import { findScorerVersion } from "./rescore-batch";

export const MAX_RUNS = 250_000;
const TOO_MANY_RUNS = `A batch holds at most ${formatCount(MAX_RUNS)} runs. Split this study into smaller ones.`;
// No vowels and no look-alikes, so that an id is easy to type and never a word such as "latest".
const ID_LETTERS = "23456789bcdfghjkmnpqrstvwxz";
const ID_LENGTH = 8;

export function newBatchId(): string {
  return Array.from({ length: ID_LENGTH }, () => ID_LETTERS.charAt(randomInt(ID_LETTERS.length))).join("");
}

async function openConversations(db: Db, id: string): Promise<Conversations | null> {
  const batch = await findBatch(db, id);
  const { names, presentation } = STUDIES.get(batch?.kind ?? "") ?? {};
  if (!batch || !names || !presentation?.conversation) return null;
  const snapshot = await loadSnapshot(db, id);
  return {
    ...{ name: batch.name, runs: names.runs, runCount: batch.runCount, hasEnded: hasEnded(batch) },
    async load(position) {
      const run = await findRun(db, formatRunId(id, position));
      if (run?.status !== "done") return null;
      const conversation = presentation.conversation?.(snapshot, run.input, run.result);
      return conversation ? { ...conversation, run: run.id, models: [run.labels.model ?? []].flat() } : null;
    },
  };
}

export function openCatalog(db: Db, kept: NewCohort[] = []): Catalog {
  return {
    cohorts: async (ids) => new Map((await findCohorts(db, ids)).map((cohort) => [cohort.id, cohort])),
    profiles: () => loadProfiles(db),
    wordings: () => loadWordings(db),
    async batch(id) {
      const batch = await findBatch(db, id);
      return batch && { ...batch, hasEnded: hasEnded(batch), snapshot: await loadSnapshot(db, id) };
    },
    conversations: (id) => openConversations(db, id),
    collection: (name) => loadCollection(db, name),
    earlierSpecs: (labels) => findSpecsWithResults(db, labels),
    addCohort: (cohort) => kept.push(cohort),
  };
}

export function surveyPlan(study: Study, snapshot: unknown): { runCount: number; facets: Facets } {
  let runCount = 0;
  const values = new Map<string, Set<string>>();
  for (const input of study.protocol.plan(snapshot)) {
    if (++runCount > MAX_RUNS) throw InputError.at("", TOO_MANY_RUNS);
    const labels = study.protocol.labels(snapshot, input);
    for (const label in labels) {
      const [found, value = []] = [getOrCreate(values, label, () => new Set()), labels[label]];
      if (typeof value === "string") found.add(value);
      else for (const one of value) found.add(one);
    }
  }
  return { runCount, facets: Object.fromEntries([...values].map(([label, found]) => [label, [...found]])) };
}

export function checkModels({ models }: Pick<Engine, "models">, study: Study, spec: BaseSpec): void {
  const faultsIn = (named: Record<string, string>, findProblem: (model: string) => string | null): InputFault[] =>
    Object.entries(named).flatMap(([field, model]) => {
      const message = findProblem(model);
      return message ? [{ field, message }] : [];
    });
  const faults = [
    ...faultsIn(study.protocol.models(spec), (model) => models.findProblem(model)),
    ...faultsIn(study.protocol.embeddingModels?.(spec) ?? {}, (model) => models.findEmbeddingProblem(model)),
  ];
  if (faults.length > 0) throw new InputError(faults);
}

/** All the checks that need no database. */
export function checkStudy(engine: Pick<Engine, "models" | "studies">, input: unknown): BaseSpec {
  const { kind } = parseInput(z.object({ kind: z.enum([...engine.studies.keys()]) }), input);
  const study = getStudy(engine, kind);
  // `$schema` is for text editors, and is not part of the study.
  const { $schema: _schema, ...given } = storable(input) as Record<string, unknown>;
  const spec = parseInput(study.protocol.spec, given);
  checkModels(engine, study, spec);
  return spec;
}

export interface Launch {
  /** Idempotency key: the same study with the same key returns the first batch's id. Another study is refused. */
  key?: string;
  author?: Author | null;
  /** The batch that is being run again. */
  parentId?: string | null;
  /** Gives a pilot or a rerun a name that no other batch has. A study file's name is kept as it is. */
  namesApart?: boolean;
}

async function sameBatch(db: Db, id: string, spec: BaseSpec): Promise<string> {
  if (contentHash(await loadSpec(db, id)) === contentHash(spec)) return id;
  throw InputError.at("", `This key has launched batch ${id}, from another study. Use a new key.`, "conflict");
}

/** Stores a batch for the workers to run, and gives its id. Bad input throws an `InputError` and stores nothing. */
export async function launchBatch(
  engine: Engine,
  input: unknown,
  { key, author, parentId = null, namesApart }: Launch = {},
): Promise<string> {
  const { db } = engine.database;
  const spec = checkStudy(engine, input);
  const launchKey = key === undefined ? null : contentHash([author?.id ?? null, key]);
  // Check the key first, since the cohorts and profiles that the study names may have changed since its launch.
  const earlier = launchKey && (await findLaunched(db, launchKey));
  if (earlier) return sameBatch(db, earlier, spec);
  const study = getStudy(engine, spec.kind);
  const [models, budget] = [listPaidModels(study, spec), spec.budget ?? {}];
  const prices = await pricesFor(db, models, spec.prices);
  checkBudget(budget, models, prices);
  const cohorts: NewCohort[] = [];
  const snapshot = await study.protocol.resolve(spec, openCatalog(db, cohorts));
  const isPilot = "pilot" in spec && Boolean(spec.pilot);
  const batch = {
    id: newBatchId(),
    kind: spec.kind,
    kindVersion: study.protocol.version,
    scorerVersion: findScorerVersion(study),
    productVersion: engine.productVersion,
    name:
      namesApart && (isPilot || parentId) ? await findFreeName(db, spec.name + (isPilot ? " (pilot)" : "")) : spec.name,
    parentId,
    sourceId: study.protocol.source?.(spec) ?? null,
    launchKey,
    author: author?.name ?? null,
    authorId: author?.id ?? null,
    concurrency: spec.concurrency,
    expectedCalls: study.protocol.estimateCalls(snapshot).usual,
    prices,
    budget,
    spec,
    snapshot,
    ...surveyPlan(study, snapshot),
  };
  const id = await createBatch(db, batch, cohorts);
  return id === batch.id ? id : sameBatch(db, id, spec);
}

/** Null if the batch sends no patients anywhere. */
export async function describeBatchSharing(engine: Engine, { id, kind }: Batch): Promise<string | null> {
  const study = getStudy(engine, kind);
  if (!study.protocol.describeSharing) return null;
  const spec = (await loadSpec(engine.database.db, id)) as BaseSpec;
  const recipients = engine.models.listRecipients(listPaidModels(study, spec));
  return recipients.length > 0 ? study.protocol.describeSharing(await engine.getSnapshot(id), recipients) : null;
}
