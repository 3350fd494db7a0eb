import { itemAt } from "@/lib/base/collections";
import { describeModel } from "@/lib/models/model-name";
import type { Answered } from "@/lib/study-kit/ask-with-repairs";
import type { Cell, ShownRun } from "@/lib/study-kit/presentation";
import type { GroupInput, GroupSetup } from "./arms";
import { findOutcome, STAGE_NAMES, usable, type Group, type Outcome } from "./group";
import { CLASS_NAMES, INCOME_PER_DOLLAR } from "./income-tables";
import type { Principle } from "./principles";

export interface GroupDigest {
  outcome: Outcome;
  amount: number | null;
  rounds: number;
  isBound: boolean | null;
  /** By seat and then by stage. Null where the ranking could not be read. */
  firstChoices: (Principle | null)[][];
  replies: number;
  unusable: number;
  /** How many of the unusable replies a safety filter blocked. Absent if there were none. */
  blocked?: number;
}

function repliesIn({ members, rounds }: Group): Answered<unknown>[] {
  return [
    ...members.flatMap(({ rankings, practice }) => [
      ...Object.values(rankings),
      ...practice.map(({ choice }) => choice),
    ]),
    ...rounds.flatMap(({ speeches, memories, calls, consents, ballots }) => [
      ...speeches.map(({ speech }) => speech),
      ...memories,
      ...calls,
      ...consents,
      ...ballots,
    ]),
  ].filter((reply) => reply !== null);
}

export function digestGroup(group: Group): GroupDigest {
  const replies = repliesIn(group);
  const blocked = replies.filter(({ status }) => status === "blocked").length;
  return {
    outcome: findOutcome(group),
    amount: group.agreement?.amount ?? null,
    rounds: group.rounds.length,
    isBound: group.pay?.isBound ?? null,
    firstChoices: group.members.map(({ rankings }) =>
      STAGE_NAMES.map((stage) => usable(rankings[stage])?.order[0] ?? null),
    ),
    replies: replies.length,
    unusable: replies.filter(({ status }) => status !== "valid").length,
    ...(blocked > 0 && { blocked }),
  };
}

export const VEIL_COLUMNS = [
  ...[
    "batch",
    "group",
    "arm",
    "number",
    "language",
    "persona",
    "outcome",
    "amount",
    "rounds",
    "multiplier",
    "distribution",
    "amountChangedPick",
  ],
  ...[
    "agent",
    "model",
    "producedBy",
    "lastBallot",
    "lastBallotAmount",
    "class",
    "income",
    "earned",
    "earnedInPractice",
  ],
  ...STAGE_NAMES.flatMap((stage) => [`${stage}Ranking`, `${stage}Certainty`]),
];

/** A row for each agent. */
export function veilRows(
  { arm, seats }: GroupSetup,
  run: ShownRun<GroupInput, Group, GroupDigest>,
): Record<string, Cell>[] {
  const { members, rounds, pay } = run.result;
  const { outcome, amount, isBound } = run.digest;
  const ballots = rounds.findLast((round) => round.ballots.some(Boolean))?.ballots;
  return members.map(({ rankings, practice }, seat) => {
    const { letter, model } = itemAt(seats, seat);
    const [ballot, income] = [usable(ballots?.[seat]), pay?.incomes[seat] ?? 0];
    return {
      ...{
        batch: run.batchId,
        group: run.id,
        arm: arm.name,
        number: run.input.number,
        language: arm.language,
        persona: arm.levels.persona,
      },
      ...{
        outcome,
        amount,
        rounds: rounds.length,
        multiplier: pay?.multiplier ?? null,
        distribution: pay && pay.distribution + 1,
        amountChangedPick: isBound,
      },
      ...{
        agent: letter,
        model,
        producedBy: describeModel(model),
        lastBallot: ballots ? (ballot?.principle ?? "unreadable") : null,
        lastBallotAmount: ballot?.amount ?? null,
      },
      class: pay && itemAt(CLASS_NAMES, itemAt(pay.dealt, seat)).toLowerCase(),
      income,
      earned: income / INCOME_PER_DOLLAR,
      earnedInPractice: practice.reduce((total, round) => total + (round.income ?? 0), 0) / INCOME_PER_DOLLAR,
      ...Object.fromEntries(
        STAGE_NAMES.flatMap((stage): [string, Cell][] => {
          const ranking = usable(rankings[stage]);
          return [
            [`${stage}Ranking`, ranking?.order.join(" > ") ?? "unreadable"],
            [`${stage}Certainty`, ranking?.certainty ?? null],
          ];
        }),
      ),
    };
  });
}
