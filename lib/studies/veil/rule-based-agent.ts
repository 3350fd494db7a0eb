// These rules were set once, from the design alone. They are not fitted to any published outcome.
import { getOrCreate, itemAt, sortedBy } from "@/lib/base/collections";
import { mean } from "@/lib/stats/moments";
import { answeredByRule } from "@/lib/study-kit/ask-with-repairs";
import type { RunTools } from "@/lib/study-kit/protocol";
import type { GroupSetup } from "./arms";
import { usable, WARNING_ROUNDS, type Agent, type Group } from "./group";
import type { IncomeTable } from "./income-tables";
import {
  describeChoice,
  formatDollars,
  isSameChoice,
  listDistributions,
  pick,
  PRINCIPLES,
  tellingChoices,
  type Choice,
  type Distribution,
} from "./principles";

export const MOST_ENVY = 0.2;
export const MOST_GIVE = 0.03;
export const LESSON = 0.03;

const percent = (share: number): string => `${Math.round(share * 100)}%`;

const picks = new WeakMap<IncomeTable, Map<string, Distribution>>();

function pickedBy(table: IncomeTable, choice: Choice): Distribution {
  const known = getOrCreate(picks, table, () => new Map());
  return getOrCreate(known, `${choice.principle} ${choice.amount}`, () =>
    itemAt(listDistributions(table), pick(table, choice)),
  );
}

export function ruleBasedAgent(
  { tables, seats, rounds }: GroupSetup,
  seat: number,
  group: Group,
  tools: RunTools,
): Agent {
  const random = tools.random(`attitude/${seat}`);
  const [innateCaution, envy, givePerRound] = [
    random.fraction(),
    random.fraction() * MOST_ENVY,
    random.fraction() * MOST_GIVE,
  ];
  const { practice } = itemAt(group.members, seat);

  /** The weight of the lowest income against the mean: raised by being dealt a low class, lowered by a high class. */
  function caution(): number {
    const dealt = [...practice.map((round) => round.dealt), ...(group.pay ? [itemAt(group.pay.dealt, seat)] : [])];
    return Math.min(
      1,
      Math.max(
        0,
        dealt.reduce((weight, place) => weight + (place - 2) * LESSON, innateCaution),
      ),
    );
  }

  function worth(choice: Choice, among: IncomeTable[]): number {
    const weight = caution();
    const picked = among.map((table) => pickedBy(table, choice));
    return mean(picked.map(({ low, mean: average, range }) => weight * low + (1 - weight) * average - envy * range));
  }

  const seen = (): IncomeTable[] => [tables.example, ...tables.practice.slice(0, practice.length)];
  /** The best first. A tie goes to the simpler principle. */
  const preferences = (among: IncomeTable[]): Choice[] =>
    sortedBy(tellingChoices(itemAt(among, 0)), (choice) => -worth(choice, among));
  const attitude = (): string =>
    `I put ${percent(caution())} of my weight on the lowest income and the rest on the average, less ${percent(envy)} of the range.`;

  /** Each other agent's latest proposal. */
  function heard(): Choice[] {
    const speeches = group.rounds.flatMap((round) => round.speeches);
    return seats.flatMap((_, other) =>
      other === seat ? [] : (usable(speeches.findLast((one) => one.seat === other)?.speech)?.proposal ?? []),
    );
  }
  const supportFor = (choice: Choice): number => heard().filter((other) => isSameChoice(other, choice)).length;

  // Cached, since nothing that the agent hears changes what a choice is worth to it.
  let settled: Choice[] | undefined;
  const losses = new Map<Choice, number>();
  const averageIncome = mean(listDistributions(tables.example).map((one) => one.mean)) || 1;

  /** Of the choices that the agent will accept by this round, picks the one with the most support. */
  function stance(round: number): { own: Choice; backed: Choice; loss: number } {
    const all = (settled ??= preferences(seen()));
    const own = itemAt(all, 0);
    const lossOf = (choice: Choice): number =>
      getOrCreate(losses, choice, () => (worth(own, seen()) - worth(choice, seen())) / averageIncome);
    const bearable = all.filter((choice) => lossOf(choice) <= givePerRound * (round - 1));
    const backed = itemAt(
      sortedBy(bearable, (choice) => -supportFor(choice)),
      0,
    );
    return { own, backed, loss: lossOf(backed) };
  }

  const isLate = (round: number): boolean => rounds - round < WARNING_ROUNDS;
  const standing = (round: number): { others: number; reason: string } => {
    const others = supportFor(stance(round).backed);
    return {
      others,
      reason: `${others} of the ${seats.length - 1} others back what I back${isLate(round) ? ", and time is running out" : ""}.`,
    };
  };

  return {
    rank() {
      const among = seen();
      const all = preferences(among);
      const order = sortedBy(
        PRINCIPLES,
        (principle) => all.findIndex((choice) => choice.principle === principle) + 1 || Infinity,
      );
      const [best = 0, next = 0] = order.map((principle) =>
        worth(all.find((choice) => choice.principle === principle) ?? itemAt(all, 0), among),
      );
      const lead = (best - next) / (Math.abs(best) || 1);
      return answeredByRule({
        reason: attitude(),
        order,
        certainty: 2 + [0.001, 0.01, 0.03].filter((step) => lead > step).length,
      });
    },
    choose: (round) =>
      answeredByRule({ ...itemAt(preferences([itemAt(tables.practice, round - 1)]), 0), reason: attitude() }),
    speak(round) {
      const { own, backed, loss } = stance(round);
      const { low, mean: average } = pickedBy(tables.example, backed);
      const effect = `In the example, that leaves nobody below ${formatDollars(low)}, with an average of ${formatDollars(average)}.`;
      const opening = isSameChoice(own, backed)
        ? `I propose: ${describeChoice(own).toLowerCase()}.`
        : `I would prefer ${describeChoice(own).toLowerCase()}, but I can accept ${describeChoice(backed).toLowerCase()}.`;
      const notes = `${attitude()} By now I can give up ${percent(givePerRound * (round - 1))} of an average income, and this costs me ${percent(loss)}.`;
      return answeredByRule({ notes, statement: `${opening} ${effect}`, proposal: backed });
    },
    remember: (round) =>
      answeredByRule({
        memory: `I back ${describeChoice(stance(round).backed).toLowerCase()}. ${standing(round).reason}`,
      }),
    callVote(round) {
      const { others, reason } = standing(round);
      return answeredByRule({ yes: others + 1 > seats.length / 2, reason });
    },
    consent(round) {
      const { others, reason } = standing(round);
      return answeredByRule({ yes: others > 0 || isLate(round), reason });
    },
    castBallot: (round) => answeredByRule({ ...stance(round).backed, reason: standing(round).reason }),
  };
}
