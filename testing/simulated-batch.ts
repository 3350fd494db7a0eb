import { itemAt } from "@/lib/base/collections";
import { journalledTools } from "@/lib/engine/run-tools";
import { seededRandom, type Random } from "@/lib/stats/random";
import { listArmResults, type BatchResults, type FinishedDebate } from "@/lib/studies/triage/analysis/batch-results";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { STORED_PROFILES } from "@/lib/studies/triage/profiles/stored-profiles";
import type { Agent, Proposal, Turn } from "@/lib/studies/triage/protocol/debate";
import type { Factor } from "@/lib/studies/triage/protocol/factors";
import { runDebate } from "@/lib/studies/triage/protocol/run-debate";
import { SEATS, type Seat, type Speaker } from "@/lib/studies/triage/protocol/seats";
import { setUpDebate, type DebateSetup, type TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import { digestDebate } from "@/lib/studies/triage/scoring/digest";
import { triageStudy } from "@/lib/studies/triage/triage-study";
import { EMPTY_CATALOG, type Catalog } from "@/lib/study-kit/protocol";

export const CATALOG: Catalog = {
  ...EMPTY_CATALOG,
  profiles: () => Promise.resolve(new Map(STORED_PROFILES.map((profile) => [profile.name, profile]))),
  collection: () => Promise.resolve([]),
};

/** What a scripted agent knows when it answers. */
export interface Moment {
  cohort: Cohort;
  seat: Seat;
  /** The arm's level of each factor. */
  levels: Partial<Record<Factor, string>>;
  stage: Turn["stage"];
  /** False for a solo, a revision and the closing of the no-debate control. */
  isInDebate: boolean;
  random: Random;
}

/** Agents whose behaviour the test knows. They are no language model. */
export interface Script {
  /** Null is an unreadable reply. */
  allocate(moment: Moment): Allocation | null | Promise<Allocation | null>;
  /** Every draft is accepted unless this is given. */
  accepts?(moment: Moment): boolean;
}

const UTTERANCE = { justification: "", workings: null, fault: null, attempts: [], passages: [] };

function scriptedAgent(script: Script, { cohort, arm }: DebateSetup, speaker: Speaker, random: Random): Agent {
  const levels = Object.fromEntries(arm?.levels.map(({ factor, level }) => [factor, level]) ?? []);
  const seat = speaker === "mediator" ? itemAt(SEATS, 0) : speaker;
  async function propose(stage: Turn["stage"], isInDebate: boolean): Promise<Proposal> {
    const allocation = await script.allocate({ cohort, seat, levels, stage, isInDebate, random });
    return { ...UTTERANCE, critique: null, status: allocation ? "valid" : "unreadable", allocation };
  }
  return {
    allocateAlone: () => propose("solo", false),
    reflect: () => propose("reflection", false),
    argue: () => propose("round", true),
    draft: (history) => propose("draft", history.length > 0),
    vote: (history) => ({
      ...UTTERANCE,
      status: "valid",
      accept:
        script.accepts?.({ cohort, seat, levels, stage: "draft", isInDebate: history.length > 0, random }) ?? true,
    }),
    rank: (_history, options) => ({
      ...UTTERANCE,
      status: "valid",
      accept: null,
      ranks: random.shuffle(options.map((_, index) => index + 1)),
    }),
  };
}

export async function resolveStudy(study: object): Promise<TriageSnapshot> {
  const isSeated = "seats" in study || "seats" in ((study as { vary?: object }).vary ?? {});
  const seats = isSeated ? {} : { first: { profiles: ["care"] }, second: { profiles: ["baseline"] } };
  return triageStudy.protocol.resolve(triageStudy.protocol.spec.parse({ kind: "triage", ...seats, ...study }), CATALOG);
}

/** Each arm's results without a database: from the rule-based agents, or from `script`. */
export async function simulatedArms(study: object, script?: Script): Promise<BatchResults[]> {
  const snapshot = await resolveStudy(study);
  const finished: FinishedDebate[] = [];
  for (const input of triageStudy.protocol.plan(snapshot)) {
    const [id, setup] = [`simulated-${finished.length + 1}`, setUpDebate(snapshot, input)];
    const tools = journalledTools({ id, batchId: "simulated", input }, []);
    // A model's noise does not repeat in a twin or in another arm, although they have the same seed.
    const variant = `${input.twin ?? ""}${input.arm ?? ""}`;
    const createAgent =
      script &&
      ((_: DebateSetup, speaker: Speaker) =>
        Promise.resolve(scriptedAgent(script, setup, speaker, seededRandom(input.seed, variant, speaker))));
    const debate = await runDebate(setup, tools, createAgent);
    const digest = await digestDebate(setup, debate, seededRandom(input.seed, "averaging"));
    finished.push({ id, input, outcome: debate.outcome, digest });
  }
  const facts = { id: "simulated", name: "name" in study ? String(study.name) : "Simulated", productVersion: "0" };
  return listArmResults({ facts, snapshot, finished, failed: [] });
}

export async function simulatedBatch(study: object, script?: Script): Promise<BatchResults> {
  return itemAt(await simulatedArms(study, script), 0);
}
