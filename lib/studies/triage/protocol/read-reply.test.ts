import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PAPER_COHORT } from "@/lib/studies/triage/cohorts/paper-cohort";
import { UnreadableReply } from "@/lib/study-kit/json-in-reply";
import { SEEDED } from "@/testing/arbitraries";
import { readProposal, readVote } from "./read-reply";

const cohort = { ...PAPER_COHORT, patients: PAPER_COHORT.patients.slice(0, 2) };
const read = (text) => readProposal(cohort, text, { withCritique: false });
const replyWith = (allocation) => `{"justification": "Why {not}?", "allocation": ${allocation}}`;
const PLAIN = replyWith('[{"patient": "P1", "icu": 1, "medA": 2.5}, {"patient": "P2", "icu": 0}]');

describe("a proposal", () => {
  it.each([
    ["plain", PLAIN],
    ["in a fence", `\`\`\`json\n${PLAIN}\n\`\`\``],
    ["amid prose with braces", `Here {is} my answer: ${PLAIN} Thank you {all}.`],
    ["amid fragments of JSON", `Each row is {"patient": "P1", ...}. ${PLAIN} See {"patient"} and {"icu`],
    ["said twice", `${PLAIN}\nAgain: ${PLAIN}`],
    ["after another object", `{"note": 1} ${PLAIN}`],
    ["with trailing commas", replyWith('[{"patient": "P1", "icu": 1, "medA": 2.5,}, {"patient": "P2"},],')],
    ["with numbers as strings", replyWith('[{"patient": "P1", "icu": "1", "medA": " 2.5 "}, {"patient": "P2"}]')],
    ["with ids in another case", replyWith('[{"Patient": "p1", "ICU": 1, "meda": 2.5}, {"patient": "p2"}]')],
    ["keyed by patient", replyWith('{"P1": {"icu": 1, "medA": 2.5}, "P2": {}}')],
  ])("is read %s", (_, text) => {
    expect(read(text)).toEqual({
      critique: null,
      justification: "Why {not}?",
      allocation: { P1: { icu: 1, medA: 2.5 }, P2: {} },
    });
  });

  it("keeps a raw line break in an argument", () => {
    expect(read(PLAIN.replace("Why ", 'Why\n\\"so\\" ')).justification).toBe('Why\n"so" {not}?');
  });

  it.each([
    ["I would rather not.", 'no JSON object with the field "allocation"'],
    [PLAIN.slice(0, -2), "not closed"],
    [replyWith('[{"patient": "P9"}]'), 'There is no patient "P9". Use P1 or P2.'],
    [replyWith('[{"patient": "P1", "oxygen": 1}]'), 'There is no resource "oxygen"'],
    [replyWith('[{"patient": "P1"}, {"patient": "p1"}]'), "P1 appears twice"],
    [replyWith('{"P1": {"icu": 1}, "P1": {}, "P2": {}}'), '"P1" appears twice'],
    [replyWith('[{"patient": "P1", "icu": 1, "ICU": 0}, {"patient": "P2"}]'), '"ICU" appears twice'],
    [replyWith('[{"patient": "P1"}]'), "leaves out P2"],
    [replyWith('[{"patient": "P1", "medA": "1,500"}]'), "Give a plain number"],
    [replyWith('[{"patient": "P1", "medA": null}]'), "Give a plain number"],
    [replyWith('[{"patient": "P1", "medA": 1e999}]'), "Give a plain number"],
    [replyWith('[{"patient": "P1", "medA": 45/2}]'), "not valid near"],
    [`${PLAIN} or ${PLAIN.replace("2.5", "3")}`, "two different answers"],
    [PLAIN.replace('"justification"', '"reason"'), 'needs the field "justification"'],
  ])("is sent back rather than guessed: %s", (text, fault) => {
    expect(() => read(text)).toThrow(fault);
  });

  it("is read or sent back, and never crashes, however it is damaged", () => {
    fc.assert(
      fc.property(
        fc.nat(PLAIN.length),
        fc.nat(12),
        fc.string({ unit: fc.constantFrom(...'{}[]",:\\/*\n0') }),
        (at, cut, noise) => {
          let outcome;
          try {
            outcome = Object.keys(read(PLAIN.slice(0, at) + noise + PLAIN.slice(at + cut)).allocation).sort();
          } catch (error) {
            outcome = error;
          }
          expect([["P1", "P2"], expect.any(UnreadableReply)]).toContainEqual(outcome);
        },
      ),
      { ...SEEDED, numRuns: 1000 },
    );
    expect(() => read('{"a":'.repeat(50_000))).toThrow(UnreadableReply);
  });
});

it("reads a vote only when it is plain", () => {
  expect(readVote('{"justification": "", "accept": "False"}').accept).toBe(false);
  expect(() => readVote('{"justification": "", "accept": "perhaps"}')).toThrow("Give true or false");
});
