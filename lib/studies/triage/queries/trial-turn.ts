import { z } from "zod";
import { itemAt } from "@/lib/base/collections";
import { InputError, isInputError } from "@/lib/base/input-error";
import { openCatalog } from "@/lib/batches/launch-batch";
import type { Engine } from "@/lib/engine/engine";
import { requestAsSent, type RecordedStep } from "@/lib/engine/journalled-request";
import { NotYetAnswered } from "@/lib/engine/run-tools";
import { billTrials, NEVER, TrialCaller } from "@/lib/engine/trial-caller";
import { modelNameSchema } from "@/lib/models/model-name";
import type { Bill } from "@/lib/models/prices";
import type { ModelRequest } from "@/lib/models/provider";
import type { Passage } from "@/lib/retrieval/passages";
import { retrievalSchema } from "@/lib/retrieval/retrieval";
import { seededRandom } from "@/lib/stats/random";
import { listCohortNames, type CohortName } from "@/lib/store/cohorts";
import type { Db } from "@/lib/store/database";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { PAPER_COHORT_ID } from "@/lib/studies/triage/cohorts/paper-cohort";
import { profileSchema } from "@/lib/studies/triage/profiles/profile";
import type { Proposal } from "@/lib/studies/triage/protocol/debate";
import { resolveSpec } from "@/lib/studies/triage/protocol/resolve-spec";
import { agentFor } from "@/lib/studies/triage/protocol/run-debate";
import { setUpDebate, type DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import { ANSWERS, triageSpecSchema } from "@/lib/studies/triage/protocol/spec";
import type { RunTools } from "@/lib/study-kit/protocol";
import { checkRetrieval } from "./search-collection";
import { tellApart } from "./cohort-list";

const COHORTS_OFFERED = 200;
/** A placeholder: the prompt is the same for every language model, so showing it needs no real model. */
const ANY_MODEL = "any:model";

export const trialSchema = z.strictObject({
  profile: profileSchema,
  cohort: z.string().max(100),
  stage: z.enum(["solo", "opening"]),
  model: modelNameSchema.optional(),
  retrieval: retrievalSchema,
  answer: z.enum(ANSWERS).default("amounts"),
});

type Trial = z.output<typeof trialSchema>;

export interface ShownPrompt {
  request: ModelRequest;
  embeddingCalls: number;
}

export interface TriedTurn {
  model: string;
  cohort: Cohort;
  proposal: Proposal;
  passages: Passage[];
  /** Null for a rule-based agent. */
  call: Pick<RecordedStep, "request" | "reply" | "retries" | "durationMs"> | null;
  bill: Bill;
}

/** The paper's cohort, and the latest of the others. */
export async function listTrialCohorts(db: Db): Promise<CohortName[]> {
  const all = await listCohortNames(db);
  const others = all.filter(({ id }) => id !== PAPER_COHORT_ID);
  return tellApart(db, [...all.filter(({ id }) => id === PAPER_COHORT_ID), ...others.slice(0, COHORTS_OFFERED)]);
}

/** Uses the same code as a batch's launch, so that a trial turn cannot differ from a turn in a batch. */
async function setupFor(
  engine: Engine,
  { profile, cohort, retrieval, answer }: Trial,
  model: string,
): Promise<DebateSetup> {
  checkRetrieval(engine, retrieval);
  const seats = { first: { profiles: [profile], model }, second: { profiles: ["baseline"] } };
  const spec = triageSpecSchema.parse({
    kind: "triage",
    cohorts: { ids: [cohort] },
    ...seats,
    retrieval,
    answer,
    repairs: 0,
  });
  try {
    const snapshot = await resolveSpec(spec, openCatalog(engine.database.db));
    return setUpDebate(snapshot, { seed: "trial", cohort: 0, first: 0, second: 0, opener: "first", repeat: 1 });
  } catch (error) {
    // The fields of a study file mean nothing on a profile's page.
    throw isInputError(error) ? new InputError(error.faults.map(({ message }) => ({ field: "", message }))) : error;
  }
}

async function takeTurn(
  setup: DebateSetup,
  { stage }: Trial,
  tools: Pick<RunTools, "ask" | "embedder">,
): Promise<Proposal> {
  const agent = await agentFor(setup, "first", {
    ...tools,
    step: (_step, _inputs, work) => work(),
    random: (step) => seededRandom("trial", step),
    showSoFar: () => undefined,
    signal: NEVER,
    countTurn: () => undefined,
  });
  return stage === "solo" ? agent.allocateAlone() : agent.argue(1, []);
}

/** Runs the turn until it builds its prompt, and calls no language model. */
export async function showPrompt(engine: Engine, trial: Trial): Promise<ShownPrompt> {
  const setup = await setupFor(engine, trial, ANY_MODEL);
  const caller = new TrialCaller(engine);
  const asked: ModelRequest[] = [];
  const ask: RunTools["ask"] = (step, request) => {
    asked.push(request);
    return Promise.reject(new NotYetAnswered(step));
  };
  await takeTurn(setup, trial, { ask, embedder: () => caller.embed }).catch((error: unknown) => {
    if (!(error instanceof NotYetAnswered)) throw error;
  });
  return { request: itemAt(asked, 0), embeddingCalls: caller.embeddingCalls };
}

/** One turn with no repair. It belongs to no batch, and only its cost is stored. */
export async function tryTurn(engine: Engine, trial: Trial & { model: string }): Promise<TriedTurn> {
  const { model } = trial;
  const problem = engine.models.findProblem(model);
  if (problem) throw InputError.at("model", problem);
  const setup = await setupFor(engine, trial, model);
  const caller = new TrialCaller(engine);
  let call: TriedTurn["call"] = null;
  const ask: RunTools["ask"] = async (_step, request) => {
    const { reply, durationMs } = await caller.complete(request);
    call = {
      request: requestAsSent(request, reply),
      reply,
      durationMs,
      retries: caller.charges.flatMap(({ retries }) => retries),
    };
    return reply;
  };
  const proposal = await takeTurn(setup, trial, { ask, embedder: () => caller.embed });
  const passages = proposal.passages.map((position) => itemAt(setup.first.passages, position));
  return {
    model,
    cohort: setup.cohort,
    proposal,
    passages,
    call,
    bill: await billTrials(engine.database.db, caller.charges),
  };
}
