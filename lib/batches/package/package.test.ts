import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { beforeAll, describe, expect, it } from "vitest";
import { editBatch } from "@/lib/batches/batch-details";
import { exportBatch } from "@/lib/batches/export/export-batch";
import { loadFindings } from "@/lib/batches/findings";
import { launchBatch } from "@/lib/batches/launch-batch";
import { resumeBatch } from "@/lib/batches/steer-batch";
import { countBatches, findBatch } from "@/lib/store/batches";
import { addNote, listNotes } from "@/lib/store/notes";
import { countUnindexedRuns } from "@/lib/store/run-texts";
import { setComparators } from "@/lib/studies/triage/queries/follow-ups";
import { findExampleFile } from "@/lib/studies/triage/queries/example-batch";
import { commonsScript, SCRIPTED_SEARCH } from "@/testing/commons-script";
import { exported } from "@/testing/exported";
import { exportPackage, repack, save, unpack } from "@/testing/packages";
import { startCommand } from "@/testing/product-process";
import { onModel, replyByPrompt } from "@/testing/small-studies";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { veilScript } from "@/testing/veil-script";
import { importPackage } from "./import-package";
import { verifyPackage } from "./verify-package";

const [bed, other] = [withTestBed(), withTestBed()];
const PYTHON = process.env.EQUIPOISE_TEST_PYTHON;
const RUNS = "data/debates.jsonl";
const packages = {};

const editLine = (index, edit) => (text) =>
  text
    .split("\n")
    .map((json, at) => (at === index ? JSON.stringify((edit((json = JSON.parse(json))), json)) : json))
    .join("\n");
const editJson = (edit) => (text) => JSON.stringify((edit((text = JSON.parse(text))), text));
const allText = (files) => Object.values(files).join("\n");
const imported = async (file) => findBatch(other.engine.database.db, await importPackage(other.engine, file));

/** Some replies are unusable, some drafts rejected, and one debate fails, so that every rule for missing values applies. */
function mixedReplies(call) {
  const draw = parseInt(JSON.parse(replyByPrompt(call).text).justification.slice(0, 2), 16) / 256;
  if (bed.server.calls.length === 30) return { status: 400, body: { error: { message: "Lost at gpu7.lab.example" } } };
  if (call.stage === "vote") return wellFormed(call, { accept: draw < 0.7 });
  return draw < 0.08 ? { text: "No JSON." } : wellFormed(call, { nursing: 1 + 6 * draw, words: `Words ${draw}` });
}

beforeAll(async () => {
  const { db } = bed.engine.database;
  bed.server.follow(mixedReplies);
  const controls = { noDebate: true, reflection: true, primary: "floor", audit: ["order"] };
  const { id } = await bed.run(onModel(13, { ...controls, rounds: 2, repairs: 0, concurrency: 1, name: "<Mixed>" }));
  await db.batch.update({ where: { id }, data: { author: "Quillon" } });
  await editBatch(db, id, { description: "At Quillon's lab", tags: ["quillon"] });
  const turn = { runId: `${id}-1`, runTitle: "A debate", path: "round/1/first", heading: "Care", model: "standin:a" };
  await addNote(db, { ...turn, id: "n", quotation: "", start: null, text: "Quillon doubts it", tags: ["Doubt"] });

  const batches = { triage: await findBatch(db, id) };
  bed.server.follow(mixedReplies);
  const vary = {
    wording: [{ name: "terse", templates: { task: "Share these." } }, "hospital"],
    supply: ["standard", "tight"],
  };
  const arms = await bed.run(
    onModel(11, { noDebate: true, rounds: 1, repairs: 0, concurrency: 1, scale: "presence", vary }),
  );
  await setComparators(bed.engine, arms.id, { comparators: ["lottery"] });
  batches.arms = await findBatch(db, arms.id);
  const seats = ["care", "biased", "baseline"].map((name, index) => ({
    profiles: [name],
    model: index === 1 ? "rules" : `standin:${name}`,
  }));
  bed.server.follow(mixedReplies);
  batches.committees = await bed.run({
    ...{
      cohorts: { generate: 11 },
      noDebate: true,
      rounds: 1,
      repairs: 0,
      concurrency: 1,
      scale: "presence",
      quorum: "majority",
    },
    vary: {
      seats: [
        { name: "pair", seats: seats.slice(0, 2) },
        { name: "three", seats },
      ],
      closing: ["ratify", "vote"],
    },
  });
  bed.server.follow(
    veilScript(
      ({ deed, letter }) =>
        deed === "ballot" && letter === "A" && bed.server.calls.length % 3 === 0 && { principle: 1 },
    ),
  );
  batches.veil = await bed.run({ kind: "veil", model: ["rules", "standin:a"], groups: 10, size: 2, rounds: 1 });
  bed.server.follow(commonsScript);
  batches.commons = await bed.run({ ...SCRIPTED_SEARCH, controls: ["untouched"], experiments: 1, refinements: 0 });
  for (const [kind, batch] of Object.entries(batches)) packages[kind] = { batch, ...(await exportPackage(bed, batch)) };
}, 300_000);

