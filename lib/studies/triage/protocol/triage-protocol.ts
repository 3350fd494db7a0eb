import { distinct, itemAt } from "@/lib/base/collections";
import { BM25 } from "@/lib/retrieval/retrieval";
import { countEmbeddingCalls } from "@/lib/retrieval/search-passages";
import { sum } from "@/lib/stats/moments";
import type { StudyProtocol } from "@/lib/study-kit/protocol";
import type { Debate } from "./debate";
import { describeSharing } from "./describe-sharing";
import { estimateCalls, type EmbeddingDesign } from "./estimate-calls";
import { estimateTokens } from "./estimate-tokens";
import { repeatingStudy } from "./repeating-study";
import { resolveSpec } from "./resolve-spec";
import { runDebate } from "./run-debate";
import { planDebates, setupOf, type DebateInput, type Participant, type TriageSnapshot } from "./snapshot";
import { mediatorOf, triageSpecSchema, type TriageSpec } from "./spec";

function embeddingDesignOf({ protocol, first, second, mediator }: TriageSnapshot): EmbeddingDesign | undefined {
  if (protocol.retrieval === BM25) return undefined;
  const mediators = mediator ? [mediator] : [];
  const share = (seat: Participant[]): number =>
    seat.filter(({ passages }) => passages.length > 0).length / (seat.length || 1);
  const readings = distinct([...first, ...second, ...mediators].map(({ passages }) => passages));
  return {
    readers: { first: share(first), second: share(second), mediator: share(mediators) },
    passageCalls: sum(readings.map(countEmbeddingCalls)) + Number(readings.some(({ length }) => length > 0)),
  };
}

export const triageProtocol: StudyProtocol<TriageSpec, TriageSnapshot, DebateInput, Debate> = {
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
  embeddingModels: (spec): Record<string, string> => (spec.retrieval === BM25 ? {} : { retrieval: spec.retrieval }),
  resolve: resolveSpec,
  repeatingSpec: repeatingStudy,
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
  run: (snapshot, input, tools) => runDebate(setupOf(snapshot, input), tools),
  outcome: (debate) => debate.outcome,
  cureForInfeasible:
    'Their amounts broke the limits. Have the agents answer with priorities ("answer": "priorities"), or use a stronger model.',
};
