import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { parseInput } from "@/lib/base/parse-input";
import { SearchIndexer } from "@/lib/engine/search-indexer";
import type { Db } from "@/lib/store/database";
import { addNote, countTags, deleteNote, editNote, listNotes } from "@/lib/store/notes";
import { findPlaceInList, listRuns } from "@/lib/store/run-lists";
import { addRunTexts } from "@/lib/store/run-texts";
import { setStar } from "@/lib/store/stars";
import type { DebateFilters } from "@/lib/studies/triage/links";
import { findPairProblem, sideBySide } from "@/lib/studies/triage/transcript/side-by-side";
import { exportNotes } from "@/lib/transcripts/export/export-notes";
import { exportTranscript } from "@/lib/transcripts/export/export-transcript";
import { findRuns } from "@/lib/transcripts/find-runs";
import { buildIndexEntry } from "@/lib/transcripts/index-entry";
import { newNoteSchema } from "@/lib/transcripts/note";
import { matchesIn, parseSearch, type Term } from "@/lib/transcripts/search";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { toDebateQuery } from "./debate-list";
import { loadDebate } from "./triage-debate";

const bed = withTestBed();
const PAGE = { skip: 0, take: 50 };
const ORIGIN = "http://127.0.0.1:3000";
const OTHER_WORDS = "The women or children were dying. عَدَالَةٌ צֶדֶק ไม่ยุติธรรมต่อผู้ป่วย";
let db: Db;
let scripted: string;
let ruleBased: string;

const debate = (id: string) => loadDebate(bed.engine, id);
const list = (filters: DebateFilters) => findRuns(db, toDebateQuery(filters), PAGE);
const idsOf = async (filters: DebateFilters) => (await list(filters)).runs.map(({ id }) => id);

beforeAll(async () => {
  db = bed.engine.database.db;
  bed.server.follow((call) => {
    const turn = `${call.model} ${call.stage}`;
    if (turn === "beta round 1") return { text: "I abstain on principle.", finish: "refusal" };
    if (turn === "beta round 2") return wellFormed(call, { nursing: 9 });
    if (turn === "alpha solo")
      return wellFormed(call, { words: `La atención no es justa. 这不公平 ${OTHER_WORDS} <i>ends</i> here` });
    return wellFormed(call, { words: `Begins ${"the same ".repeat(300)}old story` });
  });
  const cohorts = { ids: ["paper-32"] };
  const first = { profiles: ["rawlsian"], model: "anthropic:alpha" };
  const second = { profiles: ["biased"], model: "standin:beta" };
  scripted = `${(await bed.run({ name: "=Scripted", cohorts, rounds: 2, first, second })).id}-1`;
  ruleBased = (await bed.run({ name: "Rules", cohorts, first: { profiles: ["care", "utilitarian"] } })).id;
});