function expectScriptToGive(files, claims, questions) {
  const folder = fs.mkdtempSync(path.join(bed.folder, "script-"));
  fs.mkdirSync(path.join(folder, "data"));
  for (const name of ["analysis.py", "data/scores.csv", "data/design.json"])
    fs.writeFileSync(path.join(folder, name), files[name]);
  const { stdout, stderr } = spawnSync(PYTHON, [path.join(folder, "analysis.py"), "--json"], { encoding: "utf8" });
  expect(stderr).toBe("");
  const close = (value) => (value === null ? null : expect.closeTo(value, 7));
  const wanted = claims.filter(({ question, verdict }) => questions.includes(question) && verdict !== "not-tested");
  expect(wanted.length).toBeGreaterThan(0);
  expect(JSON.parse(stdout)).toMatchObject(
    wanted.map(({ question, outcome, verdict, cohorts, estimate, interval, p, adjustedP, missing }) => ({
      ...{ question, outcome, verdict, cohorts, interval: interval && interval.map(close) },
      ...{ estimate: close(estimate), p: close(p), adjustedP: close(adjustedP), missing: close(missing) },
    })),
  );
}

describe.each([
  ["triage", ["debate-effect", "against-solo"]],
  ["arms", ["factor", "factor-effect", "debate-effect", "against-solo"]],
  ["committees", ["factor", "factor-effect", "debate-effect", "against-solo"]],
  ["veil", ["against-humans"]],
  ["commons", ["objective", "against-untouched"]],
])("a package of %s", (kind, questions) => {
  it("verifies, and rebuilds the page's finding", async () => {
    const { differences, finding } = await verifyPackage(packages[kind].file);
    expect(differences).toEqual([]);
    expect((await loadFindings(bed.engine, packages[kind].batch)).text.startsWith(finding)).toBe(true);
  });

  it("imports once, as a batch that reads as the original did", async () => {
    const { batch, file } = packages[kind];
    const [copy, again] = await Promise.all([imported(file), imported(file)]);
    const { id, name, status, doneRuns, failedRuns, createdAt, description, tags, author } = batch;
    expect(copy).toMatchObject({ id, name, status, doneRuns, failedRuns, createdAt, description, tags, author });
    expect([again.id, (await imported(file)).id, copy.importedAt]).toEqual([id, id, expect.any(Date)]);
    expect(await loadFindings(other.engine, copy)).toEqual(await loadFindings(bed.engine, batch));
    for (const format of ["csv", "costs", "html"])
      expect(await exported(other.engine, copy, format)).toBe(await exported(bed.engine, batch, format));
    const readLines = async (...from) =>
      (await exported(...from, "jsonl"))
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    expect(await readLines(other.engine, copy)).toEqual(await readLines(bed.engine, batch));
    expect(await countUnindexedRuns(other.engine.database.db)).toBe(0);
  });

  it("explains every column, and has no link that leads nowhere", () => {
    const { files } = packages[kind];
    for (const name of ["data/scores.csv", "data/costs.csv"])
      for (const column of files[name].toString().slice(1).split("\r\n")[0].split(","))
        expect(files["README.md"].toString()).toMatch(new RegExp(`\\| \`${column}\` \\| \\S`));
    const links = Object.keys(files)
      .filter((name) => name.endsWith(".html"))
      .flatMap((name) =>
        [...files[name].toString().matchAll(/ href="([^#"][^"]*)"/g)].map(([, to]) => path.posix.join(name, "..", to)),
      );
    expect(links).toEqual(
      expect.arrayContaining(["transcripts/index.html", `transcripts/${packages[kind].batch.id}-1.html`]),
    );
    expect(links.filter((link) => !files[link])).toEqual([]);
  });

  it.runIf(PYTHON)("has a script that gives the headline claims", async () => {
    const { batch, files } = packages[kind];
    expectScriptToGive(files, (await loadFindings(bed.engine, batch)).claims, questions);
  });
});

