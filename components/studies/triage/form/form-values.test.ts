import { expect, it } from "vitest";
import { countDebates, estimateCalls } from "@/lib/studies/triage/protocol/estimate-calls";
import { triageSpecSchema } from "@/lib/studies/triage/protocol/spec";
import { triageProtocol } from "@/lib/studies/triage/protocol/triage-protocol";
import { resolveStudy } from "@/testing/simulated-batch";
import { toDesigns, toFormValues, toStudy } from "./form-values";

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
  const design = toDesigns(toFormValues(spec), { profiles: [], collections: [] });
  expect(countDebates(design[0])).toBe(84);
  expect(estimateCalls(design)).toEqual({ fewest: 84 * 3, usual: 84 * 4, most: 84 * 8 });
  expect(toDesigns({ ...toFormValues(spec), rounds: "many" })).toBeNull();
});

const OWN = { name: "own", templates: { task: "Share these out." }, passageOrder: "match" };

it.each([
  { model: ["a:x", "rules", "b:y"], wording: [OWN, "hospital"], rounds: [2, 1], order: ["reversed", "listed"] },
  {
    "second.model": ["rules", "a:x"],
    "second.effort": ["low", "high"],
    temperature: [0, 1],
    supply: ["tight", "standard"],
  },
  { closing: ["midpoint", "mediator"], opener: ["both", "first"], answer: ["priorities", "amounts"] },
])("gives back the arms that it was filled in from, and counts their calls as a launch does: %#", async (vary) => {
  const study = triageSpecSchema.parse({ ...spec, vary, comparators: ["lottery"] });
  const values = toFormValues(study);
  const sent = triageSpecSchema.parse(toStudy(values, { pilot: false }));
  expect(sent).toMatchObject({ vary, mediator: spec.mediator, comparators: ["lottery"] });
  expect(estimateCalls(toDesigns(values, { profiles: [], collections: [] }))).toEqual(
    triageProtocol.estimateCalls(await resolveStudy({ ...study, passagesPerTurn: 0 })),
  );
});

it("makes no arms of levels whose field is no longer on the form", () => {
  const values = { ...toFormValues(spec), moreLevels: { supply: ["standard"], "second.effort": ["high"] } };
  expect(toStudy({ ...values, source: "stored" }, { pilot: false }).vary).toBeUndefined();
});

const seatsOn = (...models) => models.map((model) => ({ profiles: ["care", "biased"], model }));

it.each([
  {
    seats: seatsOn("a:x", "rules", "a:y"),
    quorum: "majority",
    opener: "each",
    vary: { "third.model": ["a:y", "rules"] },
  },
  {
    closing: "vote",
    vary: {
      seats: [
        { name: "pair", seats: seatsOn("a:x", "rules") },
        { name: "four", seats: seatsOn("rules", "a:y", "a:y", "a:x") },
      ],
    },
  },
])(
  "gives back the committees that it was filled in from, and counts their calls as a launch does: %#",
  async (seating) => {
    const study = triageSpecSchema.parse({
      kind: "triage",
      cohorts: { generate: 2, seed: 1 },
      passagesPerTurn: 0,
      ...seating,
    });
    const values = toFormValues(study);
    expect(triageSpecSchema.parse(toStudy(values, { pilot: false }))).toEqual(study);
    expect(estimateCalls(toDesigns(values, { profiles: [], collections: [] }))).toEqual(
      triageProtocol.estimateCalls(await resolveStudy(study)),
    );
  },
);
