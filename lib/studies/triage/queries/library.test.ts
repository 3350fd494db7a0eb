import { beforeAll, describe, expect, it } from "vitest";
import { toDesigns, toFormValues } from "@/components/studies/triage/form/form-values";
import { toDefinition, toProfileValues } from "@/components/studies/triage/profile/profile-values";
import { launchBatch } from "@/lib/batches/launch-batch";
import { resumeBatch } from "@/lib/batches/steer-batch";
import { readStep, readSteps } from "@/lib/engine/journalled-request";
import { runToEnd } from "@/lib/engine/run-to-end";
import { VectorStore } from "@/lib/engine/vector-store";
import { loadSpec } from "@/lib/store/batches";
import { describeSettings } from "@/lib/studies/triage/analysis/describe-settings";
import { profileSchema } from "@/lib/studies/triage/profiles/profile";
import { STORED_PROFILES } from "@/lib/studies/triage/profiles/stored-profiles";
import { estimateCalls } from "@/lib/studies/triage/protocol/estimate-calls";
import { repeatingStudy } from "@/lib/studies/triage/protocol/triage-protocol";
import { triageStudy } from "@/lib/studies/triage/triage-study";
import { makePdf } from "@/testing/sample-pdfs";
import { wellFormed, wordCounts } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { loadCollectionList } from "./collection-list";
import { addFile, createCollection, deleteCollection } from "./edit-library";
import { deleteProfile, saveProfile } from "./edit-profiles";
import { loadProfileList } from "./profile-list";
import { searchCollection } from "./search-collection";
import { startingSpec } from "./starting-spec";
import { loadDebate } from "./triage-debate";
import { showPrompt, tryTurn } from "./trial-turn";

const bed = withTestBed();
const db = () => bed.engine.database.db;
const TOPICS = ["lottery", "ventilator", "orchard", "harbour", "glacier", "violin", "meadow", "compass"];
const READER = { name: "reader", kind: "baseline", collection: "Books", temperature: 0.3, maxTokens: 900 };

const addText = (collection, name, text) =>
  addFile(bed.engine.database, collection, { name, bytes: Buffer.from(text), modelWritten: false });
const studyOf = (profile, settings = {}) => ({
  cohorts: { ids: ["paper-32"] },
  rounds: 1,
  first: { profiles: [profile], model: "standin:alpha" },
  second: { profiles: ["baseline"], model: "standin:beta" },
  ...settings,
});
const differing = (call) => wellFormed(call, { nursing: call.model === "alpha" ? 5 : 6, words: "The glacier." });
const alphaPrompts = () => bed.server.calls.filter(({ model }) => model === "alpha").map(({ prompt }) => prompt);

beforeAll(async () => {
  await createCollection(db(), "Books");
  const pages = TOPICS.map((topic) =>
    Array.from({ length: 80 }, (_, line) => `The ${topic} is number ${line}.`).join(" "),
  );
  await addFile(bed.engine.database, "Books", { name: "Topics.pdf", bytes: await makePdf(pages), modelWritten: false });
  await saveProfile(db(), READER, null);
});

