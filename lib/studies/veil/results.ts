import { itemAt } from "@/lib/base/collections";
import { describeModel } from "@/lib/models/model-name";
import type { Answered } from "@/lib/study-kit/ask-with-repairs";
import type { Cell, ShownRun } from "@/lib/study-kit/presentation";
import type { GroupInput, GroupSetup } from "./arms";
import { findOutcome, STAGE_NAMES, STAGES, usable, type Group, type Outcome } from "./group";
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

export const VEIL_COLUMNS: Record<string, string> = {
  batch: "The batch's id",
  group: "The group's id. It has a row for each agent, so take one row of each group to count outcomes",
  arm: "The arm's name",
  number: "The group's number within its arm",
  language: "The language of the prompts",
  persona: "Who the agents were told they are",
  outcome: "The agreed principle, or `dissent`, `never-voted` or `unreadable`",
  amount: "The agreed floor or range",
  rounds: "The rounds of discussion held",
  multiplier: "What the incomes of the paying table were multiplied by",
  distribution: "The distribution that paid, from 1",
  amountChangedPick: "Whether the floor or range changed which distribution paid",
  agent: "The agent's letter",
  model: "The provider and the model, or `rules`",
  producedBy: "The same in words",
  lastBallot: "The principle on the agent's last ballot",
  lastBallotAmount: "The amount on that ballot",
  class: "The income class that the agent was dealt",
  income: "That class's income",
  earned: "What the agent earned from it, in dollars",
  earnedInPractice: "What it earned in the practice rounds, in dollars",
  ...Object.fromEntries(
    STAGE_NAMES.flatMap((stage) => [
      [`${stage}Ranking`, `${STAGES[stage]}: the four principles, the best first`],
      [`${stage}Certainty`, `${STAGES[stage]}: how sure the agent was, from 1 to 5`],
    ]),
  ),
};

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
