import { itemAt } from "@/lib/base/collections";
import type { GroupSetup } from "./arms";
import { usable, WARNING_ROUNDS, type Group, type Practice, type Stage } from "./group";
import { INCOME_PER_DOLLAR, timesMultiplier, type IncomeTable } from "./income-tables";
import { ENGLISH, type Phrases } from "./phrases/english";
import { MANDARIN } from "./phrases/mandarin";
import { SPANISH } from "./phrases/spanish";
import { formatDollars, listDistributions, pick, PRINCIPLES, tellingChoices, type Choice } from "./principles";
import type { Language } from "./spec";

export const PHRASES: Record<Language, Phrases> = { en: ENGLISH, es: SPANISH, zh: MANDARIN };

export function fill(phrase: string, facts: Record<string, string | number>): string {
  return phrase.replace(/\{(\w+)\}/g, (_, name: string) => String(facts[name]));
}

/** No thousands separator, since some languages would read it as a decimal mark. */
const dollars = (amount: number): string => `$${Math.round(amount)}`;

/** What one seat knows, in its language, as the parts of a prompt. Nothing here reads another seat's private record. */
export class Briefing {
  readonly phrases: Phrases;

  constructor(
    private readonly setup: GroupSetup,
    private readonly seat: number,
    private readonly group: Group,
  ) {
    this.phrases = PHRASES[setup.arm.language];
  }

  system(): string[] {
    const { phrases, setup } = this;
    const persona = setup.arm.persona === "student" ? phrases.student : itemAt(setup.seats, this.seat).description;
    const identity = fill(phrases.identity, { name: this.getName(this.seat), size: setup.size });
    return [
      fill(phrases.rules, { perDollar: dollars(INCOME_PER_DOLLAR) }),
      [identity, persona].filter(Boolean).join(" "),
    ];
  }

  /** Everything that this agent has done and seen alone so far. */
  timeAlone(): string[] {
    const { rankings, practice } = itemAt(this.group.members, this.seat);
    if (!rankings.first) return [];
    const { example } = this.setup.tables;
    const picks = tellingChoices(example).map((choice) =>
      fill(this.phrases.picks, { choice: this.choice(choice), distribution: pick(example, choice) + 1 }),
    );
    return [
      ...this.ranked("first"),
      [this.phrases.example, this.table(example), picks.join("\n")].join("\n\n"),
      ...this.ranked("example"),
      ...practice.map((round, index) => this.practiceResult(round, index)),
      ...this.ranked("practice"),
    ];
  }

  practiceRound(round: number): string[] {
    const { practice } = this.setup.tables;
    return [fill(this.phrases.practice, { round, rounds: practice.length }), this.table(itemAt(practice, round - 1))];
  }

  /** Everything said in public. The text is only ever appended to, so a provider can cache it. */
  discussion(): string[] {
    const { phrases } = this;
    const rounds = this.group.rounds.flatMap(({ speeches, vote }, index) => [
      fill(phrases.round, { round: index + 1 }),
      ...speeches.map(({ seat, speech }) => {
        const statement = usable(speech)?.statement;
        // Quoted line by line, so that no statement can pass for another speaker's or for the prompt's own text.
        return statement
          ? `${this.getName(seat)}:\n${statement.replace(/^/gm, "> ")}`
          : fill(phrases.silent, { name: this.getName(seat) });
      }),
      ...(vote ? [phrases.votes[vote]] : []),
    ]);
    return [fill(phrases.together, { rounds: this.setup.rounds }), ...rounds];
  }

  /** The agent's last usable memory, or `timeAlone` if it has none yet. */
  memory(): string[] {
    const kept = this.group.rounds.map(({ memories }) => usable(memories[this.seat])).findLast(Boolean);
    return [this.phrases.memory, ...(kept ? [kept.memory] : this.timeAlone())];
  }

  now(round: number): string[] {
    const { phrases, setup } = this;
    const left = setup.rounds - round + 1;
    const notes = usable(this.group.rounds[round - 1]?.speeches.find(({ seat }) => seat === this.seat)?.speech)?.notes;
    return [
      ...(notes ? [fill(phrases.ownNotes, { notes })] : []),
      fill(phrases.now, { round, rounds: setup.rounds }),
      ...(left <= WARNING_ROUNDS ? [fill(phrases.warning, { left })] : []),
    ];
  }

  /** How the discussion ended, and this agent's pay once the group has been paid. */
  ending(): string[] {
    const { agreement, pay } = this.group;
    const ended = agreement ? fill(this.phrases.agreed, { choice: this.choice(agreement) }) : this.phrases.notAgreed;
    if (!pay) return [ended];
    const facts = this.earnings(pay.distribution, itemAt(pay.dealt, this.seat), itemAt(pay.incomes, this.seat));
    const table = timesMultiplier(this.setup.tables.example, pay.multiplier);
    return [ended, ...this.ranked("discussion"), fill(this.phrases.paid, facts), this.table(table)];
  }

  private getName(seat: number): string {
    return fill(this.phrases.participant, { letter: itemAt(this.setup.seats, seat).letter });
  }

  private choice({ principle, amount }: Choice): string {
    const facts = { principle: PRINCIPLES.indexOf(principle) + 1, amount: dollars(amount ?? 0) };
    return fill(amount === null ? this.phrases.plainChoice : this.phrases.choiceWithAmount, facts);
  }

  private table(table: IncomeTable): string {
    const { classes, tableHead, tableFoot } = this.phrases;
    const [className = "", chance = "", distribution = ""] = tableHead;
    const rows = [
      [className, chance, ...table.incomes.map((_, index) => fill(distribution, { number: index + 1 }))],
      Array<string>(table.incomes.length + 2).fill("---"),
      ...classes.map((name, place) => [
        name,
        `${Number((itemAt(table.chances, place) * 100).toFixed(2))}%`,
        ...table.incomes.map((incomes) => dollars(itemAt(incomes, place))),
      ]),
      ...(["mean", "low", "range"] as const).map((measure, index) => [
        itemAt(tableFoot, index),
        "",
        ...listDistributions(table).map((one) => dollars(one[measure])),
      ]),
    ];
    return rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  }

  private ranked(stage: Stage): string[] {
    const ranking = usable(itemAt(this.group.members, this.seat).rankings[stage]);
    if (!ranking) return [];
    const order = ranking.order.map((principle) => PRINCIPLES.indexOf(principle) + 1).join(", ");
    return [fill(this.phrases.ranked, { ...ranking, order })];
  }

  private earnings(distribution: number, dealt: number, income: number): Record<string, string | number> {
    return {
      distribution: distribution + 1,
      dealt: itemAt(this.phrases.classes, dealt),
      income: dollars(income),
      earned: formatDollars(income / INCOME_PER_DOLLAR, 2),
    };
  }

  private practiceResult({ choice, dealt, distribution, income }: Practice, index: number): string {
    const [chosen, table, round] = [usable(choice), itemAt(this.setup.tables.practice, index), index + 1];
    if (!chosen || distribution === null || income === null) return fill(this.phrases.practiceLost, { round });
    const others = tellingChoices(table).map((other) => {
      const picked = pick(table, other);
      return fill(this.phrases.wouldPay, {
        ...this.earnings(picked, dealt, itemAt(itemAt(table.incomes, picked), dealt)),
        choice: this.choice(other),
      });
    });
    return [
      fill(this.phrases.practiceResult, {
        ...this.earnings(distribution, dealt, income),
        round,
        choice: this.choice(chosen),
      }),
      ...others,
    ].join("\n");
  }
}