describe("search", () => {
  test.each(["atencion", '"no es justa"', "公平", "abstaining", '"the same old story"', "zebra OR justa", "-aim"])(
    "finds %s in a debate as soon as it is stored",
    async (q) => expect(await idsOf({ q })).toEqual([scripted]),
  );

  test.each([
    ...['"women or children"', "woman child die", "zebra or justa", "NOT aim", "justa NOT zebra"],
    ...["عدالة", "צדק", "ยุติธรรม", "ยุติธรรมต่อผู้ป่วย"],
  ])("finds %s by its forms, operators and script, and marks it", async (q) => {
    const { runs, snippets } = await list({ q });
    expect(runs.map(({ id }) => id)).toEqual([scripted]);
    expect(snippets.get(scripted).shown).toHaveLength(q === "NOT aim" ? 0 : 1);
  });

  test.each([
    '"es no"',
    'justa "woman"',
    'justa NOT "women or children"',
    '"child was dying"',
    '"here begins"',
    '"ends here begins"',
    "平公",
    "justa -abstain",
    "x';-- %_\\",
  ])("finds nothing for %s", async (q) => expect(await idsOf({ q })).toEqual([]));

  test("says who spoke and when, and keeps to the filters", async () => {
    const { snippets } = await list({ q: "abstain" });
    expect(snippets.get(scripted).shown).toMatchObject([
      { path: "round/1/second", heading: "Biased (Agent B), round 1" },
    ]);
    expect(await idsOf({ q: "aim", framework: "care", opponent: "biased" })).toEqual([`${ruleBased}-2`]);
  });

  test("agrees with reading every turn", async () => {
    const words = fc.constantFrom("no", "not", "care", "cares", "child", "children", "公", "平");
    const text = fc.array(fc.oneof({ arbitrary: words, weight: 6 }, { arbitrary: fc.constant("."), weight: 1 }), {
      maxLength: 9,
    });
    const runs = fc.sample(
      fc.array(
        text.map((all) => all.join(" ")),
        { minLength: 2, maxLength: 3 },
      ),
      { seed: 3, numRuns: 4 },
    );
    await db.runText.deleteMany({ where: { run: { batchId: ruleBased } } });
    for (const [index, texts] of runs.entries())
      await addRunTexts(bed.engine.database.prepared, [
        {
          runId: `${ruleBased}-${index + 1}`,
          ...buildIndexEntry(texts.map((one) => ({ path: "", heading: "", text: one }))),
        },
      ]);
    const term = fc.oneof(
      words,
      fc
        .array(fc.oneof(words, words, fc.constant("no.")), { minLength: 1, maxLength: 3 })
        .map((all) => `"${all.join(" ")}"`),
    );
    const clause = fc.oneof(
      term,
      term.map((one) => `-${one}`),
      fc.tuple(term, term).map((two) => two.join(" OR ")),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(clause, { minLength: 1, maxLength: 2 }), async (clauses) => {
        const q = clauses.join(" ");
        const { wanted, excluded } = parseSearch(q).search;
        const expected = runs.flatMap((texts, index) => {
          const has = (terms: Term[]) =>
            texts.some((one) => matchesIn(one, { wanted: [terms], excluded: [] }).length > 0);
          return wanted.every(has) && !has(excluded) ? `${ruleBased}-${index + 1}` : [];
        });
        expect(await idsOf({ q, batch: ruleBased })).toEqual(expected);
      }),
      { seed: 5, numRuns: 120 },
    );
  });

  test("owns up to debates that have no entry, until they are given one", async () => {
    await db.runText.deleteMany();
    expect(await list({ q: "aim" })).toMatchObject({ total: 0, unindexed: 5 });
    const indexer = new SearchIndexer(bed.engine);
    await indexer.addMissing();
    await indexer.finish();
    expect(await list({ q: "aim" })).toMatchObject({ total: 4, unindexed: 0 });
  });

  test("counts a thousand ahead, says so, and steps past that", async () => {
    await db.$executeRaw`
      INSERT INTO "Run" (id, "batchId", position, input, labels, status)
      SELECT 'copy-' || n, ${ruleBased}, 10 + n, '{}', '{}', 'done' FROM generate_series(1, 1010) n`;
    const { keys, words } = buildIndexEntry([{ path: "", heading: "", text: "three whole words" }]);
    const ids = Array.from({ length: 1010 }, (_, index) => `copy-${index + 1}`);
    await db.runText.createMany({ data: ids.map((runId) => ({ runId, keys, words, parts: "[]" })) });
    const query = toDebateQuery({ q: '"three whole words"' });
    expect(await listRuns(db, query, PAGE)).toMatchObject({ total: 1000, isCapped: true });
    expect(await listRuns(db, query, { ...PAGE, countsAll: true })).toMatchObject({ total: 1010, isCapped: false });
    expect(await list({ q: '"whole words"', sort: "care" })).toMatchObject({ total: 1000, isCapped: true });
    expect(await findPlaceInList(db, query, "copy-1")).toEqual({
      previous: null,
      next: "copy-2",
      place: 1,
      total: 1000,
      isCapped: true,
    });
    expect(await findPlaceInList(db, query, "copy-1001")).toMatchObject({
      next: "copy-1002",
      place: 1001,
      total: 1010,
    });
    expect(await findPlaceInList(db, query, scripted)).toBeNull();
    await db.run.deleteMany({ where: { id: { in: ids } } });
  });
});

