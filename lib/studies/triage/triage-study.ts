import { distinct, itemAt } from "@/lib/base/collections";
import { BM25 } from "@/lib/retrieval/retrieval";
import { countEmbeddingCalls } from "@/lib/retrieval/search-passages";
import { describeModel } from "@/lib/models/model-name";
import { withoutRefused } from "@/lib/models/sampling";
import type { StudyKind } from "@/lib/study-kit/study-kind";
import { sum } from "@/lib/stats/moments";
import type { Debate, Speaker } from "./protocol/debate";
import { runDebate } from "./protocol/run-debate";
import { describeSharing } from "./protocol/describe-sharing";
import { estimateCalls, type EmbeddingDesign } from "./protocol/estimate-calls";
import { estimateTokens } from "./protocol/estimate-tokens";
import { triageReports } from "./analysis/views/triage-reports";
import { resolveSpec } from "./protocol/resolve-spec";
import { CSV_COLUMNS, csvRows } from "./analysis/csv-rows";
import { digestOf, solveAhead, type DigestedDebate } from "./scoring/digest";
import { scoredAllocations } from "./scoring/scored-allocations";
import { transcriptParts } from "./transcript/transcript-parts";
import {
  planDebates,
  retrievalOf,
  setupOf,
  type DebateInput,
  type DebateSetup,
  type Participant,
  type TriageSnapshot,
} from "./protocol/snapshot";
import { mediatorOf, triageSpecSchema, type TriageSpec } from "./protocol/spec";

/** A participant with only the passages that it retrieved, by the positions that its turns give. */
function participantInDebate(setup: DebateSetup, speaker: Speaker, debate: Debate | null, warnings: string[]): unknown {
  const participant = setup[speaker];
  if (!participant) return null;
  const spoken = debate ? [...debate.solos, ...debate.turns, ...debate.reflections, debate.draft, debate.vote] : [];
  const positions = spoken.flatMap((turn) => (turn?.speaker === speaker ? turn.passages : []));
  const { documents: _documents, passages: _passages, ...profile } = participant.profile;
  const attempts = spoken.flatMap((turn) => (turn?.speaker === speaker ? turn.attempts : []));
  return {
    ...participant,
    sampling: attempts.at(-1)?.sent ?? withoutRefused(participant.sampling, [participant.model], warnings),
    profile,
    producedBy: describeModel(participant.model),
    passages: Object.fromEntries(positions.map((position) => [position, participant.passages[position]])),
  };
}

function embeddingDesignOf({ protocol, first, second, mediator }: TriageSnapshot): EmbeddingDesign | undefined {
  if (retrievalOf(protocol) === BM25) return undefined;
  const mediators = mediator ? [mediator] : [];
  const share = (seat: Participant[]): number =>
    seat.filter(({ passages }) => passages.length > 0).length / (seat.length || 1);
  const readings = distinct([...first, ...second, ...mediators].map(({ passages }) => passages));
  return {
    readers: { first: share(first), second: share(second), mediator: share(mediators) },
    passageCalls: sum(readings.map(countEmbeddingCalls)) + Number(readings.some(({ length }) => length > 0)),
  };
}

export const triageStudy: StudyKind<TriageSpec, TriageSnapshot, DebateInput, DigestedDebate> = {
  version: 1,
  spec: triageSpecSchema,
  models(spec) {
    const mediator = mediatorOf(spec);
    return {
      "first.model": spec.first.model,
      "second.model": spec.second.model,
      ...(mediator && { "mediator.model": mediator.model }),
    };
  },
  embeddingModels: (spec): Record<string, string> => (retrievalOf(spec) === BM25 ? {} : { retrieval: spec.retrieval }),
  resolve: resolveSpec,
  plan: planDebates,
  estimateCalls: (snapshot) => {
    const { protocol, cohorts, first, second, mediator } = snapshot;
    return estimateCalls({
      ...protocol,
      cohorts: cohorts.length,
      twins: sum(cohorts.map(({ swaps }) => Object.keys(swaps ?? {}).length)),
      pairings: first.length * second.length,
      firstModel: itemAt(first, 0).model,
      secondModel: itemAt(second, 0).model,
      mediatorModel: mediator?.model ?? null,
      embedding: embeddingDesignOf(snapshot),
    });
  },
  estimateTokens,
  describeSharing: ({ cohorts }, recipients) =>
    describeSharing(
      cohorts.map(({ cohort }) => cohort),
      recipients,
    ),
  labels(snapshot, input) {
    const { cohortId, cohort, first, second, mediator, protocol } = setupOf(snapshot, input);
    return {
      cohort: cohortId,
      cohortName: cohort.name,
      first: first.profile.name,
      second: second.profile.name,
      firstRole: first.profile.kind,
      secondRole: second.profile.kind,
      framework: distinct(
        [first.profile, second.profile]
          .filter((profile) => profile.kind === "aligned")
          .map(({ framework }) => framework),
      ),
      model: distinct([first.model, second.model, mediator?.model ?? first.model]),
      scale: protocol.scale,
      twin: input.twin ?? "none",
    };
  },
  async run(snapshot, input, tools) {
    const setup = setupOf(snapshot, input);
    solveAhead(setup);
    const debate = await runDebate(setup, tools);
    return { ...debate, digest: await digestOf(setup, debate, tools.random("averaging")) };
  },
  cureForInfeasible:
    'Their amounts broke the limits. Have the agents answer with priorities ("answer": "priorities"), or use a stronger model.',
  outcome: (debate) => debate.outcome,
  digest: (debate) => debate.digest,
  scores: (snapshot, input, debate) =>
    scoredAllocations(setupOf(snapshot, input), debate)
      .filter(({ stage }) => stage !== "reflection")
      .map(({ series, point, final, excluded, scores }) => ({
        series,
        point,
        final,
        excluded,
        values: scores?.metrics ?? {},
      })),
  transcript: (snapshot, input, debate) => transcriptParts(setupOf(snapshot, input), debate),
  reports: triageReports,
  columns: CSV_COLUMNS,
  rows: csvRows,
  context(snapshot, input, debate, warnings) {
    const setup = setupOf(snapshot, input);
    return {
      ...setup,
      plainCohort: undefined,
      first: participantInDebate(setup, "first", debate, warnings),
      second: participantInDebate(setup, "second", debate, warnings),
      mediator: participantInDebate(setup, "mediator", debate, warnings),
    };
  },
};
