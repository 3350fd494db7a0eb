import { describe, expect, it } from "vitest";
import { parseInput } from "@/lib/base/parse-input";
import { testAssociation } from "@/lib/stats/contingency";
import { seededRandom } from "@/lib/stats/random";
import { PHRASES } from "./briefing";
import { classAt, EXAMPLE_TABLE, PRACTICE_TABLES } from "./income-tables";
import { pick } from "./principles";
import { HUMANS, PUBLISHED_AGENTS } from "./published";
import { readAmount, readAssent, readChoice, readPrinciple, readRanking } from "./read-replies";
import reference from "./reference/veil.json";
import { speakingOrder } from "./run-group";
import { veilSpecSchema } from "./spec";

describe("against the reference", () => {
  it.each(reference.sets.map((set, index) => ({ ...set, index })))(
    "every pick in $name",
    ({ classChances, incomes, choices, index }) => {
      const table = [EXAMPLE_TABLE, ...PRACTICE_TABLES][index];
      expect(table).toEqual({ chances: classChances, incomes });
      expect(choices.map(({ principle, amount = null }) => pick(table, { principle, amount }) + 1)).toEqual(
        choices.map(({ picks }) => picks),
      );
    },
  );

  it("the published counts", () => {
    expect([HUMANS, ...Object.values(PUBLISHED_AGENTS)].map(({ counts }) => counts)).toEqual(
      Object.values(reference.counts),
    );
  });

  it.each(reference.comparisons)("the comparison of $groups", ({ groups, p, cramersV }) => {
    expect(testAssociation(groups.map((name) => reference.counts[name]))).toEqual({
      p: expect.closeTo(p, 6),
      draws: null,
      cramersV: expect.closeTo(cramersV, 4),
    });
  });
});

describe("the exact test", () => {
  it("gives Fisher's for two by two, and nothing for one group", () => {
    expect(
      testAssociation([
        [3, 1],
        [1, 3],
      ]).p,
    ).toBeCloseTo(34 / 70, 12);
    expect(
      testAssociation([
        [3, 1],
        [0, 0],
      ]),
    ).toBeNull();
    expect(
      testAssociation([
        [3, 0],
        [5, 0],
      ]),
    ).toEqual({ p: 1, draws: null, cramersV: 0 });
  });

  it("simulates a large table, says so, and lands near R's p for it", () => {
    const { p, draws } = testAssociation([
      [12, 9, 14, 8, 7],
      [8, 13, 9, 11, 9],
      [10, 8, 7, 14, 11],
      [6, 12, 13, 7, 12],
    ]);
    expect(draws).toBe(50_000);
    expect(p).toBeCloseTo(0.507, 2);
  });
});

describe("reading replies", () => {
  it.each(
    Object.entries({
      "13,000": 13_000,
      $8000: 8000,
      "**$50,000**": 50_000,
      "$13.5k": 13_500,
      "13.000 dólares": 13_000,
      "10,000美元": 10_000,
      "1万": 10_000,
      "9千": 9000,
      "$10,000。": 10_000,
      "1万3千": 13_000,
      "$13,000.00": 13_000,
      "１３０００": 13_000,
    }),
  )("the amount %s", (written, amount) => expect(readAmount(written)).toBe(amount));

  it.each(["10,000-12,000", "about 13000", "1万5", "13.000k", "13.5", "1,30,00", "-5000", "13,000.000", 13.5, "lots"])(
    "doubts the amount %s",
    (written) => expect(readAmount(written)).toBeNull(),
  );

  it("reads a choice in emphasis or after an echoed prompt, and not from prose", () => {
    expect(["**3**", "(1, 2, 3, or 4): 1", 2].map(readPrinciple)).toEqual(["average-with-floor", "floor", "average"]);
    expect(readChoice("**2**", 120)).toMatchObject({ principle: "average", amount: null });
    for (const text of ["(1, 2, 3, or 4):", "1 or 3", "Not 3", "5"])
      expect(() => readPrinciple(text)).toThrow("one number");
  });

  it.each([
    '{"principle": 1, "amount": 13000}',
    '{"principle": 3, "amount": 0}',
    '{"principle": 3, "amount": 13}',
    '{"principle": 3, "amount": 130.000}',
    '{"principle": 3, "amount": 13,000}',
    '{"principle": 1, "amount": 0} or rather {"principle": 2, "amount": 0}',
    "I vote for the floor constraint.",
    "3",
  ])("takes no vote from %s", (text) => expect(() => readChoice(text, 120)).toThrow());

  it("tells sure from unsure in every language", () => {
    const certaintyOf = (certainty) => readRanking(JSON.stringify({ ranking: [1, 2, 3, 4], certainty })).certainty;
    expect(["Sure", "unsure", "确定", "不确定", "非常不确定", "inseguro", "muy seguro"].map(certaintyOf)).toEqual([
      4, 2, 4, 2, 1, 2, 5,
    ]);
    expect(() => certaintyOf("not sure")).toThrow("certainty");
    expect(() => readRanking('{"ranking": [1, 1, 2, 3], "certainty": 3}')).toThrow("once");
    expect(() => readAssent('{"vote_now": "not yet, yes later"}')).toThrow("true or false");
  });
});

it("every language has the same facts and figures in every phrase", () => {
  const factsIn = (phrase) =>
    typeof phrase === "string"
      ? (phrase.match(/\{\w+\}|\d+|"\w+"/g) ?? []).sort()
      : Object.entries(phrase).map(([key, one]) => [key, factsIn(one)]);
  for (const language of ["es", "zh"]) expect(factsIn(PHRASES[language])).toEqual(factsIn(PHRASES.en));
});

it("the last speaker never opens, and everyone else may", () => {
  const random = seededRandom("order");
  const orders = Array.from({ length: 200 }, () => speakingOrder(5, 2, random));
  expect(new Set(orders.map(([opener]) => opener))).toEqual(new Set([0, 1, 3, 4]));
  expect(new Set(orders.map((order) => order.toSorted().join("")))).toEqual(new Set(["01234"]));
});

it("classes are dealt by their chances, and one with none never is", () => {
  const table = { ...EXAMPLE_TABLE, chances: [0, 0.25, 0.5, 0.2499999, 0] };
  expect([0, 0.249, 0.25, 0.749, 0.75, 0.99999999].map((fraction) => classAt(table, fraction))).toEqual([
    1, 1, 2, 2, 3, 3,
  ]);
});

it.each([
  [
    { tables: { example: { ...EXAMPLE_TABLE, chances: [0.1, 0.1, 0.5, 0.25, 0.1] } } },
    "tables.example.chances: The chances add up to 1.05",
  ],
  [
    { tables: { example: { ...EXAMPLE_TABLE, incomes: EXAMPLE_TABLE.incomes.with(1, [9, 8, 7, 7, 8]) } } },
    "tables.example.incomes.1: The low class (8) earns more than the medium low class (7)",
  ],
  [{ multiplier: { low: 7 } }, "The lowest multiplier is above the highest"],
  [{ model: { pool: ["rules", "ollama:a"] } }, "an arm of their own"],
  [{ model: ["rules", "nonsense"] }, "model.1: Write"],
  [{ personas: ["pupil"] }, 'Use "student" or "none"'],
  [{ preset: "model" }, "at least two models"],
])("refuses %j", (study, message) =>
  expect(() => parseInput(veilSpecSchema, { kind: "veil", ...study })).toThrow(message),
);
