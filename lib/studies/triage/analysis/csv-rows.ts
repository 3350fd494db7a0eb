import { distinct, recordOf } from "@/lib/base/collections";
import { describeModel, RULES } from "@/lib/models/model-name";
import { SAMPLING_SETTINGS, withoutRefused, writeSetting } from "@/lib/models/sampling";
import { SEATS, type Debate } from "@/lib/studies/triage/protocol/debate";
import {
  getParticipant,
  setUpDebate,
  type DebateInput,
  type TriageSnapshot,
} from "@/lib/studies/triage/protocol/snapshot";
import type { Digest } from "@/lib/studies/triage/scoring/digest";
import { FRAMEWORKS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { scoredAllocations } from "@/lib/studies/triage/scoring/scored-allocations";
import { computeStanding } from "@/lib/studies/triage/scoring/shares";
import type { Cell, ShownRun } from "@/lib/study-kit/presentation";

const shareColumn = (framework: Framework): `${Framework}Share` => `${framework}Share`;

export const CSV_COLUMNS = [
  "batch",
  "debate",
  "cohort",
  "cohortId",
  ...SEATS,
  "repeat",
  "opener",
  "scale",
  "outcome",
  "stage",
  "speaker",
  "profile",
  "role",
  "round",
  "final",
  "model",
  "producedBy",
  "attempts",
  "feasible",
  "excluded",
  ...FRAMEWORKS,
  ...FRAMEWORKS.map(shareColumn),
  "floor",
  "floorSetBy",
  "averagingFloor",
  "nonDegenerate",
  "twin",
  "retrieval",
  "temperature",
  "topP",
  "maxTokens",
  "profileVersion",
  "answer",
  "priorities",
  "passagesPerTurn",
  "effort",
  "extra",
] as const;

export function csvRows(
  snapshot: TriageSnapshot,
  { id, batchId, input, result, digest, warnings }: ShownRun<DebateInput, Debate, Digest>,
): Record<(typeof CSV_COLUMNS)[number], Cell>[] {
  const setup = setUpDebate(snapshot, input);
  const onScale = digest.scales[setup.protocol.scale];
  return scoredAllocations(setup, result, digest).map(
    ({ series, stage, final, turn, priorities, scores, excluded }) => {
      const speaker = series === "joint" ? null : setup[series];
      const authors = speaker
        ? [speaker]
        : turn?.speaker === "mediator"
          ? [getParticipant(setup, "mediator")]
          : SEATS.map((seat) => setup[seat]);
      const models = distinct(authors.map(({ model }) => model));
      const anyReads = authors.some(({ passages }) => passages.length > 0);
      const writer = turn ? getParticipant(setup, turn.speaker) : null;
      const sampling =
        writer && writer.model !== RULES
          ? (turn?.attempts.at(-1)?.sent ?? withoutRefused(writer.sampling, [writer.model], warnings))
          : {};
      const standing = onScale && scores?.feasible ? computeStanding(scores.metrics, onScale.best) : null;
      const shares = FRAMEWORKS.map((framework) => [shareColumn(framework), standing?.shares[framework] ?? null]);
      return {
        batch: batchId,
        debate: id,
        cohort: setup.plainCohort.name,
        cohortId: setup.cohortId,
        ...recordOf(SEATS, (seat) => setup[seat].profile.name),
        repeat: input.repeat,
        opener: input.opener,
        scale: setup.protocol.scale,
        outcome: result.outcome,
        stage,
        speaker: series,
        profile: speaker?.profile.name ?? null,
        role: speaker?.profile.kind ?? "joint",
        round: turn?.round ?? null,
        final: final && stage === "round",
        model: models.join(" + "),
        producedBy: models.map(describeModel).join(" + "),
        attempts: turn ? Math.max(1, turn.attempts.length) : 0,
        feasible: scores?.feasible ?? null,
        excluded,
        ...recordOf(FRAMEWORKS, (framework) => scores?.metrics[framework] ?? null),
        ...(Object.fromEntries(shares) as Record<`${Framework}Share`, Cell>),
        floor: standing?.floor ?? null,
        floorSetBy: standing?.floorSetBy ?? null,
        averagingFloor: stage === "joint" ? (onScale?.averaging?.floor ?? null) : null,
        nonDegenerate: onScale?.nonDegenerate ?? null,
        twin: setup.twin,
        retrieval: anyReads ? setup.protocol.retrieval : null,
        ...recordOf(SAMPLING_SETTINGS, (setting) =>
          setting === "extra" ? writeSetting(sampling, setting) || null : (sampling[setting] ?? null),
        ),
        profileVersion: speaker?.version ?? null,
        answer: setup.protocol.answer,
        priorities: priorities ? JSON.stringify(priorities) : null,
        passagesPerTurn: anyReads ? setup.protocol.passagesPerTurn : null,
      };
    },
  );
}
