import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { loadDebate } from "@/lib/studies/triage/queries/triage-debate";
import { exportTranscript } from "@/lib/transcripts/export/export-transcript";
import { exported } from "@/testing/exported";
import { onModel, TWO_PATIENTS } from "@/testing/small-studies";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { readProposal } from "./read-reply";

const bed = withTestBed();
const byPriority = (more) =>
  onModel(1, { cohorts: { inline: [TWO_PATIENTS] }, answer: "priorities", rounds: 2, ...more });
const disagreeing = (call) =>
  wellFormed(call, { priorities: call.model === "a" ? { P1: "Highest", P2: "lowest" } : { P2: "high" } });
const linesOf = async (batch) =>
  (await exported(bed.engine, batch, "jsonl"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

it("tells agents the rule, shows them each other's priorities, and exports both with the amounts", async () => {
  bed.server.follow(disagreeing);
  const batch = await bed.run(byPriority({ passagesPerTurn: 1 }));
  const [solo, answer] = [
    bed.server.calls.find(({ model }) => model === "a"),
    bed.server.calls.find(({ model, stage }) => model === "b" && stage === "round 2"),
  ];
  expect(solo.schema.properties.priorities).toMatchObject({ required: ["P1", "P2"], additionalProperties: false });
  expect([
    solo.prompt.match(/<passage /g).length,
    /A fixed rule/.test(solo.prompt),
    /Agent [AB]/.test(solo.prompt),
  ]).toEqual([1, true, false]);
  expect(answer.prompt).toContain(
    "P1 highest, P2 lowest\nThe rule makes these amounts of them:\n- P1: icu 1, nursing 8\n- P2: nursing 2",
  );
  expect(answer.prompt).toContain(
    "you differ on P1 (you: middle; Agent A: highest) and P2 (you: high; Agent A: lowest)",
  );

  const rows = parse(await exported(bed.engine, batch, "csv"), { columns: true });
  expect(rows.at(-1)).toMatchObject({
    stage: "joint",
    outcome: "ratified",
    answer: "priorities",
    priorities: '{"P1":"highest","P2":"lowest"}',
    feasible: "true",
  });
  const markdown = await exportTranscript(
    bed.engine,
    { kind: "triage", id: `${batch.id}-1` },
    { format: "md", origin: "http://here" },
  );
  expect(markdown).toMatch(/P1 *\| highest *\| *1 *\| *8 [^]*A rule made these amounts/);
});

it("gives no passage, and speaks of none, when there are none a turn", async () => {
  await bed.run(byPriority({ passagesPerTurn: 0, retrieval: "standin:embedder" }));
  expect([
    bed.server.calls.length,
    bed.server.calls.filter(({ prompt }) => /passage/i.test(prompt)),
    bed.server.embeddingCalls,
  ]).toEqual([6, [], []]);
});

it("draws one lot for a cohort and repeat, whoever debates it", async () => {
  const first = { profiles: ["care", "baseline"], model: "standin:a" };
  const lines = await linesOf(await bed.run(byPriority({ first, rounds: 1, repeats: 8, opener: "both", audit: [] })));
  const winners = (repeat) => [
    ...new Set(
      lines.filter(({ setting }) => setting.repeat === repeat).map(({ transcript }) => transcript.joint.P1.icu ?? 0),
    ),
  ];
  const byRepeat = [1, 2, 3, 4, 5, 6, 7, 8].map(winners);
  expect([byRepeat.flat().length, new Set(byRepeat.flat()).size, new Set(lines.map(({ outcome }) => outcome))]).toEqual(
    [8, 2, new Set(["agreed"])],
  );
});

it.each(["ratify", "mediator", "midpoint"])(
  "has rule-based agents answer by priority, closing by %s",
  async (closing) => {
    const batch = await bed.run({
      cohorts: { generate: 2, supply: "tight" },
      scale: "dose",
      answer: "priorities",
      closing,
      reflection: true,
    });
    const lines = await linesOf(batch);
    const turns = lines.flatMap(({ transcript: { solos, turns, draft, reflections } }) =>
      [...solos, ...turns, ...reflections, draft ?? []].flat(),
    );
    expect([
      batch.doneRuns,
      turns.every(({ priorities, status }) => Object.keys(priorities).length === 8 && status === "valid"),
    ]).toEqual([24, true]);
    expect(turns.some(({ justification }) => /I adopt \d priorit/.test(justification))).toBe(true);
    const { setup, transcript } = await loadDebate(bed.engine, `${batch.id}-1`);
    const sickestFirst = setup.cohort.patients
      .toSorted((a, b) => a.survival - b.survival)
      .map(({ id }) => transcript.solos[1].priorities[id]);
    expect(sickestFirst).toEqual(["highest", "high", "high", "middle", "middle", "low", "low", "lowest"]);
  },
);

it.each([
  [{ p1: " HIGH", P2: "low" }, null],
  [
    [
      { patient: "P1", priority: "high" },
      { patient: "P2", priority: "low" },
    ],
    null,
  ],
  [{ P1: "high" }, "leave out P2"],
  [{ P1: "high", P2: 1 }, "The priority of P2 is 1. Use lowest, low"],
  [{ P1: "high", P2: "low", P3: "low" }, 'There is no patient "P3"'],
  [{ P1: "high", p1: "low", P2: "low" }, "appears twice"],
])("reads the priorities %j, or says why not", (priorities, fault) => {
  const read = () =>
    readProposal(TWO_PATIENTS, JSON.stringify({ justification: "So.", priorities }), {
      withCritique: false,
      rule: () => ({}),
    });
  if (fault) expect(read).toThrow(fault);
  else expect(read().priorities).toEqual({ P1: "high", P2: "low" });
});
