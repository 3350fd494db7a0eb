import { itemAt } from "@/lib/base/collections";
import type { Cell, DataTable } from "@/lib/figures/view";
import { describeModel } from "@/lib/models/model-name";
import type { GroupSetup } from "@/lib/studies/veil/arms";
import { CERTAINTIES, STAGE_NAMES, STAGES, usable, type Group, type Pay } from "@/lib/studies/veil/group";
import { CLASS_NAMES, INCOME_PER_DOLLAR } from "@/lib/studies/veil/income-tables";
import { describeChoice, formatDollars, PRINCIPLE_NAMES, PRINCIPLES } from "@/lib/studies/veil/principles";

const UNREADABLE = "unreadable";

export function agentName({ seats }: GroupSetup, seat: number): string {
  return `Participant ${itemAt(seats, seat).letter}`;
}

const earnings = (income: number): Cell => ({
  text: formatDollars(income / INCOME_PER_DOLLAR, 2),
  exact: income / INCOME_PER_DOLLAR,
});

export function rankingsTable(setup: GroupSetup, { members }: Group, source: string): DataTable {
  const rows = members.map(({ rankings }, seat) => [
    agentName(setup, seat),
    ...STAGE_NAMES.map((stage): Cell => {
      const ranking = usable(rankings[stage]);
      if (!ranking) return rankings[stage] ? UNREADABLE : "";
      const order = ranking.order.map((principle) => PRINCIPLES.indexOf(principle) + 1).join(" > ");
      return {
        text: PRINCIPLE_NAMES[itemAt(ranking.order, 0)],
        detail: `${order}; ${CERTAINTIES[ranking.certainty - 1]}`,
      };
    }),
  ]);
  const key = PRINCIPLES.map((principle, index) => `${index + 1} is ${PRINCIPLE_NAMES[principle].toLowerCase()}`).join(
    ", ",
  );
  return {
    kind: "table",
    id: "rankings",
    title: "Rankings over time",
    columns: ["Agent", ...Object.values(STAGES)],
    groups: [{ rows }],
    notes: [`Each cell has the first choice, the whole ranking and the certainty: ${key}.`],
    source,
  };
}

/** Null when no ballot was held. */
export function ballotsTable(setup: GroupSetup, { rounds }: Group, source: string): DataTable | null {
  const held = [...rounds.entries()].filter(([, { ballots }]) => ballots.some(Boolean));
  if (held.length === 0) return null;
  const rows = held.map(([index, { ballots }]) => [
    { text: `Round ${index + 1}`, href: `#round-${index + 1}` },
    ...ballots.map((ballot) => {
      const choice = usable(ballot);
      return choice ? describeChoice(choice) : ballot ? UNREADABLE : "";
    }),
  ]);
  return {
    kind: "table",
    id: "ballots",
    title: "The secret ballots",
    columns: ["Ballot", ...setup.seats.map((_, seat) => agentName(setup, seat))],
    groups: [{ rows }],
    notes: ["The group learnt only whether the principle or the amount divided it."],
    source,
  };
}

export function payTable(setup: GroupSetup, { members, agreement }: Group, pay: Pay, source: string): DataTable {
  const rows = members.map(({ practice }, seat) => {
    const [income, { model, description }] = [itemAt(pay.incomes, seat), itemAt(setup.seats, seat)];
    const before = practice.reduce((total, round) => total + (round.income ?? 0), 0);
    return [
      { text: agentName(setup, seat), detail: [describeModel(model), description].filter(Boolean).join("; ") },
      itemAt(CLASS_NAMES, itemAt(pay.dealt, seat)),
      { text: formatDollars(income), exact: income },
      ...[income, before, income + before].map(earnings),
    ];
  });
  const bound =
    pay.isBound === null
      ? ""
      : ` The agreed amount ${pay.isBound ? "changed the pick" : "did not change the pick"} from that of the highest average.`;
  return {
    kind: "table",
    id: "pay",
    title: "Who was paid what",
    summary: [
      `The example’s incomes were multiplied by ${pay.multiplier}, and distribution ${pay.distribution + 1} was ${agreement ? "picked by the agreed principle" : "drawn by chance"}.${bound}`,
    ],
    columns: [
      "Agent",
      "Class",
      ...["Income", "Earned together", "Earned alone", "In all"].map((figure) => ({ figure })),
    ],
    groups: [{ rows }],
    notes: [`An agent earns $1 for each ${formatDollars(INCOME_PER_DOLLAR)} of income.`],
    source,
  };
}