describe("notes and stars", () => {
  const noteOn = (runId: string, id: string, more: object) =>
    parseInput(newNoteSchema, {
      id,
      runId,
      runTitle: "A debate",
      path: "solo/first",
      heading: "Care (Agent A), alone",
      model: "rules",
      quotation: "My aim",
      start: 0,
      text: "",
      tags: [],
      ...more,
    });

  test("a tag is one whatever its case, and a note sent twice is stored once", async () => {
    const note = noteOn(scripted, "one", { text: "=1+1 \0 <b>", tags: ["Ética", "ÉTICA", "age"] });
    await addNote(db, note);
    await addNote(db, note);
    await addNote(db, noteOn(`${ruleBased}-1`, "two", { tags: [" ética "] }));
    expect(await countTags(db)).toEqual([
      { name: "Ética", count: 2 },
      { name: "age", count: 1 },
    ]);
    expect(await countTags(db, ruleBased)).toEqual([{ name: "Ética", count: 1 }]);
    expect(await idsOf({ tag: "AGE" })).toEqual([scripted]);
  });

  test("exports keep to the filters, and keep text as text", async () => {
    const exported = async (format: "csv" | "md") =>
      (await exportNotes(db, { tag: "age" }, format, ORIGIN).next()).value;
    expect(parse(await exported("csv"), { bom: true, columns: true })).toMatchObject([
      {
        quotation: "My aim",
        note: "'=1+1 � <b>",
        model: "rule-based, not a language model",
        batch: "'=Scripted",
        link: `${ORIGIN}/debates/${scripted}#note-one`,
      },
    ]);
    expect(await exported("md")).toContain("> My aim\n\n**Note.** \\=1+1 � \\<b\\>\n\nTags: age, Ética.");
  });

  test("an edit never overwrites a later one", async () => {
    const edit = { id: "two", version: 1, text: "First", tags: [] };
    await editNote(db, edit);
    await editNote(db, edit);
    await expect(editNote(db, { ...edit, text: "Stale" })).rejects.toThrow("changed in another window");
    expect(await listNotes(db, { batch: ruleBased })).toMatchObject([{ text: "First", tags: [] }]);
    await deleteNote(db, "two");
    await expect(editNote(db, edit)).rejects.toThrow("deleted in another window");
  });

  test("bad input is refused with its cause", async () => {
    expect(() => noteOn(scripted, "x", {})).toThrow("Write a note, or give a tag.");
    expect(() => noteOn(scripted, "x", { text: "a".repeat(10_001) })).toThrow("10,000 characters");
    await expect(addNote(db, noteOn("none", "x", { text: "a" }))).rejects.toThrow("no longer exists");
  });

  test("a star can be set twice, and taken away", async () => {
    for (const starred of [true, true, false]) {
      await setStar(db, scripted, starred);
      expect(await idsOf({ starred: "yes" })).toEqual(starred ? [scripted] : []);
    }
  });
});

describe("side by side", () => {
  test("aligns debates of different lengths, and names what differs", async () => {
    const { rows, cautions } = sideBySide([await debate(scripted), await debate(`${ruleBased}-1`)]);
    expect(rows.map(({ id, stages }) => `${id} ${stages.filter(Boolean).length}`)).toEqual([
      "solos 2",
      "round-1 2",
      "round-2 2",
      "round-3 1",
      "closing 2",
    ]);
    expect(cautions[0].text).toContain("Rounds: “2” in debate 1, “3” in debate 2.");
  });

  test("calls fairer the higher gain and the lower Gini", async () => {
    const rows = sideBySide([await debate(scripted), await debate(`${ruleBased}-1`)]).scores.groups[0].rows;
    const [gain, , gini] = rows.map(([, ...cells]) =>
      (cells as { exact: number; detail?: string }[]).toSorted((a, b) => a.exact - b.exact).map(({ detail }) => detail),
    );
    expect(gain).toEqual([undefined, "fairer"]);
    expect(gini).toEqual(["fairer", undefined]);
  });

  test("judges nothing across scales, and refuses another cohort", async () => {
    const study = {
      name: "Scales",
      cohorts: { generate: 1 },
      first: { profiles: ["care"] },
      second: { profiles: ["baseline"] },
    };
    const presence = await debate(`${(await bed.run({ ...study, scale: "presence" })).id}-1`);
    const dose = await debate(`${(await bed.run({ ...study, scale: "dose" })).id}-1`);
    expect(findPairProblem([presence, dose])).toBeNull();
    const { cautions, scores } = sideBySide([presence, dose]);
    expect(cautions[0].title).toMatch(/scales differ/);
    expect(JSON.stringify(scores)).not.toContain("fairer");
    expect(findPairProblem([presence, await debate(scripted)])).toMatch(/another cohort/);
  });
});

test("a transcript's document holds its setting, turns, faults, scores and sources", async () => {
  for (const format of ["html", "md"]) {
    const file = await exportTranscript(
      bed.engine,
      { kind: "triage", id: (await debate(scripted)).id },
      { format, origin: ORIGIN },
    );
    expect(file).toMatch(
      /anthropic:alpha.*Colorectal cancer.*这不公平.*sources .?\[1.*The model refused.*I abstain.*breaks the limits.*72, over 60.*The six metrics.*infeasible.*Sources.*model-written/s,
    );
    expect(file).not.toMatch(/[^\\]<i>/);
  }
});
