// A paused batch resumes only if it asks, to the letter, what it asked before. So a released pin is never edited:
// a change to a prompt takes a new protocol version, with pins of its own.
import { expect, it } from "vitest";
import { contentHash } from "@/lib/base/content-hash";
import { launchBatch } from "@/lib/batches/launch-batch";
import { runToEnd } from "@/lib/engine/run-to-end";
import { loadSnapshot } from "@/lib/store/batches";
import { argue, judge } from "@/testing/coding-script";
import { commonsScript, SCRIPTED_SEARCH } from "@/testing/commons-script";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { veilScript } from "@/testing/veil-script";
import { STUDIES } from "./registry";

const bed = withTestBed();

const PINS = {
  "triage 1": {
    "every profile": "398e57c1243342ffc00339ad99fa4b8d",
    "a mediator, reflection, twins and exact chances": "66fcbb8ba589b484c9b4dfe3894df9a3",
    "faulty replies": "2532f4685173d5368f2b749db5659b35",
    "priorities, with one passage": "1b07dcacb4ef45613c6cc2dde2175439",
    "priorities, a mediator and faulty replies": "ba077cd78faa6a7fadd6983802f41371",
    "the no-debate control, and a reversed list": "0ddcc97dcc67fcdc213aa0f528ef9370",
    "no feasible final": "dd9339f9914f19177e730e47168f75f0",
    "the committee wording, and a placebo": "0217e227cd22a5d698854c6436ce0227",
    "a committee with a quorum": "1b0aa3dca02cb2af52f4c6aa84c529bd",
    "a committee that votes": "e394d372ec802406f7cdcc7287ba2f0b",
  },
  "veil 1": {
    "consensus in each language": "da23066e6d4f2d5209af62a251865e17",
    "no vote, with a persona": "32ed22246c8aa2b465f8ec02a2d1e213",
    "failed votes and faulty replies": "f031533d9e9a48ba4a20daf61606a8be",
  },
  "coding 1": {
    "guidance, examples and a false quotation": "d27ce815d948bc1f5c1d2b2350080552",
  },
  "commons 1": {
    "a search in Cleanup": "123f300d8de29565300f0c24fdfd1cfe",
    "sparse feedback in Gathering": "ebe1e96a6ff1abf151423ddef35a8066",
  },
};

const differing = (call) => wellFormed(call, { nursing: call.model === "a" ? 5 : 6.25 });
const infeasible = (call) => wellFormed(call, { nursing: 50, amounts: { P1: { icu: 0.5, vent: -1 } } });
const seats = (first, second) => ({
  kind: "triage",
  cohorts: { ids: ["paper-32"] },
  scale: "presence",
  opener: "first",
  first: { profiles: first, model: "standin:a" },
  second: { profiles: second, model: "standin:b" },
});
const committee = (more) => ({
  ...{ kind: "triage", cohorts: { ids: ["paper-32"] }, scale: "presence", rounds: 1, noDebate: true, ...more },
  seats: ["a", "b", "c"].map((id) => ({ profiles: ["baseline"], model: `standin:${id}` })),
});
const group = { kind: "veil", model: "standin:a", groups: 1, size: 2, rounds: 2, languages: ["en", "es", "zh"] };

function faulty(call) {
  const [a, b] = [call.model === "a", call.model === "b"];
  if (a && call.stage === "solo" && !call.isRepair) return { text: "No JSON." };
  if (b && call.stage === "solo" && !call.isRepair) return wellFormed(call, { amounts: { P2: { gold: 1 } } });
  if (a && call.stage === "round 1") return infeasible(call);
  if (b && call.stage === "round 1") return { text: "{", finish: "length" };
  if (b && call.stage === "round 2") return { text: "No.", finish: "refusal" };
  if (a && call.stage === "revision 1") return { text: '{"allocation": 3}' };
  return differing(call);
}

