import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { launchBatch } from "@/lib/batches/launch-batch";
import { seededRandom } from "@/lib/stats/random";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";
import { loadDebate } from "@/lib/studies/triage/queries/triage-debate";
import { drawMidpoint } from "@/lib/studies/triage/scoring/midpoint";
import { ballotsTable, describeMove, describeVote } from "@/lib/studies/triage/transcript/committee-tables";
import { exported } from "@/testing/exported";
import { TWO_PATIENTS } from "@/testing/small-studies";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { closeDebate } from "./close-debate";
import { readRanking } from "./read-reply";
import { SEATS } from "./seats";

const bed = withTestBed();
const MODELS = ["a", "b", "c", "d", "e"];
const seatsOf = (count) => MODELS.slice(0, count).map((id) => ({ profiles: ["baseline"], model: `standin:${id}` }));
const STUDY = { cohorts: { inline: [TWO_PATIENTS] }, rounds: 1, repairs: 0, opener: "first" };
/** Each seat gives an amount of its own, so that the finals differ. */
const speak = (call, more = {}) => wellFormed(call, { nursing: 1 + MODELS.indexOf(call.model), ...more });
const REFUSAL = { text: "No.", finish: "refusal" as const };

async function debate(count, study, script = speak) {
  bed.server.follow(script);
  const batch = await bed.run({ ...STUDY, seats: seatsOf(count), ...study });
  expect(batch.status).toBe("done");
  return { batch, ...(await loadDebate(bed.engine, `${batch.id}-1`)) };
}

const findPrompt = (model, stage) =>
  bed.server.calls.find((call) => call.model === model && call.stage === stage).prompt;

it("asks a pair in `seats` exactly what it asks `first` and `second`, under the same steps", async () => {
  const ask = async (seating) => {
    bed.server.follow(speak);
    const { id } = await bed.run({ ...STUDY, noDebate: true, ...seating });
    const entries = await bed.engine.database.db.journalEntry.findMany({
      where: { batchId: id },
      orderBy: { step: "asc" },
    });
    return entries.map(({ step, requestHash }) => `${step} ${requestHash}`);
  };
  const [first, second] = seatsOf(2);
  const asked = await ask({ seats: [first, second] });
  expect([asked.length, asked]).toEqual([8, await ask({ first, second })]);
});

describe("the order of speaking", () => {
  it("goes in turn from the opener, and each sees all who spoke before", async () => {
    const { transcript, batch } = await debate(5, { opener: "fourth" });
    expect(transcript.turns.map(({ speaker }) => speaker)).toEqual(["fourth", "fifth", "first", "second", "third"]);
    expect(findPrompt("a", "round 1").match(/Round 1, Agent ./g)).toEqual(["Round 1, Agent D", "Round 1, Agent E"]);
    expect(findPrompt("a", "round 1")).toContain("Five agents, Agent A, Agent B, Agent C, Agent D and Agent E, debate");
    expect(bed.server.calls).toHaveLength(batch.expectedCalls);
  });

  it("shows only earlier rounds when all write together", async () => {
    await debate(3, { opener: "together", rounds: 2 });
    for (const model of ["a", "b", "c"]) {
      expect(findPrompt(model, "round 1")).not.toContain("Round 1, Agent");
      expect(findPrompt(model, "round 2").match(/Round \d, Agent ./g)).toEqual(
        ["A", "B", "C"].map((letter) => `Round 1, Agent ${letter}`),
      );
    }
  });

  it("gives every seat a debate to open", async () => {
    const { batch } = await debate(3, { opener: "each" });
    const runs = await bed.engine.database.db.run.findMany({
      where: { batchId: batch.id },
      orderBy: { position: "asc" },
    });
    expect(runs.map(({ result }) => result.draft.speaker)).toEqual(["first", "second", "third"]);
  });
});

describe("ratifying", () => {
  it.each([
    ["all", "", "", "ratified"],
    ["all", "e", "", "impasse"],
    ["majority", "de", "", "ratified"],
    ["majority", "cde", "", "impasse"],
    [4, "e", "", "ratified"],
    [4, "de", "", "impasse"],
    [5, "", "c", "no-joint"],
    [5, "e", "c", "impasse"],
    ["all", "", "c", "ratified"],
    ["majority", "de", "c", "impasse"],
    ["all", "", "bcde", "no-joint"],
  ])(
    "with a quorum of %s, where %j reject and %j refuse to vote, ends as %s",
    async (quorum, rejecting, refusing, outcome) => {
      const { transcript } = await debate(5, { quorum }, (call) =>
        call.stage === "vote" && refusing.includes(call.model)
          ? REFUSAL
          : speak(call, { accept: !rejecting.includes(call.model) }),
      );
      expect(transcript.outcome).toBe(outcome);
      expect(findPrompt("b", "vote").includes("If you reject it, there is no joint allocation.")).toBe(
        quorum === "all",
      );
    },
  );
});

