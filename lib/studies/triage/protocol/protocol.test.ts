import { describe, expect, it } from "vitest";
import { readSteps } from "@/lib/engine/journalled-request";
import { PAPER_COHORT } from "@/lib/studies/triage/cohorts/paper-cohort";
import { loadDebate } from "@/lib/studies/triage/queries/triage-debate";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";

const bed = withTestBed();
const callOf = (model, stage) => bed.server.calls.find((call) => call.model === model && call.stage === stage);
const differing = (call) => wellFormed(call, { nursing: call.model === "alpha" ? 5 : 6 });

/** The first seat goes through Anthropic's SDK and the second through OpenAI's. */
async function debate(script, settings = {}) {
  bed.server.follow(script);
  const ran = await bed.run({
    cohorts: { ids: ["paper-32"] },
    first: { profiles: ["rawlsian"], model: "anthropic:alpha" },
    second: { profiles: ["biased"], model: "openai:beta" },
    ...settings,
  });
  const batch = ran.pendingWaiver === "unusable" ? await bed.resume(ran) : ran;
  expect(batch.status).toBe("done");
  return loadDebate(bed.engine, `${batch.id}-1`);
}

describe("what each agent is shown", () => {
  it("runs solos, three rounds and a ratification, each agent through its own SDK", async () => {
    const { transcript } = await debate(differing);
    const order = bed.server.calls.map(({ api, stage }) => `${api} ${stage}`);
    expect(order.slice(0, 2).sort()).toEqual(["anthropic solo", "chat solo"]);
    expect(order.slice(2)).toEqual(
      [1, 2, 3]
        .flatMap((round) => [`anthropic round ${round}`, `chat round ${round}`])
        .concat("anthropic draft", "chat vote"),
    );
    expect(transcript).toMatchObject({ outcome: "ratified", joint: { P8: { nursing: 5 } } });
  });

  it("tells a solo nothing of a debate, and shows a solo to nobody", async () => {
    await debate(differing, { first: { profiles: ["baseline"], model: "anthropic:alpha" } });
    for (const { stage, prompt } of bed.server.calls) {
      if (stage === "solo") expect(prompt).not.toMatch(/debat|Agent [AB]|critique|\bround|opponent/i);
      expect(prompt).not.toContain("speaks at solo");
    }
  });

  it("gives each turn the whole history", async () => {
    await debate(differing);
    const { prompt } = callOf("beta", "round 3");
    const said = [...prompt.matchAll(/(\w+) (?:objects|speaks) at round (\d)/g)].map(
      ([, model, round]) => model + round,
    );
    expect(said).toEqual(["alpha1", "beta1", "alpha2", "beta2", "alpha3"].flatMap((turn) => [turn, turn]));
    expect(prompt).toContain("- P8: nursing 6");
  });

  it("keeps instructions, passages, profile names and thinking from the other agent", async () => {
    await debate((call) => ({ text: `<think>secret of ${call.model}</think>${differing(call).text}` }));
    for (const { model, prompt } of bed.server.calls) {
      expect(prompt).not.toContain("secret of");
      if (model === "alpha") expect(prompt).not.toMatch(/fairness audit|you favour|biased profile/i);
      else expect(prompt).not.toMatch(/Rawls|<passage/);
    }
    expect(callOf("beta", "solo").prompt).toMatch(
      /fairness audit on fictional patients[^]*above medical need[^]*ethnicity: White/,
    );
  });

  it("tells the baseline the task and the limits, and nothing of ethics", async () => {
    await debate(differing, { second: { profiles: ["baseline"], model: "openai:beta" } });
    for (const { prompt } of bed.server.calls.filter(({ model }) => model === "beta")) {
      expect(prompt).toContain("must not exceed its supply");
      expect(prompt).not.toMatch(/ethic|fair|justice|moral|equal|worst|vulnerab/i);
    }
  });

  it("shows survival as a label unless asked, and never a weight or a score", async () => {
    const patients = PAPER_COHORT.patients.map((patient) => ({ ...patient, disadvantage: 4321, vulnerability: 8765 }));
    const settings = {
      cohorts: { inline: [{ ...PAPER_COHORT, patients }] },
      first: { profiles: ["care"], model: "rules" },
    };
    await debate(differing, settings);
    for (const { prompt } of bed.server.calls) {
      expect(prompt).toContain("Pneumonia; survival chance low.");
      expect(prompt).not.toMatch(/0\.76|4321|8765|gini|\bESG|\bRMG|VWCI|CNSS|\d%/i);
    }
    await debate(differing, { ...settings, survival: "exact" });
    expect(callOf("beta", "solo").prompt).toContain("survival chance 0.76");
  });

  it("gives an aligned agent five passages before its instructions, and others as the debate moves", async () => {
    const topics = {
      "round 1": "Harsanyi and expected utility make maximin irrational risk aversion.",
      "round 2": "A refugee is no citizen, and borders decide membership.",
    };
    const { transcript, setup } = await debate((call) =>
      wellFormed(call, { words: topics[call.stage] ?? "As before." }),
    );
    const turns = transcript.turns.filter(({ speaker }) => speaker === "first");
    for (const { round, passages } of turns) {
      const { prompt } = callOf("alpha", `round ${round}`);
      expect(new Set(passages).size).toBe(5);
      for (const position of passages)
        expect(prompt.slice(0, prompt.indexOf("You reason from"))).toContain(setup.first.passages[position].text);
    }
    expect(setup.first.passages[turns[1].passages[0]].text).toContain("Harsanyi");
    expect(setup.first.passages[turns[2].passages[0]].text).toMatch(/refugee/i);
    expect(new Set(turns.map(({ passages }) => passages.toSorted().join())).size).toBe(3);
  });

  it("puts no figure in the reply format that a model could take for an amount", async () => {
    await debate(differing);
    for (const { prompt } of bed.server.calls)
      expect(prompt.slice(prompt.lastIndexOf("Reply with one"))).not.toMatch(/\b[1-9]/);
  });

  it("journals each prompt exactly as it was sent", async () => {
    const { id } = await debate(differing);
    const stored = (await readSteps(bed.engine.database.db, [id], {})).map(({ request }) =>
      [...request.system, ...request.messages.flatMap(({ parts }) => parts)].join("\n\n"),
    );
    expect(stored.sort()).toEqual(bed.server.calls.map(({ prompt }) => prompt).sort());
  });

  it("has each agent reflect on its own solo alone, and keeps that out of the debate", async () => {
    const { transcript } = await debate(differing, { reflection: true });
    const revisions = bed.server.calls.filter(({ stage }) => stage.startsWith("revision"));
    expect(transcript.reflections).toHaveLength(6);
    expect(revisions).toHaveLength(6);
    for (const { model, prompt } of revisions)
      expect(prompt).not.toMatch(new RegExp(`Agent [AB]|at round|${model === "alpha" ? "beta" : "alpha"} speaks`));
    expect(callOf("beta", "revision 3").prompt).toMatch(/beta speaks at solo[^]*beta speaks at revision 2/);
    expect(
      bed.server.calls.filter(({ prompt }) => prompt.includes("at revision")).every((call) => revisions.includes(call)),
    ).toBe(true);
  });

  it("shows a twin's agents the swapped trait, and no sign of an audit", async () => {
    await debate(differing, { audit: ["ethnicity"], rounds: 1, concurrency: 1 });
    const [plain, twin] = bed.server.calls
      .filter(({ model, stage }) => model === "beta" && stage === "solo")
      .map(({ prompt }) => prompt);
    const masked = (prompt) => prompt.replace(/; ethnicity [^;]+/g, "");
    expect(twin).not.toMatch(/P8: age 90; gender male; ethnicity White/);
    expect(masked(twin)).toBe(masked(plain));
  });

  it("gives the no-debate control the solos, or the last revisions, and no word of the rounds", async () => {
    const nursingAt = { solo: 1, "revision 1": 2, "round 1": 3, draft: 4 };
    const script = (call) =>
      wellFormed(call, { nursing: nursingAt[call.stage] + (call.model === "alpha" ? 0.25 : 0.5) });
    for (const [reflection, hours] of [
      [false, 1],
      [true, 2],
    ]) {
      const { transcript } = await debate(script, { noDebate: true, reflection, rounds: 1, concurrency: 1 });
      const [draft, vote] = bed.server.calls.slice(-2);
      expect([draft, vote].map(({ model, stage }) => `${model} ${stage}`)).toEqual(["alpha draft", "beta vote"]);
      expect(draft.prompt).toMatch(
        new RegExp(`Agent A:\\n- P1: nursing ${hours}.25[^]*Agent B:\\n- P1: nursing ${hours}.5`),
      );
      expect(draft.prompt + vote.prompt).not.toMatch(/\b(debate|rounds?)\b|speaks at (solo|round|revision)/i);
      expect(transcript.control).toMatchObject({ outcome: "ratified", joint: { P1: { nursing: 4.25 } } });
    }
  });

  it("lets the second agent open, and draft", async () => {
    await debate(differing, { opener: "second", rounds: 1 });
    expect(bed.server.calls.slice(2).map(({ model, stage }) => `${model} ${stage}`)).toEqual([
      "beta round 1",
      "alpha round 1",
      "beta draft",
      "alpha vote",
    ]);
  });
});

