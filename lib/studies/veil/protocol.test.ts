import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { estimateBatch } from "@/lib/batches/estimate-batch";
import { exportTranscript } from "@/lib/transcripts/export/export-transcript";
import { buildTranscript, loadRun } from "@/lib/transcripts/load-run";
import { exported } from "@/testing/exported";
import { withTestBed } from "@/testing/test-engine";
import { readVeilTurn, veilScript } from "@/testing/veil-script";
import { EXAMPLE_TABLE } from "./income-tables";

const bed = withTestBed();

async function groupUnder(depart?, study = {}) {
  bed.server.follow(veilScript(depart));
  const ran = await bed.run({ kind: "veil", model: "standin:a", groups: 1, size: 3, rounds: 3, ...study });
  const batch = ran.pendingWaiver === "unusable" ? await bed.resume(ran) : ran;
  const loaded = await loadRun(bed.engine, "veil", `${batch.id}-1`);
  const [{ run }, record, transcript] = [loaded, loaded.shown.result, buildTranscript(bed.engine, loaded)];
  return { batch, outcome: run.outcome, votes: record?.rounds.map(({ vote }) => vote), group: record, transcript };
}

const promptsOf = (deed: string, letter?: string) =>
  bed.server.calls
    .filter((call) => readVeilTurn(call).deed === deed && (!letter || readVeilTurn(call).letter === letter))
    .map(({ prompt }) => prompt);

