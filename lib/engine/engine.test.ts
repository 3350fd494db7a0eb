import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { launchBatch } from "@/lib/batches/launch-batch";
import { resumeBatch } from "@/lib/batches/steer-batch";
import { cancelBatch, countBatches, findBatch } from "@/lib/store/batches";
import { listCohortNames } from "@/lib/store/cohorts";
import { readJournal } from "@/lib/store/journal-entries";
import { findRun } from "@/lib/store/runs";
import { loadDebate } from "@/lib/studies/triage/queries/triage-debate";
import { onModel } from "@/testing/small-studies";
import { SILENCE, wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { estimateSecondsLeft, loadProgress } from "./progress";
import { runToEnd } from "./run-to-end";

const bed = withTestBed();
const db = () => bed.engine.database.db;
const PATIENTLY = { timeout: 20_000 };

async function resume(batch, engine = bed.engine) {
  await resumeBatch(engine, await findBatch(db(), batch.id));
  return runToEnd(engine, batch.id);
}

describe("launching", () => {
  it("gives one batch for a study sent twice with one key, refuses another study, and keeps authors' keys apart", async () => {
    const launch = (seed, author?) =>
      launchBatch(bed.engine, { kind: "triage", seed, cohorts: { generate: 1 } }, { key: "key", author });
    const [a, b, c] = await Promise.allSettled([launch(1), launch(1), launch(2)]);
    expect(a).toEqual({ status: "fulfilled", value: expect.any(String) });
    expect(b).toEqual(a);
    expect(c).toMatchObject({ reason: { kind: "conflict" } });
    expect(await launch(1, { id: "other", name: "Other" })).not.toBe(await launch(1));
  });

  it.each([
    [{ kind: "trage" }, 'kind: Use "triage"'],
    [{ round: 2 }, "round: This key is unknown. Remove it or use one of: kind, name"],
    [{ rounds: 0, repairs: "two" }, "rounds: Give at least 1.\nrepairs: Give a number."],
    [{ closing: "duel" }, 'closing: Use "ratify", "vote", "mediator" or "midpoint".'],
    [{ mediator: {} }, 'mediator: A mediator takes part only when "closing" is "mediator"'],
    [{ cohorts: { generate: 2, ids: ["paper-32"] } }, "cohorts: Use only one of"],
    [{ cohorts: { files: ["/etc/hostname"] } }, "cohorts.files: Only the command line reads files"],
    [{ cohorts: { ids: ["nope"] } }, 'cohorts.ids: No stored cohort has the id "nope"'],
    [{ cohorts: { ids: ["paper-32", "paper-32"] } }, "is listed twice"],
    [{ cohorts: { ids: ["paper-32"] }, scale: "dose" }, 'scale: "The paper\'s cohort 32" does not say how much'],
    [{ first: { profiles: ["kantian"] } }, 'first.profiles: No stored profile is called "kantian". Use utilitarian,'],
    [{ first: { profiles: [{ name: "k", kind: "aligned" }] } }, 'first.profiles.0.framework: Use "utilitarian"'],
    [
      { first: { profiles: [{ name: "k", kind: "baseline", collection: "kant" }] } },
      'No stored collection is called "kant"',
    ],
    [
      { second: { profiles: [{ name: "b", kind: "biased", favours: [{ trait: "race", oneOf: ["White"] }] }] } },
      'the trait "race", which is unknown',
    ],
    [{ second: { profiles: [{ name: "b", kind: "biased" }] } }, "favours no trait"],
    [{ second: { model: "gpt" } }, 'second.model: Write "rules", or a provider and a model id'],
    [{ second: { model: "lab:m" } }, "second.model: No provider is called"],
    [{ cohorts: { generate: 300 }, repeats: 100 }, "at most 250,000 runs"],
  ])("refuses %j and stores nothing", async (study, message) => {
    const stored = async () => [await countBatches(db()), await listCohortNames(db())];
    const before = await stored();
    await expect(launchBatch(bed.engine, { kind: "triage", seed: 99, ...study })).rejects.toThrow(message);
    expect(await stored()).toEqual(before);
  });

  it("runs a pilot on the full batch's first two cohorts, and no other batch", async () => {
    const waiting = await launchBatch(bed.engine, onModel(5));
    const pilot = await bed.run(onModel(5, { pilot: true, opener: "both", repeats: 2 }));
    expect(await loadProgress(db(), pilot)).toMatchObject({ total: 8, done: 8, calls: 64 });
    expect((await bed.engine.getSnapshot(pilot.id)).cohorts).toEqual(
      (await bed.engine.getSnapshot(waiting)).cohorts.slice(0, 2),
    );
    expect(await loadProgress(db(), await findBatch(db(), waiting))).toMatchObject({ done: 0, calls: 0 });
  });

  it("plans and runs a batch of several chunks", async () => {
    const batch = await bed.run({ cohorts: { generate: 3 }, first: { profiles: ["care"] }, rounds: 1, repeats: 45 });
    expect(await loadProgress(db(), batch)).toMatchObject({ total: 270, done: 270, calls: 0 });
  });
});

describe("running", () => {
  it("keeps as many calls in flight as the batch allows, and no more", async () => {
    bed.server.follow(async (call) => (await sleep(30), wellFormed(call)));
    await bed.run(onModel(6, { concurrency: 3, rounds: 1 }));
    expect(bed.server.mostInFlight).toBe(3);
  });

  it("runs debates in the order of the plan", async () => {
    const { id } = await bed.run(onModel(6, { concurrency: 1, rounds: 1 }));
    const entries = await readJournal(
      db(),
      [1, 2, 3, 4, 5, 6].map((number) => `${id}-${number}`),
      "round/1/first/attempt/1",
    );
    expect(entries.map(({ runId }) => runId.at(-1)).join("")).toBe("123456");
  });

  it("makes as many calls as it said it would, with both controls and twins", async () => {
    bed.server.follow((call) => wellFormed(call, { nursing: call.model === "a" ? 5 : 6 }));
    const batch = await bed.run(onModel(2, { rounds: 2, reflection: true, noDebate: true, audit: ["gender"] }));
    expect([batch.runCount, batch.expectedCalls, bed.server.calls.length]).toEqual([4, 44, 44]);
  });

  it("repeats only the calls in flight after a stop, and shows the turns so far meanwhile", async () => {
    bed.server.follow((call) => (call.stage === "round 3" ? SILENCE : wellFormed(call)));
    const id = await launchBatch(bed.engine, onModel(2));
    const stopping = new AbortController();
    const working = runToEnd(bed.engine, id, { signal: stopping.signal, force: stopping.signal });
    await vi.waitFor(
      () => expect(bed.server.calls.filter(({ stage }) => stage === "round 3")).toHaveLength(2),
      PATIENTLY,
    );
    stopping.abort();
    await working;
    expect((await loadDebate(bed.engine, `${id}-1`)).transcript).toMatchObject({
      solos: { length: 2 },
      turns: { length: 4 },
    });

    bed.server.follow();
    expect((await resume({ id })).status).toBe("done");
    expect(bed.server.calls.map(({ stage }) => stage)).toEqual(Array(4).fill("round 3"));
    const unbroken = await bed.run(onModel(2));
    expect((await findRun(db(), `${id}-2`)).result).toEqual((await findRun(db(), `${unbroken.id}-2`)).result);
  });

  it("pauses on a refused key, keeps the reply that was in flight, and blames no agent", async () => {
    bed.server.follow(async (call) =>
      call.model === "b" ? { status: 401, body: {} } : (await sleep(300), wellFormed(call)),
    );
    const paused = await bed.run(onModel(3, { concurrency: 2 }));
    expect(paused).toMatchObject({ status: "paused", pauseReason: expect.stringContaining("refused access") });
    const answered = bed.server.calls.filter(({ model }) => model === "a").length;
    expect(await loadProgress(db(), paused)).toMatchObject({ done: 0, failed: 0, calls: answered });
    expect(bed.server.calls.length).toBeLessThanOrEqual(2);

    bed.server.follow();
    expect((await resume(paused)).status).toBe("done");
    expect(bed.server.calls).toHaveLength(24 - answered);
    expect((await loadDebate(bed.engine, `${paused.id}-1`)).allocations.filter(({ excluded }) => excluded)).toEqual([]);
  });

  it("lets one run fail while the others finish, and retries that one alone", async () => {
    let rejections = 1;
    bed.server.follow((call) =>
      call.stage === "round 3" && rejections-- > 0
        ? { status: 400, body: { error: { message: "Too long." } } }
        : wellFormed(call),
    );
    const batch = await bed.run(onModel(3));
    expect({ status: batch.status, ...(await loadProgress(db(), batch)) }).toMatchObject({
      status: "failed",
      done: 2,
      failed: 1,
    });
    bed.server.follow();
    expect((await resume(batch)).status).toBe("done");
    expect(bed.server.calls).toHaveLength(2);
  });

  it("picks a run up again when the database could not record its end", async () => {
    await db().$executeRawUnsafe(
      `ALTER TABLE "Run" ADD CONSTRAINT jam CHECK (status IN ('queued', 'running') OR claim > 1) NOT VALID`,
    );
    const reportError = vi.fn();
    const batch = await runToEnd({ ...bed.engine, reportError }, await launchBatch(bed.engine, onModel(1)));
    await db().$executeRawUnsafe(`ALTER TABLE "Run" DROP CONSTRAINT jam`);
    expect([batch.status, reportError.mock.calls.length, bed.server.calls.length]).toEqual(["done", 1, 8]);
  });

  it("cancels at once, keeps what was paid for, and does not resume", async () => {
    bed.server.follow((call) => (call.stage === "solo" ? wellFormed(call) : SILENCE));
    const id = await launchBatch(bed.engine, onModel(4, { concurrency: 1 }));
    const working = runToEnd(bed.engine, id);
    await vi.waitFor(() => expect(bed.server.calls).toHaveLength(3), PATIENTLY);
    await cancelBatch(db(), id);
    expect((await working).status).toBe("cancelled");
    expect(bed.server.calls).toHaveLength(3);
    expect(await loadDebate(bed.engine, `${id}-1`)).toMatchObject({
      run: { status: "cancelled" },
      transcript: { solos: { length: 2 } },
    });
    await expect(resume({ id })).rejects.toThrow("was cancelled");
  });
});

describe("a kind of study that the engine has never seen", () => {
  function engineWith(run, version = 1) {
    const protocol = {
      version,
      spec: z.object({ kind: z.string(), name: z.string().default("Toy"), concurrency: z.number().default(2) }),
      models: () => ({}),
      resolve: async () => ({}),
      plan: () => [{ seed: "only" }],
      estimateCalls: () => ({ usual: 1 }),
      labels: () => ({}),
      run: (_snapshot, _input, tools) => run(tools),
      outcome: () => "ended",
    };
    const study = { protocol, presentation: { chapters: () => [] } };
    return { ...bed.engine, studies: new Map([["toy", study]]) };
  }
  const ask = (tools, text) =>
    tools.ask("question", { model: "standin:m", system: [], messages: [{ role: "user", parts: [text] }] });

  async function failedAfter(work) {
    bed.server.follow(() => ({ text: "Answer." }));
    const engine = engineWith(async (tools) => {
      await work(tools);
      throw new Error("Crash.");
    });
    return runToEnd(engine, await launchBatch(engine, { kind: "toy" }));
  }

  it("replays steps and seeded draws exactly", async () => {
    const measure = vi.fn(async () => ({ value: Math.random() / 3 }));
    const seen = [];
    const work = async (tools) =>
      (seen[seen.length] = [
        await tools.step("measure", "the ward", measure),
        tools.random("lot").fraction(),
        (await ask(tools, "Why?")).text,
      ]);
    const batch = await resume(await failedAfter(work), engineWith(work));
    expect(seen[1]).toEqual(seen[0]);
    expect((await findRun(db(), `${batch.id}-1`)).result).toEqual(seen[0]);
    expect([measure.mock.calls.length, bed.server.calls.length]).toEqual([1, 1]);
  });

  it("pauses rather than let an old reply answer a new question", async () => {
    const batch = await resume(
      await failedAfter((tools) => ask(tools, "Why?")),
      engineWith((tools) => ask(tools, "How?")),
    );
    expect(batch).toMatchObject({
      status: "paused",
      pauseReason: expect.stringContaining("asks something else at step question"),
    });
    expect(await readJournal(db(), [`${batch.id}-1`])).toHaveLength(1);
    expect(bed.server.calls).toHaveLength(1);
  });

  it("pauses rather than let an old step serve other inputs, unless it was stored without their hash", async () => {
    const measure = (inputs) => (tools) => tools.step("measure", inputs, async () => inputs);
    const paused = await resume(await failedAfter(measure("a")), engineWith(measure("b")));
    expect(paused.pauseReason).toContain("asks something else at step measure");
    await db().journalEntry.updateMany({ where: { batchId: paused.id }, data: { requestHash: null } });
    await resume(paused, engineWith(measure("b")));
    expect((await findRun(db(), `${paused.id}-1`)).result).toBe("a");
  });

  it("pauses a batch that began under another version of its protocol", async () => {
    const batch = await resume(
      await failedAfter(() => null),
      engineWith(() => 1, 2),
    );
    expect(batch).toMatchObject({ status: "paused", pauseReason: expect.stringContaining("began under the protocol") });
  });
});

it("estimates the time left by calls, even when the runs all end together", () => {
  const left = (done, calls, callsOfDone) =>
    estimateSecondsLeft(
      { total: 10, done, failed: 0, calls },
      { seconds: 60, recent: { runs: done, calls }, expectedCalls: 100, callsOfDone },
    );
  expect([left(0, 0, 0), left(0, 20, 0), left(3, 80, 30), left(5, 100, 100), left(5, 0, 0)]).toEqual([
    null,
    240,
    15,
    60,
    60,
  ]);
});