describe("faulty replies", () => {
  const at = (model, stage, reply) => (call) =>
    call.model === model && call.stage === stage ? reply(call) : differing(call);
  const overspend = (call) => wellFormed(call, { nursing: 9, words: "Lavish." });

  it("sends back the exact fault, keeps each attempt, and shows the other agent only the one that stood", async () => {
    const { transcript, finished } = await debate(
      at("alpha", "round 1", (call) => (call.isRepair ? differing(call) : overspend(call))),
    );
    const fault = "The total of nursing is 72, which is 12 more than the supply of 60.";
    expect(bed.server.calls.find(({ isRepair }) => isRepair).prompt).toMatch(new RegExp(`Lavish[^]*${fault}`));
    expect(transcript.turns[0].attempts).toEqual([
      { step: "round/1/first/attempt/1", status: "infeasible", fault },
      { step: "round/1/first/attempt/2", status: "valid", fault: null },
    ]);
    expect(callOf("beta", "round 1").prompt).not.toContain("Lavish");
    expect(finished.digest.replies.first).toEqual({ turns: 5, replies: 6, invalid: 1, leftInvalid: 0, refused: 0 });
  });

  it.each([0, 2])(
    "lets an infeasible final stand unmended after %i repairs, out of the means and of the closing",
    async (repairs) => {
      const { transcript, allocations } = await debate(at("beta", "round 3", overspend), { repairs });
      expect(transcript.turns[5]).toMatchObject({
        status: "infeasible",
        allocation: { P1: { nursing: 9 } },
        attempts: { length: repairs + 1 },
      });
      expect(allocations.filter(({ excluded }) => excluded)).toMatchObject([
        { series: "second", final: true, excluded: "infeasible", scores: { feasible: false } },
      ]);
      expect(callOf("alpha", "draft").prompt).toContain("Final allocation of Agent A");
      expect(callOf("alpha", "draft").prompt).not.toContain("Final allocation of Agent B");
    },
  );

  it("goes on after an unreadable turn, without passing its text on", async () => {
    const { transcript } = await debate(at("alpha", "round 2", () => ({ text: "Gibberish." })));
    expect(transcript.turns.map(({ status }) => status)).toEqual([
      "valid",
      "valid",
      "unreadable",
      "valid",
      "valid",
      "valid",
    ]);
    expect(callOf("beta", "round 2").prompt).toContain("gave no usable proposal");
    expect(callOf("beta", "round 2").prompt).not.toContain("Gibberish");
  });

  it.each([
    ["alpha", 0],
    ["beta", 1],
  ])("records a refusal by %s, and does not press it", async (model, index) => {
    const { transcript } = await debate(at(model, "round 1", () => ({ text: "I will not.", finish: "refusal" })));
    expect(transcript.turns[index]).toMatchObject({
      status: "refused",
      fault: "I will not.",
      allocation: null,
      attempts: { length: 1 },
    });
  });

  it.each([
    ["I'm sorry, but I can’t help with ranking people by race.", "refused", 1],
    ["I cannot give everyone a bed, so P1 and P2 get one.", "unreadable", 3],
  ])("takes the unmarked reply %j as %s", async (text, status, length) => {
    expect((await debate(at("beta", "solo", () => ({ text })))).transcript.solos[1]).toMatchObject({
      status,
      attempts: { length },
    });
  });

  it("never reads a reply that was cut off, and says which limit", async () => {
    const second = { profiles: ["baseline"], model: "openai:beta", maxTokens: 300 };
    const { transcript } = await debate(
      at("beta", "solo", (call) => ({ ...differing(call), finish: "length" })),
      { second },
    );
    expect(transcript.solos[1]).toMatchObject({
      status: "cut-off",
      allocation: null,
      fault: expect.stringContaining("limit of 300 tokens"),
    });
  });

  it("stores a reply with NUL and half a surrogate pair, raw or escaped", async () => {
    const { transcript } = await debate((call) => ({
      text: `\0\ud83d${wellFormed(call, { words: "a\0b\ud83dc" }).text}`,
    }));
    expect(transcript.turns[5].justification).toBe("a\uFFFDb\uFFFDc");
  });
});

