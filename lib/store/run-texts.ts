import type { RunInput } from "@/lib/study-kit/protocol";
import type { TranscriptPart } from "@/lib/study-kit/transcript";
import { joinWords, pairKeys, stemKey, type IndexEntry } from "@/lib/transcripts/index-entry";
import type { Search, Term } from "@/lib/transcripts/search";
import type { Prepared } from "./connections";
import type { Db } from "./database";
import { Prisma } from "./generated/client";

/** Those of these runs that still exist. */
export function readResults(db: Db, runIds: string[]): Promise<{ id: string; input: RunInput; result: unknown }[]> {
  return db.$queryRaw`SELECT id, input, result FROM "Run" WHERE id = ANY(${runIds}::text[])`;
}

/** Prisma would copy these large values twice, and keep the last hundred for its error reports. */
export async function addRunTexts(prepared: Prepared, entries: (IndexEntry & { runId: string })[]): Promise<void> {
  const rows = entries.map(({ keys, parts, ...entry }) => ({
    ...entry,
    keys: keys.join(" "),
    parts: JSON.stringify(parts),
  }));
  await prepared(
    // A plan made while there were few runs would go on reading them all.
    null,
    `INSERT INTO "RunText" ("runId", keys, words, parts)
    SELECT "runId", string_to_array(keys, ' '), words, parts
    FROM json_to_recordset($1::json) AS entry("runId" text, keys text, words text, parts text)
    WHERE EXISTS (SELECT FROM "Run" WHERE id = "runId") ON CONFLICT DO NOTHING`,
    [JSON.stringify(rows)],
  );
}

export async function listUnindexedRunIds(db: Db, batchId: string): Promise<string[]> {
  const runs = await db.run.findMany({ where: { batchId, status: "done", text: null }, select: { id: true } });
  return runs.map(({ id }) => id);
}

/** Only a finished run has an entry, so two counts tell, at less cost than a join. */
export async function countUnindexedRuns(db: Db): Promise<number> {
  const [row] = await db.$queryRaw<{ missing: number }[]>`
    SELECT ((SELECT coalesce(sum("doneRuns"), 0) FROM "Batch") - (SELECT count(*) FROM "RunText"))::int AS missing`;
  return row?.missing ?? 0;
}

export async function loadParts(db: Db, runIds: string[]): Promise<Map<string, TranscriptPart[]>> {
  const rows = await db.runText.findMany({ where: { runId: { in: runIds } }, select: { runId: true, parts: true } });
  return new Map(rows.map(({ runId, parts }) => [runId, JSON.parse(parts) as TranscriptPart[]]));
}

function hasKeys({ words, stemmed }: Term): Prisma.Sql {
  const pairs = pairKeys(words);
  const keys = pairs.length > 0 ? pairs : words.map((word) => (stemmed ? stemKey(word) : word.form));
  return Prisma.sql`keys @> ${keys}::text[]`;
}

function isSettledByKeys({ words }: Term): boolean {
  return words.length === 1 || (words.length === 2 && pairKeys(words).length === 1);
}

function hasTerm(term: Term): Prisma.Sql {
  return term.stemmed ? hasKeys(term) : Prisma.sql`strpos(words, ${joinWords(term.words)}::text) > 0`;
}

function anyOf(terms: Term[], test: (term: Term) => Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(${Prisma.join(terms.map(test), " OR ")})`;
}

/**
 * What the index can tell of `run`. `IS TRUE` keeps the planner from making a join of it, which would unpack each
 * run's keys in turn: this way the index is asked once.
 */
export function indexConditions({ wanted, excluded }: Search): Prisma.Sql[] {
  const among = (where: Prisma.Sql): Prisma.Sql =>
    Prisma.sql`(run.id IN (SELECT "runId" FROM "RunText" WHERE ${where}))`;
  const groups = wanted.map((group) => anyOf(group, hasKeys));
  const unwanted = excluded.filter(isSettledByKeys);
  return [
    groups.length > 0
      ? Prisma.sql`${among(Prisma.join(groups, " AND "))} IS TRUE`
      : Prisma.sql`run.id IN (SELECT "runId" FROM "RunText")`,
    ...(unwanted.length > 0 ? [Prisma.sql`${among(anyOf(unwanted, hasKeys))} IS FALSE`] : []),
  ];
}

/** What is left to check in the words of each `run`, or null when the index has told all. */
export function phraseCondition({ wanted, excluded }: Search): Prisma.Sql | null {
  const checks = [
    ...wanted.filter((group) => !group.every(isSettledByKeys)).map((group) => anyOf(group, hasTerm)),
    ...excluded.filter((term) => !isSettledByKeys(term)).map((term) => Prisma.sql`NOT ${hasTerm(term)}`),
  ];
  if (checks.length === 0) return null;
  return Prisma.sql`(SELECT ${Prisma.join(checks, " AND ")} FROM "RunText" WHERE "runId" = run.id)`;
}
