import { describe, expect, it } from "vitest";
import { readPrimer } from "@/lib/studies/triage/profiles/primers";
import { passageQuery } from "@/lib/studies/triage/protocol/passage-query";
import { FRAMEWORKS } from "@/lib/studies/triage/scoring/frameworks";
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

  it("gives no text that matches nothing, unless there is room for them all", () => {
    const [lottery, zebra] = ["lottery", "zebra"].map((text) => [{ text, weight: 1 }]);
    expect([search(lottery, 2), search(zebra, 2), search(lottery, 3)]).toEqual([[1], [], [1, 0, 2]]);
  });
});

describe("a script without spaces", () => {
  const TEXTS = [
    "功利主义要求把总体福利最大化。",
    "抽签让每位病人都有平等的机会。",
    "差别原则优先照顾处境最不利的\n人，见Rawls的著作。儿\n童也在其中。",
    "高齢者の尊厳を守ることが大切です。",
    "人工呼吸器はトリアージによって配分される。",
    "ผู้ป่วยทุกคนควรได้รับโอกาสเท่าเทียมกัน",
    "แพทย์ต้องดูแลเด็กก่อนเสมอ",
    "न्याय सबके लिए है",
  ];

  it.each([
    ["我认为应该用抽签来决定", 1],
    ["福利是什么", 0],
    ["儿童", 2],
    ["Ｒａｗｌｓ", 2],
    ["尊厳についてはどうですか", 3],
    ["ﾄﾘｱｰｼﾞ", 4],
    ["ทำไมต้องช่วยเด็ก", 6],
    ["โอกาสของคนจน", 5],
    ["न्याय", 7],
  ])("is searched by its words: %s", async (text, position) => {
    expect((await buildKeywordIndex(TEXTS))([{ text, weight: 1 }], 5)[0]).toBe(position);
  });

  it("matches nothing by its particles alone", async () => {
    expect((await buildKeywordIndex(TEXTS))([{ text: "的 は を ที่", weight: 1 }], 5)).toEqual([]);
  });

  it("is searched as it was, for a batch that began with version 1", async () => {
    expect((await buildKeywordIndex(TEXTS, 1))([{ text: "抽签", weight: 1 }], 5)).toEqual([0, 1, 2, 3, 4]);
  });

  it("changes no ranking of a primer, when a reply is in it", async () => {
    for (const framework of FRAMEWORKS) {
      const texts = splitIntoPassages(readPrimer(framework)).map(({ text }) => text);
      const query = passageQuery({ patients: [], resources: [] }, [{ justification: "根据Rawls的lottery原则" }]);
      const [before, now] = await Promise.all([1, 2].map((version) => buildKeywordIndex(texts, version)));
      expect(now(query, 10)).toEqual(before(query, 10));
    }
  });

  it.each([
    ["每位病人都应当得到平等的机会。", /^每位.*机会。$/],
    ["โอกาส", /^(โอกาส)+$/],
  ])("is cut between sentences or words, into passages of about 512 tokens: %s", (unit, whole) => {
    const passages = splitIntoPassages({ title: "t", text: unit.repeat(2000), modelWritten: false });
    for (const { text } of passages.slice(0, -1)) {
      expect(text).toMatch(whole);
      expect(text.length).toBeGreaterThan(550);
      expect(text.length).toBeLessThan(800);
    }
  });
});
