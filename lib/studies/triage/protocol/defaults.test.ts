import { expect, it } from "vitest";
import { CATALOG } from "@/testing/simulated-batch";
import { TWO_PATIENTS } from "@/testing/small-studies";
import { planDebates } from "./plan-debates";
import { resolveSpec } from "./resolve-spec";
import { triageSpecSchema } from "./spec";
import { repeatingStudy } from "./triage-protocol";

async function resolve(study) {
  const spec = triageSpecSchema.parse({
    kind: "triage",
    first: { profiles: ["baseline"] },
    second: { profiles: ["baseline"] },
    ...study,
  });
  return { spec, snapshot: await resolveSpec(spec, CATALOG) };
}

it("scores by dose, unless a cohort of the full batch does not say how much is needed", async () => {
  const inline = [
    ...["a", "b"].map((name) => ({ ...TWO_PATIENTS, name })),
    { ...TWO_PATIENTS, name: "c", presenceOnly: true },
  ];
  for (const [study, scale] of [
    [{ cohorts: { generate: 1 } }, "dose"],
    [{ cohorts: { generate: 1 }, preset: "paper" }, "presence"],
    [{ cohorts: { inline } }, "presence"],
    [{ cohorts: { inline }, pilot: true }, "presence"],
  ]) {
    const { spec, snapshot } = await resolve(study);
    expect([snapshot.protocol.scale, repeatingStudy(spec, snapshot).scale]).toEqual([scale, scale]);
  }
});

it("lets the seats open in turn, cohort by cohort, with no more debates", async () => {
  const { snapshot } = await resolve({ cohorts: { generate: 3 }, repeats: 2 });
  expect([...planDebates(snapshot)].map(({ opener }) => opener).join(" ")).toBe(
    "first first second second first first",
  );
});