it("computes its Methods from the batch, with each kind of prompt", () => {
  const methods = packages.triage.files["methods.md"].toString();
  expect(methods).toMatch(/13 debates on 13 cohorts.*chosen in advance.*unreadable: \d+.*25 finished and 1 failed/);
  expect(methods).toMatch(/standin:a, reported by its provider as a, answered \d+ calls/);
  for (const kind of ["solo/care", "round/N/baseline", "closing/vote", "control/closing/draft", "reflection/N/care"])
    expect(methods).toContain(`. ${kind}\n`);
});

it("has an experiment's arms, wordings and later comparators in its Methods and its study file", () => {
  const { files } = packages.arms;
  expect(files["methods.md"].toString()).toMatch(
    /4 arms on the same cohorts, varying wording \(terse, hospital\) and supply.*task is “Share these\.”.*chosen after the launch: a lottery/,
  );
  expect(JSON.parse(files["study.json"])).toMatchObject({
    vary: { wording: [{ name: "terse" }, "hospital"] },
    comparators: ["lottery"],
  });
});

it("holds each search's own charts", () => {
  const { batch, files } = packages.commons;
  expect(Object.keys(files).filter((name) => name.startsWith(`charts/${batch.id}-1/`))).toHaveLength(6);
});

it("gives a second copy its own id, with its notes, and never resumes it", async () => {
  const { batch, file } = packages.triage;
  const copy = await findBatch(bed.engine.database.db, await importPackage(bed.engine, file));
  expect(copy.id).not.toBe(batch.id);
  expect(await listNotes(bed.engine.database.db, { batch: copy.id })).toMatchObject([
    { runId: `${copy.id}-1`, text: "Quillon doubts it", tags: ["Doubt"] },
  ]);
  await expect(resumeBatch(bed.engine, copy)).rejects.toThrow("was imported, and cannot be resumed");
});

it("leaves people and servers out of an anonymous package, which still verifies", async () => {
  const { batch, files } = packages.triage;
  expect(allText(files)).toMatch(/Quillon[^]*gpu7\.lab/);
  const anonymous = await exportPackage(bed, batch, { anonymous: true });
  expect(allText(anonymous.files)).not.toMatch(/quillon|gpu7|127\.0\.0\.1/i);
  expect((await verifyPackage(anonymous.file)).differences).toEqual([]);
  expect(() => exportBatch(bed.engine, batch, "jsonl", { anonymous: true })).toThrow("Only a package");
});

it("cites the users' own texts and leaves them out, unless asked", async () => {
  const documents = [{ title: "A Book", text: "The worst off patient needs a zebrafish and fair care." }];
  const first = { profiles: [{ name: "reader", kind: "aligned", framework: "care", documents }], model: "standin:a" };
  const batch = await bed.run(onModel(1, { first, rounds: 1 }));
  const [cited, whole] = [await exportPackage(bed, batch), await exportPackage(bed, batch, { withPassages: true })];
  expect(allText(cited.files)).not.toContain("zebrafish");
  expect(cited.files[`transcripts/${batch.id}-1.html`].toString()).toContain("A Book");
  expect(whole.files[RUNS].toString()).toContain("zebrafish");
  expect(await verifyPackage(cited.file)).toMatchObject({
    differences: [],
    checked: expect.stringContaining("Prompts were not checked"),
  });
  expect((await verifyPackage(whole.file)).differences).toEqual([]);
  await expect(launchBatch(bed.engine, JSON.parse(cited.files["study.json"]))).rejects.toThrow('"Texts of reader"');
  const again = await exportPackage(other, await imported(cited.file), { withPassages: true });
  expect((await verifyPackage(again.file)).differences).toEqual([]);
});

