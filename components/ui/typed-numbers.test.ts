import { expect, test } from "vitest";
import { toDesigns, toFormValues, toStudy } from "@/components/studies/triage/form/form-values";
import { toVeilStudy, toVeilValues } from "@/components/studies/veil/veil-values";
import { parseInput } from "@/lib/base/parse-input";
import { triageSpecSchema } from "@/lib/studies/triage/protocol/spec";
import { veilSpecSchema } from "@/lib/studies/veil/spec";
import { readTypedCount, readTypedNumber } from "./typed-numbers";

test.each([
  ["32,000", 32000, "32,000"],
  ["32.000", "32.000", 32],
  [" 32 000 ", 32000, 32000],
  ["1,000,000", 1e6, 1e6],
  ["1,000.5", 1000.5, 1000.5],
  ["３２", 32, 32],
  ["0,5", 0.5, 0.5],
  ["32,00", "32,00", 32],
  ["-3", -3, -3],
  ["1,2,3", "1,2,3", "1,2,3"],
  ["0x10", "0x10", "0x10"],
  ["", "", ""],
])("%j is %j as a count, and %j where a fraction is allowed", (text, count, number) => {
  expect([readTypedCount(text), readTypedNumber(text)]).toEqual([count, number]);
});

test("the veil form reads thousands, and refuses a number that could be read in two ways", () => {
  const values = toVeilValues(veilSpecSchema.parse({ kind: "veil" }));
  const send = () => parseInput(veilSpecSchema, toVeilStudy(values));
  values.tables[0].incomes[0][0] = "33,000";
  values.budget.tokens = "2,000,000";
  values.sampling.maxTokens = "4,096";
  expect(send()).toMatchObject({ budget: { tokens: 2e6 }, maxTokens: 4096 });
  expect(send().tables.example.incomes[0][0]).toBe(33000);
  values.tables[0].incomes[0][0] = "33.000";
  values.budget.usd = "1,250";
  expect(send).toThrow("incomes.0.0: “33.000” could mean 33000 or 33.");
  expect(send).toThrow("budget.usd: “1,250” could mean 1250 or 1.25.");
});

test("the triage form reads thousands, for its size too", () => {
  const values = { ...toFormValues(triageSpecSchema.parse({ kind: "triage" })), generate: "1,000" };
  expect(toStudy(values, { pilot: false }).cohorts).toMatchObject({ generate: 1000 });
  expect(toDesigns(values, { profiles: [], collections: [] })[0].cohorts).toBe(1000);
});