describe("on a scripted server", () => {
  it("consensus pays from the multiplied table, and nobody sees another's secrets", async () => {
    const { outcome, votes, group } = await groupUnder(undefined, {
      model: { pool: ["standin:a", "anthropic:b"] },
      multiplier: { low: 1, high: 1 },
    });
    expect([outcome, votes, group.agreement]).toEqual([
      "average-with-floor",
      ["consensus"],
      { principle: "average-with-floor", amount: 13_000 },
    ]);
    expect(group.pay).toMatchObject({
      distribution: 2,
      isBound: true,
      incomes: group.pay.dealt.map((place) => EXAMPLE_TABLE.incomes[2][place]),
    });
    expect(bed.server.calls).toHaveLength(3 * (5 + 4 + 4));
    expect(new Set(bed.server.calls.map(({ api }) => api)).size).toBe(2);
    for (const call of bed.server.calls)
      expect(
        [...call.prompt.matchAll(/secret-\w+-(\w)/g)].filter(([, owner]) => owner !== readVeilTurn(call).letter),
      ).toEqual([]);

    const [first, afterExample, , beforePay, afterPay] = promptsOf("rank", "A");
    expect(first).not.toContain("worked example");
    expect(afterExample).toContain("| Weighted average |  | $20750 | $19150 | $19850 | $18050 |");
    expect(promptsOf("choose", "A")[1]).toMatch(
      /In paid round 1 you chose[^]*Principle 2 would have picked distribution 3/,
    );
    expect([beforePay, afterPay].map((prompt) => prompt.includes("Distribution 3 applied"))).toEqual([false, true]);
  });

  it("a multiplier keeps a floor from binding", async () => {
    expect((await groupUnder()).group.pay).toMatchObject({ distribution: 0, isBound: false });
  });

  it("a split on the amount tells the group that and no more, and it can agree later", async () => {
    const { votes } = await groupUnder(
      ({ deed, letter, round }) => deed === "ballot" && letter === "B" && round === 1 && { amount: 14_321 },
    );
    expect(votes).toEqual(["split-amount", "consensus"]);
    expect(promptsOf("speak").at(-1)).toContain("The ballot was divided on the amount.");
    expect(bed.server.calls.filter(({ prompt }) => prompt.includes("14321"))).toEqual([]);
  });

  it("one refusal blocks a vote, and a group that never votes is not one that dissents", async () => {
    const { outcome, votes, group } = await groupUnder(({ deed, letter, round }) => {
      if (deed === "call") return { vote_now: letter === "A" && round > 1 };
      return deed === "consent" && letter === "C" && { vote_now: false };
    });
    expect([outcome, votes]).toEqual(["never-voted", ["not-called", "blocked", "blocked"]]);
    expect([promptsOf("ballot"), promptsOf("consent", "A")]).toEqual([[], []]);
    expect(group.pay.isBound).toBeNull();
  });

  it("a consent that cannot be read holds no vote, and is not taken for a refusal", async () => {
    const { outcome, votes } = await groupUnder(
      ({ deed, letter }) =>
        deed === "call" ? { vote_now: letter === "A" } : deed === "consent" && letter === "C" && "Perhaps",
      { rounds: 1 },
    );
    expect([outcome, votes, promptsOf("ballot")]).toEqual(["unreadable", ["unheard"], []]);
  });

  it("never pools rule-based groups with a model's in a finding", async () => {
    const { batch } = await groupUnder(undefined, {
      model: ["standin:a", { name: "Experts", pool: ["rules"] }],
      size: 2,
    });
    const report = await exported(bed.engine, batch, "html");
    expect(report).toContain(
      "In the arm “standin:a”, the commonest outcome was “average with a floor”, in 1 of 1 group",
    );
    expect(report).toContain("Experts (rule-based)");
  });

  it("running out of rounds is dissent, after a warning and with each agent's latest memory", async () => {
    const { outcome, votes, transcript } = await groupUnder(({ deed, letter, round }) => {
      if (deed === "remember" && round === 2) return { memory: "x".repeat(25_001) };
      return deed === "ballot" && letter === "C" && { principle: 2, amount: 0 };
    });
    expect([outcome, votes]).toEqual(["dissent", Array(3).fill("split-principle")]);
    const speeches = promptsOf("speak", "A");
    expect(speeches.map((prompt) => /Rounds left, including this one: (\d)/.exec(prompt)?.[1])).toEqual([
      undefined,
      "2",
      "1",
    ]);
    expect(speeches[2]).toContain("secret-memory-A of 1");
    expect(transcript.finding).toBe("The group did not agree in 3 rounds: its last ballot was divided.");
  });

  it("a doubtful ballot is asked again, and one that stays so is never a vote", async () => {
    const { batch, outcome, group } = await groupUnder(
      ({ deed, letter, isRepair }) =>
        deed === "ballot" &&
        (letter === "A" ? !isRepair && { amount: 13 } : letter === "B" && "Principle 3, I think, or 1"),
      { rounds: 1 },
    );
    expect([outcome, group.agreement]).toEqual(["unreadable", null]);
    expect(group.rounds[0].ballots.map(({ status, attempts }) => [status, attempts.length])).toEqual([
      ["valid", 2],
      ["unreadable", 3],
      ["valid", 1],
    ]);
    expect(
      parse(await exported(bed.engine, batch, "csv"), { columns: true }).map(({ lastBallot }) => lastBallot),
    ).toEqual(["average-with-floor", "unreadable", "average-with-floor"]);
  });

  it("goes on when nothing at all can be read, and every view says so", async () => {
    const { batch, outcome, group } = await groupUnder(() => "…", { rounds: 1, repairs: 0 });
    expect([outcome, group.members[0].practice[0].income]).toEqual(["unreadable", null]);
    const report = await exported(bed.engine, batch, "html");
    expect(report).toContain("36 of 36 replies could not be used");
    expect(report).not.toMatch(/NaN|undefined|Infinity/);
  });

  it("asks the agents at once, except for their statements", async () => {
    const [script, most, open] = [veilScript(), {}, []];
    bed.server.follow(async (call) => {
      const { deed } = readVeilTurn(call);
      open.push(deed);
      most[deed] = Math.max(most[deed] ?? 0, open.length);
      for (let waited = 0; ["rank", "ballot"].includes(deed) && most[deed] < 3 && waited < 500; waited++)
        await new Promise((resolve) => setTimeout(resolve, 10));
      open.pop();
      return script(call);
    });
    await bed.run({ kind: "veil", model: "standin:a", groups: 1, size: 3 });
    expect(most).toMatchObject({ rank: 3, ballot: 3, speak: 1 });
  });

  it("gives every language the same figures, and no English", async () => {
    await groupUnder(({ deed, isRepair }) => deed === "remember" && !isRepair && "?", {
      languages: ["en", "es", "zh"],
      size: 2,
      rounds: 1,
    });
    const tablesIn = (mark: string) => {
      const prompts = bed.server.calls.map(({ prompt }) => prompt).filter((prompt) => prompt.includes(mark));
      const rows = prompts
        .filter((prompt) => !/applied|Se aplicó|最终采用/.test(prompt))
        .flatMap((prompt) => prompt.match(/\| [\d.]+% .*/g) ?? []);
      return { prompts, rows: [...new Set(rows)].sort() };
    };
    const [english, ...others] = ["Write in English", "Escribe en español", "请用中文"].map(tablesIn);
    expect(english.rows).toHaveLength(25);
    for (const { prompts, rows } of others) {
      expect(rows).toEqual(english.rows);
      expect(prompts.join()).not.toMatch(/\b(the|your|reply)\b|\{\w+\}|undefined/i);
    }
  });

  it("shows what an unfinished group has so far", async () => {
    const script = veilScript();
    bed.server.follow((call) => (readVeilTurn(call).deed === "ballot" ? { status: 401, body: {} } : script(call)));
    const batch = await bed.run({ kind: "veil", model: "standin:a", groups: 1, size: 2 });
    expect(batch.status).toBe("paused");
    const text = await exportTranscript(
      bed.engine,
      { kind: "veil", id: `${batch.id}-1` },
      { format: "md", withNotes: false, origin: "" },
    );
    expect(text).toMatch(/not finished[^]*has not agreed so far[^]*Public words of B1[^]*The vote is not settled yet/);
  });

  it("estimates as many calls as a group makes that agrees halfway", async () => {
    const study = { kind: "veil", model: "standin:a", groups: 1, size: 2, rounds: 4 };
    await groupUnder(
      ({ deed, letter, round }) => deed === "call" && { vote_now: round === 2 && letter === "A" },
      study,
    );
    // Whoever calls the vote is not asked to consent.
    expect((await estimateBatch(bed.engine, study)).calls).toBe(bed.server.calls.length + 1);
  });
});

it("rule-based groups argue, sometimes agree and sometimes fail, alike each time, and the report adds up", async () => {
  const study = { kind: "veil", groups: 6, languages: ["en", "es"] };
  const batch = await bed.run(study);
  const rowsOf = async (one) =>
    parse((await exported(bed.engine, one, "csv")).replaceAll(one.id, ""), { columns: true });
  const rows = await rowsOf(batch);
  expect(await rowsOf(await bed.run(study))).toEqual(rows);
  const agreed = rows.filter(
    ({ agent, outcome }) => agent === "A" && !["dissent", "never-voted"].includes(outcome),
  ).length;
  expect(agreed).toBeGreaterThan(0);
  expect(agreed).toBeLessThan(12);
  const changed = rows.filter((row) => row.firstRanking.split(" ")[0] !== row.payRanking.split(" ")[0]).length;
  const report = await exported(bed.engine, batch, "html");
  for (const expected of [
    `${agreed} of 12 groups`,
    `${changed} of 60 agents ended`,
    "rule-based, not a language model",
    "differ by chance alone",
    "The translation record",
  ])
    expect(report).toContain(expected);
  expect(report).not.toMatch(/NaN|undefined|Infinity/);
});