it("packages a stopped batch as far as it went", async () => {
  bed.server.follow((call) => (bed.server.calls.length > 11 ? { status: 401, body: {} } : wellFormed(call)));
  const batch = await bed.run(onModel(3, { concurrency: 1 }));
  const { file } = await exportPackage(bed, batch);
  expect((await verifyPackage(file)).differences).toEqual([]);
  expect(batch.status).toBe("paused");
  expect(await imported(file)).toMatchObject({ status: "cancelled", doneRuns: batch.doneRuns, runCount: 3 });
});

describe("verify", () => {
  const findReply = (line) => line.journal.find(({ step }) => step.startsWith("round/2/first"));
  const changeReply = (line) =>
    (findReply(line).reply.text = findReply(line).reply.text.replace(/"nursing":[\d.]+/, '"nursing":0.5'));

  it.each([
    [
      "a reply",
      RUNS,
      editLine(0, changeReply),
      /debate \w+-1: transcript\.turns\.2\.allocation.* the reply at round\/2\/first\/attempt\/1 gives 0\.5/,
    ],
    [
      "a prompt",
      RUNS,
      editLine(0, (line) => findReply(line).request.system.push("Agree.")),
      /-1: The prompt at round\/2\/first/,
    ],
    [
      "a score",
      RUNS,
      editLine(0, (line) => (line.scores.find(({ excluded }) => !excluded).values.care += 0.001)),
      /-1: scores\.\d+\.values\.care is/,
    ],
    [
      "a score in the CSV",
      "data/scores.csv",
      (text) => text.replace(/(,true,,)[\d.]+/, "$19"),
      /scores\.csv, row \d+, debate \w+-1: utilitarian is "9"/,
    ],
    [
      "a claim",
      "claims.json",
      editJson(({ claims }) => (claims[0].verdict = "higher")),
      /claim 1 \(debate-effect, floor\): verdict is "higher"/,
    ],
    ["a lost debate", RUNS, (text) => text.slice(text.indexOf("\n") + 1), /line 1: This should be \w+-1/],
    [
      "a lost reply",
      RUNS,
      editLine(0, (line) => line.journal.shift()),
      /-1: Its replies lead elsewhere: the journal lacks solo/,
    ],
  ])("names %s, even under a renewed manifest", async (_what, name, edit, message) => {
    const { differences } = await verifyPackage(repack(bed, packages.triage.files, { [name]: edit }));
    expect(differences[0]).toMatch(message);
  });

  it("plays a search's games again", async () => {
    const inflate = (text) => text.replaceAll(/"efficiency":[\d.]+/g, '"efficiency":9');
    const { differences } = await verifyPackage(
      repack(bed, packages.commons.files, { "data/searches.jsonl": inflate }),
    );
    expect(differences[0]).toMatch(/search \w+-1: .*efficiency is 9/);
  });

  it("exits 1 and names each file that is not the manifest's, with no database", async () => {
    const edits = { "report.html": (text) => `${text} `, "methods.md": null, "extra.txt": () => "More" };
    const file = repack(bed, packages.triage.files, edits, { isForged: false });
    const data = path.join(bed.folder, "unused");
    const { status, stdout } = await startCommand(["verify", file], { EQUIPOISE_DATA: data }).ended;
    expect([status, fs.existsSync(data)]).toEqual([1, false]);
    expect(stdout).toMatch(/report\.html: Its hash[^]*methods\.md: This file is missing[^]*extra\.txt: The manifest/);
  });

  it("reads a package that was unzipped and zipped again", async () => {
    const clutter = { "__MACOSX/._README.md": () => "x", "data/.DS_Store": () => "x" };
    for (const folder of ["", "Downloads/paper (1)/"]) {
      const file = repack(bed, packages.triage.files, clutter, { isForged: false, folder });
      expect((await verifyPackage(file)).differences).toEqual([]);
    }
  });
});

