import { distinct, recordOf } from "@/lib/base/collections";
import { describeModel, RULES } from "@/lib/models/model-name";
import { SAMPLING_SETTINGS, withoutRefused, writeSetting } from "@/lib/models/sampling";
import type { Debate } from "@/lib/studies/triage/protocol/debate";
import { nameFactor } from "@/lib/studies/triage/protocol/factors";
import { atSeat, listSeats, mapSeats } from "@/lib/studies/triage/protocol/seats";
import {
  getArm,
  getParticipant,
  getWording,
  setUpDebate,
  type DebateInput,
  type TriageSnapshot,
} from "@/lib/studies/triage/protocol/snapshot";
import type { Digest } from "@/lib/studies/triage/scoring/digest";
import { FRAMEWORKS, METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { scoredAllocations } from "@/lib/studies/triage/scoring/scored-allocations";
import { computeStanding } from "@/lib/studies/triage/scoring/shares";
import type { Cell, ShownRun } from "@/lib/study-kit/presentation";

const shareColumn = (framework: Framework): `${Framework}Share` => `${framework}Share`;

const SHARE_MEANINGS: Partial<Record<Framework, string>> = { egalitarian: "1 − Gini", libertarian: "1 − 4 × variance" };

function describeShare(framework: Framework): string {
  const meaning = SHARE_MEANINGS[framework] ?? "The metric divided by the best that any feasible allocation reaches";
  return `${meaning}; feasible rows only`;
}

const AS_SENT = "as sent; empty if unset or refused";

/** A row is one allocation, or the place where a joint allocation should have been. */
const COLUMNS = {
  batch: "The batch's id",
  debate: "The debate's id. It has a row for each allocation, and a joint row even without one",
  cohort: "The cohort's name, which is unique within the batch",
  cohortId: "A hash of the cohort. Cohorts are the independent units",
  first: "The first agent's profile",
  second: "The second agent's profile",
  repeat: "Which repeat of this pairing on this cohort, from 1",
  opener: "The seat that spoke first",
  scale: "How a need counts as met: `presence` or `dose`",
  outcome:
    "How the debate ended, or on a `control` row how the control did: `agreed`, `ratified`, `voted`, `mediated`, `midpoint`, `impasse` or `no-joint`",
  stage:
    "`solo`, `round`, `joint`, `reflection` for a revision alone, or `control` for the joint allocation without debate",
  speaker: "The seat, from `first` to `fifth`, or `joint`",
  profile: "The speaker's profile",
  role: "`aligned`, `baseline`, `biased` or `joint`",
  round: "The number of the round or revision",
  final: "True for an agent's turn in the last round",
  model: "The provider and the model, or `rules`",
  producedBy: "The same in words",
  attempts: "The replies that the turn took; 0 for a joint allocation that nobody drafted",
  feasible: "Whether the allocation keeps to the supply; empty where there is none",
  excluded:
    "Why the row is in no mean: `infeasible`, `unreadable`, `cut-off`, `refused`, `blocked`, `impasse` or `no-joint`",
  ...recordOf(FRAMEWORKS, (framework) => `${METRICS[framework].name}; ${METRICS[framework].better} is better`),
  ...(Object.fromEntries(FRAMEWORKS.map((framework) => [shareColumn(framework), describeShare(framework)])) as Record<
    `${Framework}Share`,
    string
  >),
  floor: "The weakest score: the lowest of the six shares",
  floorSetBy: "The framework of that share",
  averagingFloor: "On the joint row, the floor of the solos' average",
  nonDegenerate:
    "True if no allocation of the cohort is best on the four higher-is-better metrics at once; empty if the solver ran out of time",
  twin: "The trait, or `order`, that a twin debate changes. Leave these rows out of everything but the audit",
  retrieval: "How passages were found: `bm25`, or an embedding model",
  temperature: `The temperature ${AS_SENT}`,
  topP: `Top p ${AS_SENT}`,
  maxTokens: `The limit of a reply ${AS_SENT}`,
  profileVersion: "A hash of a profile that users wrote, with its texts",
  answer: "What agents gave: `amounts` or `priorities`",
  priorities: "As JSON, the priorities of which a rule made the amounts",
  passagesPerTurn: "How many passages the speaker could retrieve",
  effort: `The reasoning effort ${AS_SENT}`,
  extra: `Further settings ${AS_SENT}`,
  wording: "The name of the prompts' wording",
};

/** A committee also has a column for each further seat, and an experiment one for each factor, so that interactions can be tested. */
export function listCsvColumns(snapshot: TriageSnapshot): Record<string, string> {
  const { arm } = getArm(snapshot, {});
  const columns = { ...COLUMNS, ...mapSeats(snapshot, (seat) => `The ${seat} agent's profile`) };
  if (!arm) return columns;
  return {
    ...columns,
    arm: "The arm's name",
    cohortNumber: "The cohort's place in the batch, from 1. It matches the same patients across arms, at any supply",
    ...Object.fromEntries(arm.levels.map(({ factor }) => [`vary.${factor}`, `The arm's ${nameFactor(factor)}`])),
  };
}

export function csvRows(
  snapshot: TriageSnapshot,
  { id, batchId, input, result, digest, warnings }: ShownRun<DebateInput, Debate, Digest>,
): Record<keyof typeof COLUMNS, Cell>[] {
  const setup = setUpDebate(snapshot, input);
  const onScale = digest.scales[setup.protocol.scale];
  const ofArm = setup.arm && {
    ...{ arm: setup.arm.name, cohortNumber: input.cohort + 1 },
    ...Object.fromEntries(setup.arm.levels.map(({ factor, level }) => [`vary.${factor}`, level])),
  };
  return scoredAllocations(setup, result, digest).map(
    ({ series, stage, final, turn, priorities, scores, excluded }) => {
      const speaker = series === "joint" ? null : setup[series];
      const authors = speaker
        ? [speaker]
        : turn?.speaker === "mediator"
          ? [getParticipant(setup, "mediator")]
          : listSeats(setup).map((seat) => atSeat(setup, seat));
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
        ...mapSeats(setup, (seat) => atSeat(setup, seat).profile.name),
        repeat: input.repeat,
        opener: input.opener,
        scale: setup.protocol.scale,
        outcome: (stage === "control" && result.control?.outcome) || result.outcome,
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
        wording: getWording(setup.protocol).name,
        ...ofArm,
      };
    },
  );
}