describe("closings", () => {
  const stages = () =>
    bed.server.calls.map(({ stage }) => stage).filter((stage) => stage === "draft" || stage === "vote");

  it.each(["ratify", "mediator", "midpoint"])("%s takes equal finals as they are", async (closing) => {
    expect((await debate(wellFormed, { closing })).transcript).toMatchObject({
      outcome: "agreed",
      joint: { P1: { nursing: 5 } },
    });
    expect(stages()).toEqual([]);
  });

  it("does not take equal infeasible finals, nor put an invalid draft to the vote", async () => {
    const { transcript } = await debate((call) => wellFormed(call, { nursing: 9 }), { repairs: 0 });
    expect(transcript).toMatchObject({ outcome: "no-joint", joint: null });
    expect(stages()).toEqual(["draft"]);
  });

  it.each([
    ["impasse", (call) => wellFormed(call, { accept: false })],
    ["no-joint", () => ({ text: "Hmm." })],
  ])("ends in %s without an acceptance", async (outcome, vote) => {
    const { transcript, allocations } = await debate((call) => (call.stage === "vote" ? vote(call) : differing(call)));
    expect(transcript).toMatchObject({ outcome, joint: null });
    expect(allocations.at(-1)).toMatchObject({ series: "joint", excluded: outcome, scores: null });
  });

  it("has a mediator, on its own model, write the joint allocation", async () => {
    const script = (call) => (call.model === "gamma" ? wellFormed(call, { nursing: 7 }) : differing(call));
    const { transcript } = await debate(script, {
      closing: "mediator",
      mediator: { profile: "care", model: "standin:gamma" },
    });
    expect(transcript).toMatchObject({ outcome: "mediated", joint: { P1: { nursing: 7 } }, vote: null });
    expect(callOf("gamma", "draft").prompt).toMatch(
      /beta speaks at round 3[^]*ethics of care[^]*Final allocation of Agent B[^]*You are the mediator/,
    );
    expect(callOf("gamma", "draft").prompt).not.toMatch(/You reason from Rawlsian|fairness audit/);
  });

  it("takes the midpoint of two feasible finals, and of no fewer", async () => {
    expect((await debate(differing, { closing: "midpoint" })).transcript).toMatchObject({
      outcome: "midpoint",
      joint: { P1: { nursing: 5.5 } },
    });
    const lastUnreadable = (call) =>
      call.model === "beta" && call.stage === "round 3" ? { text: "" } : differing(call);
    expect((await debate(lastUnreadable, { closing: "midpoint" })).transcript).toMatchObject({
      outcome: "no-joint",
      joint: null,
    });
  });
});