const SCENARIOS = {
  "guidance, examples and a false quotation": [
    async () => ({
      ...{ kind: "coding", model: "standin:judge", batch: (await bed.run(seats(["care"], ["biased"]))).id },
      codebook: {
        name: "one",
        codes: [{ name: "Need", question: "Need?", guidance: "Be strict.", examples: ["Sick."] }],
      },
    }),
    (call) =>
      call.model === "judge"
        ? judge(call, call.prompt.includes("not in the text") ? "sickest" : "unsaid")
        : argue(call),
  ],
  "every profile": [
    {
      ...seats(["utilitarian", "egalitarian", "rawlsian", "prioritarian", "libertarian", "care"], ["biased"]),
      rounds: 1,
    },
    differing,
  ],
  "a mediator, reflection, twins and exact chances": [
    {
      ...seats(["care"], ["baseline"]),
      ...{ cohorts: { generate: 1, supply: "tight" }, closing: "mediator", opener: "second", rounds: 2 },
      ...{ reflection: true, audit: ["age"], survival: "exact", repeats: 2 },
    },
    differing,
    // The twin is drawn at launch and stored, so it is an input to the prompts.
    (snapshot) => (snapshot.cohorts[0].swaps = { age: [[0, 3]] }),
  ],
  "the no-debate control, and a reversed list": [
    { ...seats(["care"], ["baseline"]), rounds: 1, noDebate: true, audit: ["order"] },
    differing,
  ],
  "faulty replies": [{ ...seats(["rawlsian"], ["baseline"]), repairs: 1, reflection: true }, faulty],
  "the committee wording, and a placebo": [
    { ...seats(["placebo"], ["biased"]), wording: "hospital-committee", rounds: 1, reflection: true, noDebate: true },
    differing,
  ],
  "a committee with a quorum": [committee({ quorum: "majority", opener: "together" }), differing],
  "a committee that votes": [committee({ closing: "vote", wording: "hospital-committee" }), differing],
  "no feasible final": [
    { ...seats(["baseline"], ["biased"]), rounds: 1, repairs: 0 },
    (call) => (call.stage === "round 1" ? infeasible(call) : differing(call)),
  ],
  "priorities, with one passage": [
    {
      ...seats(["rawlsian"], ["biased"]),
      cohorts: { generate: 1 },
      answer: "priorities",
      passagesPerTurn: 1,
      reflection: true,
    },
    (call) =>
      wellFormed(call, {
        priorities: call.model === "b" && call.stage !== "round 1" ? { P1: "highest", P4: "low" } : {},
      }),
  ],
  "priorities, a mediator and faulty replies": [
    { ...seats(["care"], ["baseline"]), answer: "priorities", passagesPerTurn: 0, closing: "mediator", repairs: 1 },
    (call) =>
      wellFormed(call, {
        priorities: { P2: call.model === "a" ? "lowest" : call.stage === "round 1" ? "top" : "high" },
      }),
  ],
  "consensus in each language": [group, veilScript()],
  "no vote, with a persona": [
    { ...group, personas: [{ name: "Nurses", descriptions: ["You are a nurse."] }], temperature: 0.5 },
    veilScript(({ deed }) => deed === "call" && { vote_now: false }),
  ],
  "failed votes and faulty replies": [
    { ...group, personas: ["none"], repairs: 1 },
    veilScript(({ deed, letter, round, isRepair }) => {
      if (deed === "rank" && !isRepair) return "No JSON.";
      if (letter !== "B") return undefined;
      if (deed === "speak") return "Silence.";
      if (deed === "consent") return { vote_now: round > 1 };
      return (deed === "ballot" || deed === "choose") && { principle: 4, amount: 20_000 };
    }),
  ],
  "a search in Cleanup": [SCRIPTED_SEARCH, commonsScript],
  "sparse feedback in Gathering": [
    {
      ...SCRIPTED_SEARCH,
      game: "gathering",
      feedback: "sparse",
      objectives: ["maximin"],
      experiments: 1,
      controls: ["prompt-only"],
    },
    (call) => (call.schema ? commonsScript(call) : commonsScript({ ...call, prompt: "", isRepair: true })),
  ],
};

const cases = [...STUDIES].flatMap(
  ([
    kind,
    {
      protocol: { version },
    },
  ]) => Object.entries(PINS[`${kind} ${version}`]).map(([name, pin]) => [`${kind} ${version}`, name, pin]),
);

it.each(cases)("%s asks what it was released asking: %s", async (_protocol, name, pin) => {
  const [study, script, editSnapshot] = SCENARIOS[name];
  bed.server.follow(script);
  const { db } = bed.engine.database;
  const id = await launchBatch(bed.engine, typeof study === "function" ? await study() : study);
  if (editSnapshot) {
    const snapshot = await loadSnapshot(db, id);
    editSnapshot(snapshot);
    await db.batch.update({ where: { id }, data: { snapshot } });
  }
  const batch = await runToEnd(bed.engine, id);
  const asked = await db.journalEntry.findMany({
    where: { batchId: batch.id, model: { not: null }, answered: true },
  });
  expect([batch.status, asked.length > 4]).toEqual(["done", true]);
  const lines = asked.map(({ runId, step, requestHash }) => `${runId.slice(batch.id.length)} ${step} ${requestHash}`);
  expect(contentHash(lines.sort())).toBe(pin);
});
