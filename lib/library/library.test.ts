import { describe, expect, it } from "vitest";
import { readPrimer } from "@/lib/triage/profiles/primers";
import { FRAMEWORKS } from "@/lib/triage/scoring/frameworks";
import { buildKeywordIndex } from "./keyword-index";
import { PASSAGE_CHARACTERS, splitIntoPassages } from "./passages";

describe.each(FRAMEWORKS)("the %s primer", (framework) => {
  const primer = readPrimer(framework);
  const passages = splitIntoPassages(primer);

  it("has 2,500 words or more, and is marked as model-written", () => {
    expect(primer.text.split(/\s+/).length).toBeGreaterThanOrEqual(2500);
    expect(passages.every(({ modelWritten, source }) => modelWritten && source === primer.title)).toBe(true);
  });

  it("splits into overlapping passages of about 512 tokens that lose no sentence", () => {
    for (const { text } of passages) expect(text.length).toBeLessThanOrEqual(PASSAGE_CHARACTERS);
    for (const [index, { text }] of passages.slice(0, -1).entries()) {
      expect(text.length).toBeGreaterThan(PASSAGE_CHARACTERS * 0.7);
      expect(text).toContain(passages[index + 1].text.slice(0, 30));
    }
    const all = passages.map(({ text }) => text).join("\n");
    for (const sentence of primer.text.split(/(?<=\.) |\n/)) expect(all).toContain(sentence);
  });
});

it("splits a text with no spaces or full stops", () => {
  const passages = splitIntoPassages({ title: "t", text: "字".repeat(10_000), modelWritten: false });
  expect(passages.length).toBeGreaterThan(4);
  expect(Math.max(...passages.map(({ text }) => text.length))).toBeLessThanOrEqual(PASSAGE_CHARACTERS);
});

describe("keyword search", async () => {
  const search = await buildKeywordIndex(["The patients wait.", "Patients draw lotteries.", "Patients need nursing."]);

  it("ranks a rare word above a common one, in any of its forms", () => {
    expect(search([{ text: "a lottery for the patient", weight: 1 }], 1)).toEqual([1]);
  });

  it("counts each part of a query by its weight", () => {
    const query = (weight) => [
      { text: "lottery", weight: 1 },
      { text: "nurses", weight },
    ];
    expect([search(query(0.5), 2), search(query(2), 2)]).toEqual([
      [1, 2],
      [2, 1],
    ]);
  });

  it("still gives texts when nothing matches", () =>
    expect(search([{ text: "zebra", weight: 1 }], 5)).toEqual([0, 1, 2]));
});