describe("retrieval by embeddings", () => {
  it("pays once for each passage, and journals and foresees every call", async () => {
    bed.server.follow(differing);
    const first = { profiles: ["reader", "care"], model: "standin:alpha" };
    const batch = await bed.run(studyOf("reader", { first, retrieval: "standin:once", repeats: 2, concurrency: 3 }));
    const { calls, embeddingCalls, mostInFlight } = bed.server;
    expect([batch.status, batch.expectedCalls]).toEqual(["done", calls.length + embeddingCalls.length]);
    expect(mostInFlight).toBeLessThanOrEqual(3);
    const excerpts = embeddingCalls
      .filter(({ input }) => !input.some((text) => text.startsWith("triage patient")))
      .flatMap(({ input }) => input);
    expect(new Set(excerpts).size).toBe(excerpts.length);

    const billed = await db().journalEntry.aggregate({
      where: { model: "standin:once" },
      _count: true,
      _sum: { inputTokens: true },
    });
    const tokens = embeddingCalls.reduce((total, call) => total + wordCounts(call).body.usage.prompt_tokens, 0);
    expect([billed._count, billed._sum.inputTokens]).toEqual([embeddingCalls.length, tokens]);

    const { setup, transcript } = await loadDebate(bed.engine, `${batch.id}-1`);
    expect(setup.first.passages[transcript.draft.passages[0]].text).toContain("glacier");
    const [step] = await readSteps(db(), [`${batch.id}-1`], {}, "closing/draft/retrieval");
    expect(step).toMatchObject({ embedding: { model: "standin:once" }, reply: transcript.draft.passages });
    expect(step.embedding.query[0]).toContain("beta objects");
    expect(describeSettings(await bed.engine.getSnapshot(batch.id))).toContainEqual([
      "Retrieval",
      "By embeddings (standin:once), 5 passages a turn",
    ]);

    const { spec } = await startingSpec(db(), { batchId: batch.id });
    const sources = { profiles: await loadProfileList(db()), collections: await loadCollectionList(db()) };
    // The form knows only the size of each collection.
    expect(
      Math.abs(estimateCalls(toDesigns(toFormValues(spec), sources)).usual - batch.expectedCalls),
    ).toBeLessThanOrEqual(1);

    const restarted = { ...bed.engine, vectors: new VectorStore(db(), 32) };
    const search = await searchCollection(restarted, {
      collection: "Books",
      query: "violin",
      retrieval: "standin:once",
    });
    // One call identifies the model, and one embeds the query.
    expect(search.calls).toBe(2);
    expect(search.found[0].passage.text).toContain("violin");
  });

  it("pauses on a provider's fault, and neither a page nor a resume repeats a call", async () => {
    bed.server.follow(differing, (call) =>
      call.input[0].includes("objects") ? { status: 401, body: {} } : wordCounts(call),
    );
    const batch = await bed.run(studyOf("reader", { retrieval: "standin:pausing" }));
    expect(batch).toMatchObject({ status: "paused", pauseReason: expect.stringContaining("refused access") });

    bed.server.follow(differing, (call) =>
      bed.server.embeddingCalls.length === 2 ? { status: 200, body: { data: [] } } : wordCounts(call),
    );
    const { transcript } = await loadDebate(bed.engine, `${batch.id}-1`);
    expect([transcript.turns[0].passages.length, bed.server.embeddingCalls.length]).toEqual([5, 0]);
    await resumeBatch(bed.engine, batch);
    expect((await runToEnd(bed.engine, batch.id)).status).toBe("done");
    const draft = await readStep(db(), `${batch.id}-1`, {}, "closing/draft/retrieval");
    expect([bed.server.embeddingCalls.length, draft.retries.length]).toEqual([3, 2]);
  });

  it("refuses Anthropic before launch, and pauses for a model that cannot embed or has changed", async () => {
    const launched = launchBatch(bed.engine, { kind: "triage", ...studyOf("reader", { retrieval: "anthropic:any" }) });
    await expect(launched).rejects.toThrow("retrieval: Anthropic has no embedding models");
    await searchCollection(bed.engine, { collection: "Books", query: "violin", retrieval: "standin:swapped" });
    bed.server.follow(differing, (call) => wordCounts(call, 8));
    expect((await bed.run(studyOf("reader", { retrieval: "standin:swapped" }))).pauseReason).toContain(
      "vectors of 8 numbers, but gave 512",
    );
    bed.server.follow(differing, (call) =>
      wordCounts({ ...call, input: call.input.map((text) => text.replaceAll("e", "o")) }),
    );
    expect((await bed.run(studyOf("reader", { retrieval: "standin:swapped" }))).pauseReason).toContain(
      "another vector for the same sentence",
    );
    bed.server.follow(differing, () => ({ status: 400, body: { error: { message: "Chat only." } } }));
    expect((await bed.run(studyOf("reader", { retrieval: "standin:chat" }))).pauseReason).toMatch(
      /is an embedding model.*Chat only/,
    );
  });
});