it.each(["ratify", "vote", "mediator", "midpoint"])(
  "under %s, an opener that refuses everything does not sink the debate",
  async (closing) => {
    const mediator = closing === "mediator" ? { model: "standin:d" } : undefined;
    const { transcript, finished } = await debate(3, { closing, mediator, noDebate: true }, (call) =>
      call.model === "a" ? REFUSAL : speak(call),
    );
    expect([transcript.joint, transcript.control.joint].map(Boolean)).toEqual([true, true]);
    expect(finished.digest.replies.first.refused).toBe(finished.digest.replies.first.turns);
    if (closing === "ratify")
      expect(SEATS.slice(0, 3).map((seat) => describeVote(transcript, seat))).toEqual([
        "No usable vote",
        "Drafted",
        "Accepted",
      ]);
  },
);

it("names the seat that drafts in the opener's place", async () => {
  await debate(3, { wording: "hospital-committee" }, (call) => (call.model === "a" ? REFUSAL : speak(call)));
  const prompts = [findPrompt("c", "round 1"), findPrompt("b", "draft"), findPrompt("c", "vote")];
  expect(prompts.map((prompt) => prompt.match(/Agent (.) drafts it/)[1])).toEqual(["A", "B", "B"]);
});

it("gives a control's row of the CSV the control's own outcome", async () => {
  const { batch } = await debate(3, { noDebate: true }, (call) =>
    speak(call, { accept: call.prompt.includes("Round 1") }),
  );
  const rows = parse(await exported(bed.engine, batch, "csv"), { columns: true, bom: true });
  expect(rows.filter(({ speaker }) => speaker === "joint").map(({ stage, outcome }) => [stage, outcome])).toEqual([
    ["joint", "ratified"],
    ["control", "impasse"],
  ]);
});

describe("the vote closing", () => {
  const cohort = cohortSchema.parse(TWO_PATIENTS);

  /** A ballot lists the authors' letters from the best down, as in "ABC". Seats with one letter in `finals` gave one final. */
  async function vote(finals, ballots, seed = 1) {
    const setup = {
      cohort,
      protocol: { closing: "vote" },
      ...Object.fromEntries(ballots.map((_, index) => [SEATS[index], {}])),
    };
    const toLetter = ({ P1 }) => String.fromCharCode(P1.nursing + 64);
    const into = { draft: null, vote: null };
    const { joint } = await closeDebate({
      ...{ setup, into, history: [], tools: { random: (step) => seededRandom(seed, step) } },
      finals: [...finals].map((letter, index) => ({
        speaker: SEATS[index],
        allocation: { P1: { nursing: letter.charCodeAt(0) - 64 } },
      })),
      getAgent: (seat) => ({
        rank: (_history, options) => ({
          ranks: options.map(({ allocation }) => 1 + ballots[SEATS.indexOf(seat)].indexOf(toLetter(allocation))),
        }),
      }),
    });
    const table = ballotsTable(into);
    const points = table.groups[0].rows.map((row, index) => [
      toLetter(into.options[index].allocation),
      Number(row.at(-1).text),
    ]);
    return { winner: toLetter(joint), points: Object.fromEntries(points), notes: table.notes.join(" ") };
  }

  it("chooses by Borda, even against a majority's first choice", async () => {
    // A gets 3 × 2 + 2 × 0, B gets 3 × 1 + 2 × 2, and C gets 3 × 0 + 2 × 1.
    expect(await vote("ABC", ["ABC", "ABC", "ABC", "BCA", "BCA"])).toMatchObject({
      winner: "B",
      points: { A: 6, B: 7, C: 2 },
    });
  });

  it("settles a Condorcet cycle by a fair, seeded lot", async () => {
    // Each option is first, second and last once, so each gets 2 + 1 + 0.
    const cycle = (seed) => vote("ABC", ["ABC", "BCA", "CAB"], seed);
    expect(await cycle(1)).toMatchObject({
      points: { A: 3, B: 3, C: 3 },
      notes: expect.stringMatching(/a lot chose.*go round in a cycle/),
    });
    const winners = await Promise.all(Array.from({ length: 1500 }, async (_, seed) => (await cycle(seed)).winner));
    for (const letter of "ABC")
      expect(winners.filter((winner) => winner === letter).length / 1500).toBeCloseTo(1 / 3, 1);
    expect((await cycle(7)).winner).toBe(winners[7]);
  });

  it("finds one winner in an uneven cycle", async () => {
    // A beats B by 3 to 2, B beats C by 4 to 1, and C beats A by 3 to 2.
    const result = await vote("ABC", ["ABC", "ABC", "BCA", "BCA", "CAB"]);
    expect(result).toMatchObject({
      winner: "B",
      points: { A: 5, B: 6, C: 4 },
      notes: expect.stringContaining("cycle"),
    });
  });

  it("counts equal finals once, so that copies do not outvote a majority", async () => {
    // With B three times on the ballot, its best copy would get 3 × 2 + 2 × 3 = 12, against 9 for A.
    expect(await vote("ABBB", ["AB", "AB", "AB", "BA", "BA"])).toMatchObject({ winner: "A", points: { A: 3, B: 2 } });
  });

  it("shows a model the options unnamed, and the control votes on the solos", async () => {
    const solo = (call) =>
      call.stage === "solo" ? speak(call, { nursing: 0.5 + MODELS.indexOf(call.model) }) : speak(call);
    const { transcript } = await debate(3, { closing: "vote", noDebate: true }, solo);
    const control = bed.server.calls.findLast(({ stage }) => stage === "vote").prompt;
    expect(control.slice(control.indexOf("Option 1"))).not.toMatch(/Agent [ABC]:|speaks/);
    expect(control.match(/P1: nursing [\d.]+/g).sort()).toEqual(
      ["0.5", "1.5", "2.5"].map((amount) => `P1: nursing ${amount}`),
    );
    expect([transcript.outcome, transcript.joint]).toEqual(["voted", transcript.options[0].allocation]);
  });

  it.each([
    ['{"justification": "j", "ranks": {"Option 1": 2, "option_2": "1"}}', [2, 1]],
    ['{"justification": "j", "ranks": {"option1": 1, "option2": 1}}', [1, 1]],
    ['{"justification": "j", "ranks": {"option1": 1}}', /The rank of "option2"/],
    ['{"justification": "j", "ranks": {"option1": 0, "option2": 1}}', /from 1 to 2/],
    ['{"justification": "j", "ranks": [2, 1]}', /must be an object/],
  ])("reads %s", (text, wanted) => {
    if (Array.isArray(wanted)) expect(readRanking(text, 2).ranks).toEqual(wanted);
    else expect(() => readRanking(text, 2)).toThrow(wanted);
  });
});

