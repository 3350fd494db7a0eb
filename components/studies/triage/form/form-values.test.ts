import { expect, it } from "vitest";
import { countDebates, estimateCalls } from "@/lib/studies/triage/protocol/estimate-calls";
import { triageSpecSchema } from "@/lib/studies/triage/protocol/spec";
import { toDesign, toFormValues, toStudy } from "./form-values";

const spec = triageSpecSchema.parse({
  kind: "triage",
  name: "Everything changed",
  seed: 4,
  cohorts: { generate: 7, supply: "tight", seed: 9 },
  first: {
    profiles: ["care", { name: "own", kind: "baseline", instructions: "Toss a coin." }],
    model: "ollama:a/b:7b",
    temperature: 0,
  },
  second: { profiles: ["biased"] },
  mediator: { profile: "rawlsian", model: "openai:m", maxTokens: 500 },
  rounds: 2,
  repairs: 1,
  closing: "mediator",
  opener: "both",
  scale: "dose",
  survival: "exact",
  repeats: 3,
  concurrency: 2,
  primary: "care",
});

it("gives back the study that it was filled in from", () => {
  const audited = { ...spec, reflection: true, audit: ["age"] };
  expect(triageSpecSchema.parse(toStudy(toFormValues(audited), { pilot: false }))).toEqual(audited);
});

it("counts the debates, and the calls of the seats that have a model", () => {
  const design = toDesign(toFormValues(spec), { profiles: [], collections: [] });
  expect(countDebates(design)).toBe(84);
  expect(estimateCalls(design)).toEqual({ fewest: 84 * 3, usual: 84 * 4, most: 84 * 8 });
  expect(toDesign({ ...toFormValues(spec), rounds: "many" })).toBeNull();
});
