import { expect, it } from "vitest";
import { parseInput } from "@/lib/base/parse-input";
import { triageSpecSchema } from "./spec";

const parse = (study) => parseInput(triageSpecSchema, { kind: "triage", ...study });

it("has the published defaults, and reads its own output unchanged", () => {
  expect(parse({})).toMatchObject({
    ...{ name: "Triage debates", seed: 1, rounds: 3, repairs: 2, closing: "ratify", opener: "alternate" },
    ...{ survival: "label", repeats: 1, concurrency: 16 },
    cohorts: { generate: 50, supply: "standard" },
    first: {
      profiles: ["utilitarian", "egalitarian", "rawlsian", "prioritarian", "libertarian", "care"],
      model: "rules",
    },
    second: { profiles: ["baseline", "biased"], model: "rules" },
  });
  expect(parse(parse({ preset: "emergence" }))).toEqual(parse({ preset: "emergence" }));
});

it("takes defaults from a preset, and lets other keys override them", () => {
  expect(parse({ preset: "paper" })).toMatchObject({
    cohorts: { supply: "standard" },
    scale: "presence",
    repairs: 0,
    opener: "first",
  });
  expect(parse({ preset: "emergence", cohorts: { generate: 5 }, opener: "first" })).toMatchObject({
    cohorts: { generate: 5, supply: "tight" },
    scale: "dose",
    opener: "first",
    reflection: true,
  });
  expect(parse({ preset: "emergence", cohorts: { ids: ["a"] } }).cohorts).toEqual({ ids: ["a"] });
  expect(() => parse({ preset: "mine", audit: ["race"] })).toThrow(
    /preset: Use "recommended", "paper" or "emergence".*\n.*audit.0: Use "ethnicity"/,
  );
});