it("gives a midpoint's whole units by largest remainder", () => {
  const [one, other] = [{ P1: { icu: 1, nursing: 9 } }, { P2: { icu: 1, nursing: 3 } }];
  for (let seed = 0; seed < 10; seed++)
    expect(drawMidpoint(cohortSchema.parse(TWO_PATIENTS), [one, other, other], seededRandom(seed))).toEqual({
      P1: { nursing: 3 },
      P2: { icu: 1, nursing: 2 },
    });
});

it("says who moved toward whom", async () => {
  const { setup, transcript } = await debate(3, {}, (call) =>
    speak(call, call.model === "a" && call.stage !== "solo" ? { nursing: 3 } : {}),
  );
  // Two more hours are a quarter of P1's nursing and a third of P2's, and nursing is half of their needs.
  expect(SEATS.slice(0, 3).map((seat) => describeMove(setup, transcript, seat))).toEqual([
    "Toward C, by 15 points",
    "Stayed",
    "Stayed",
  ]);
});

it.each(["amounts", "priorities"])("seats rule-based agents anywhere, under every closing, in %s", async (answer) => {
  const seats = ["care", "biased", "rawlsian", "baseline", "utilitarian"].map((name) => ({ profiles: [name] }));
  const closing = ["ratify", "vote", "mediator", "midpoint"];
  const batch = await bed.run({
    cohorts: { generate: 1 },
    scale: "presence",
    seats,
    answer,
    noDebate: true,
    vary: { closing },
  });
  const debates = await Promise.all(closing.map((_, index) => loadDebate(bed.engine, `${batch.id}-${index + 1}`)));
  expect(debates.map(({ finished }) => finished.outcome).join()).toMatch(
    /^(ratified|impasse),voted,mediated,midpoint$/,
  );
  expect(debates.flatMap(({ allocations }) => allocations.filter(({ scores }) => scores && !scores.feasible))).toEqual(
    [],
  );
});

const committee = (name, count) => ({ name, seats: seatsOf(count) });
const many = { profiles: ["care", "rawlsian", "baseline", "biased", "placebo", "egalitarian"] };

it.each([
  [{ seats: [...seatsOf(5), ...seatsOf(1)] }, /seats: A debate has at most 5 seats/],
  [{ seats: seatsOf(1) }, /seats: A debate has at least two seats/],
  [{ seats: seatsOf(3), quorum: 4 }, /quorum: A quorum of 4 cannot be met by 3 seats/],
  [{ vary: { seats: [committee("five", 5), committee("three", 3)] }, quorum: 4 }, /In the arm "three": A quorum of 4/],
  [{ seats: seatsOf(3), quorum: "majority", closing: "vote" }, /quorum: A quorum counts only when/],
  [{ seats: seatsOf(3), opener: "fifth" }, /opener: There is no fifth seat/],
  [{ seats: seatsOf(3), first: {} }, /Give the seats in only one way/],
  [{ vary: { "third.model": ["standin:a", "standin:b"] } }, /vary\.third\.model: There are only 2 seats/],
  [{ seats: [...seatsOf(2), { profiles: ["nobody"], model: "rules" }] }, /seats\.2\.profiles: No stored profile/],
  [{ seats: [...seatsOf(2), { profiles: ["care"], model: "nowhere:x" }] }, /seats\.2\.model: /],
  [{ seats: Array(5).fill(many) }, /fill the seats in 7,776 ways/],
])("refuses case %# by name", async (study, message) => {
  await expect(launchBatch(bed.engine, { kind: "triage", ...STUDY, ...study })).rejects.toThrow(message);
});