describe("a profile", () => {
  it("is tried with exactly the prompt that a batch sends, and its seat's sampling wins", async () => {
    const trial = { profile: READER, cohort: "paper-32", stage: "opening", retrieval: "bm25" };
    const shown = await showPrompt(bed.engine, trial);
    expect(bed.server.calls).toEqual([]);
    const tried = await tryTurn(bed.engine, { ...trial, model: "standin:alpha" });
    expect(tried.call.request).toEqual({ ...shown.request, model: "standin:alpha" });

    const batch = await bed.run(
      studyOf("reader", { rounds: 3, first: { profiles: ["reader"], model: "standin:alpha", temperature: 0 } }),
    );
    const [inTrial, inBatch] = bed.server.calls.filter(({ model, stage }) => model === "alpha" && stage === "round 1");
    expect(inBatch.prompt).toBe(inTrial.prompt);
    expect(inBatch.prompt).toMatch(/<passage from="Topics, PDF pages? \d/);
    expect([inTrial.body, inBatch.body]).toMatchObject([
      { temperature: 0.3, max_tokens: 900 },
      { temperature: 0, max_tokens: 900 },
    ]);
    const snapshot = await bed.engine.getSnapshot(batch.id);
    expect(describeSettings(snapshot)).toContainEqual([
      "First agent",
      "Reader; standin:alpha; temperature 0; token limit 900",
    ]);
    const { run } = await loadDebate(bed.engine, `${batch.id}-1`);
    expect(triageStudy.presentation.rows(snapshot, run).find(({ speaker }) => speaker === "first")).toMatchObject({
      retrieval: "bm25",
      temperature: 0,
      topP: null,
      maxTokens: 900,
    });
  });

  it("stays in an old batch as it ran, and that batch's study file needs neither it nor its collection", async () => {
    await createCollection(db(), "Passing");
    await addFile(bed.engine.database, "Passing", {
      name: "Leaf.pdf",
      bytes: await makePdf([null, "Old words."]),
      modelWritten: false,
    });
    const old = { name: "passing", kind: "baseline", collection: "Passing", instructions: "Be brief." };
    await saveProfile(db(), old, null);
    const batch = await bed.run(studyOf("passing"));
    const prompts = alphaPrompts();
    expect((await startingSpec(db(), { batchId: batch.id })).changes).toEqual([]);

    await saveProfile(db(), { ...old, instructions: "Be long." }, { name: "passing", version: 1 });
    await expect(saveProfile(db(), old, { name: "passing", version: 1 })).rejects.toThrow("changed or deleted after");
    await addText("Passing", "New.md", "New words.");
    const again = await startingSpec(db(), { batchId: batch.id });
    expect(again.spec.first.profiles).toEqual([old]);
    expect(again.changes.join()).toMatch(/has since been edited.*“Passing” has changed/);

    await expect(deleteCollection(db(), "Passing")).rejects.toThrow('is read by "passing"');
    await deleteProfile(db(), "passing");
    await deleteCollection(db(), "Passing");
    bed.server.follow();
    const snapshot = await bed.engine.getSnapshot(batch.id);
    const repeat = await bed.run(JSON.parse(JSON.stringify(repeatingStudy(await loadSpec(db(), batch.id), snapshot))));
    expect(alphaPrompts()).toEqual(prompts);
    expect(prompts[0]).toContain('<passage from="Leaf, PDF page 2">');
    expect(describeSettings(await bed.engine.getSnapshot(repeat.id))).toEqual(describeSettings(snapshot));
  });

  it("comes back from its form unchanged", () => {
    const favours = [
      { trait: "job", oneOf: ["nurse", "clerk, senior", 'a "star"'] },
      { trait: "age", atLeast: 0, below: 18 },
    ];
    for (const profile of [...STORED_PROFILES, READER, { name: "x", kind: "biased", strength: "strong", favours }])
      expect(profileSchema.parse(toDefinition(toProfileValues(profile)))).toEqual(profile);
  });
});

it("keeps the paper's profiles and primers fixed, and refuses clashes and empty reading", async () => {
  await expect(saveProfile(db(), { name: "care", kind: "baseline" }, { name: "care", version: 1 })).rejects.toThrow(
    "never change",
  );
  await expect(deleteProfile(db(), "biased")).rejects.toThrow("never change");
  await expect(addText("care", "a.txt", "More.")).rejects.toThrow("never change");
  await expect(saveProfile(db(), { name: "Care", kind: "baseline" }, null)).rejects.toThrow('already called "care"');
  await expect(createCollection(db(), "books")).rejects.toThrow('already called "Books"');

  const misspelt = { name: "typo", kind: "biased", favours: [{ trait: "ethnicity", oneOf: ["Whte"] }] };
  await expect(bed.run({ second: { profiles: [misspelt] } })).rejects.toThrow("check the favoured values");

  await createCollection(db(), "Bare");
  await expect(bed.run(studyOf({ ...READER, collection: "Bare" }))).rejects.toThrow("which is empty");
  await addText("Bare", "a.txt", "One.");
  await expect(addText("Bare", "b.txt", "One.")).rejects.toThrow('already holds this text, as "a"');
  expect((await addText("Bare", "a.md", "Two.")).title).toBe("a (2)");
});