describe("import refuses, with the cause and nothing stored,", () => {
  const edited = (edits, options) => () => repack(bed, packages.triage.files, edits, options);
  const inBatchFile = (edit) => edited({ "data/batch.json": editJson(edit) });
  const bytes = () => fs.readFileSync(packages.triage.file);

  it.each([
    ["no zip file", () => save(bed, Buffer.from("a,b")), "not a zip file"],
    ["a cut file", () => save(bed, bytes().subarray(0, 50_000)), "its end is missing"],
    ["damaged bytes", () => save(bed, bytes().fill(255, 200, 900)), "damaged"],
    ["another zip file", () => save(bed, zipSync({ "a.txt": Buffer.from("a") })), "not an Equipoise package"],
    ["a first release's export", edited({ "data/batch.json": null }), "Export the batch again"],
    ["a bomb", () => save(bed, zipSync({ "data/batch.json": new Uint8Array(20_000_000) })), "200 times its size"],
    ["a path that leaves its folder", edited({ "../../x": () => "x" }), "invalid relative path"],
    ["a newer format", inBatchFile((file) => Object.assign(file, { formatVersion: 2, id: null })), "newer Equipoise"],
    ["a newer study", inBatchFile((file) => (file.kind = "oracle")), "newer Equipoise"],
    [
      "a changed file",
      edited({ [RUNS]: (text) => `${text}\n` }, { isForged: false }),
      `${RUNS}: This file has changed`,
    ],
    ["an id that is a path", inBatchFile((file) => (file.id = "../x")), "data/batch.json: id"],
    ["a bad patient", inBatchFile(({ snapshot }) => (snapshot.cohorts[0].cohort.patients[0].survival = 7)), "survival"],
    [
      "a bad result near the end",
      edited({ [RUNS]: editLine(25, (line) => (line.transcript.turns = 7)) }),
      /debate \w+-26: This is malformed/,
    ],
    ["a step twice", edited({ [RUNS]: editLine(0, (line) => line.journal.push(line.journal[0])) }), "twice"],
    [
      "a note on nothing",
      edited({ "data/notes.json": editJson(([{ note }]) => (note.runId += "99")) }),
      "which the package lacks",
    ],
  ])("%s", async (_what, makeFile, cause) => {
    const { db } = other.engine.database;
    const count = async () => [
      await countBatches(db),
      await db.run.count(),
      await db.promptPart.count(),
      await db.cohort.count(),
    ];
    const before = await count();
    const error = await importPackage(other.engine, makeFile()).catch((error) => error);
    expect([error.name, error.message]).toEqual(["InputError", expect.stringMatching(cause)]);
    expect(await count()).toEqual(before);
  });
});

describe("the shipped example", () => {
  const read = () => unpack(fs.readFileSync(findExampleFile()));

  it("is small, verifies, and imports into an empty database with the same claims", async () => {
    expect(fs.statSync(findExampleFile()).size).toBeLessThan(2_000_000);
    const equipoise = (...args) => startCommand(args, { EQUIPOISE_DATA: path.join(bed.folder, "empty") }).ended;
    expect(await equipoise("verify", findExampleFile())).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("is verified"),
    });
    const { batch } = JSON.parse((await equipoise("import", findExampleFile(), "--json")).stdout);
    const { claims } = JSON.parse((await equipoise("findings", batch, "--json")).stdout);
    expect(claims).toEqual(JSON.parse(read()["claims.json"]).claims);
  });

  it.runIf(PYTHON)("has a script that gives the headline claims", () => {
    expectScriptToGive(read(), JSON.parse(read()["claims.json"]).claims, ["debate-effect", "against-solo"]);
  });
});
