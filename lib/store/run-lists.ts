import type { Labels } from "@/lib/study-kit/protocol";
import type { ScoreRow } from "@/lib/study-kit/scorer";
import { tagKey } from "@/lib/transcripts/note";
import type { Search } from "@/lib/transcripts/search";
import type { Db } from "./database";
import { Prisma } from "./generated/client";
import { indexConditions, phraseCondition } from "./run-texts";
import type { RunStatus } from "./runs";

export interface RunQuery {
  kind: string;
  batchId?: string;
  /** A run matches when its labels contain these. */
  labels: Labels;
  /** A run matches when one of the labels `seats` names this profile, as it was called when the run's batch ran. */
  profile?: { name: string; seats: readonly string[] };
  /** A finished run's outcome, or any other run's status. */
  outcome?: string;
  search?: Search;
  /** A run matches when one of its notes has this tag. */
  tag?: string;
  starred?: boolean;
  exceptId?: string;
  /** This run matches whatever its outcome, tags and star, since those can change while it is being read. */
  openId?: string;
  /** A run matches when one of its scores has a value of this name. */
  having?: string;
  /** A run matches when the run that reads it in this other batch has a score of this name. */
  found?: { batchId: string; name: string };
  /** The series whose last scores are listed and sorted by. */
  series: string;
  sort?: { measure: string; descending: boolean };
}

export interface ListedRun {
  id: string;
  batchId: string;
  batchName: string;
  position: number;
  labels: Labels;
  status: RunStatus;
  outcome: string | null;
  excluded: string | null;
  values: ScoreRow["values"] | null;
  starred: boolean;
  noteCount: number;
}

export interface RunCount {
  total: number;
  /** True if counting stopped at the cap, so more than `total` runs match. */
  isCapped: boolean;
}

export interface PlaceInList extends RunCount {
  previous: string | null;
  next: string | null;
  place: number;
}

/** A search stops counting this far beyond the runs skipped, so that a common word is as quick as a rare one. */
const COUNTED_AHEAD = 1000;

function hasProfile({ name, seats }: NonNullable<RunQuery["profile"]>): Prisma.Sql {
  const inSeats = seats.map(
    (seat) => Prisma.sql`
      (run."batchId", run.labels ->> ${seat}::text) IN (SELECT "batchId", name FROM "FormerName" WHERE "profileName" = ${name})
      OR run.labels ->> ${seat}::text = ${name} AND run."batchId" NOT IN (SELECT "batchId" FROM "FormerName" WHERE name = ${name})`,
  );
  return Prisma.sql`(${Prisma.join(inSeats, " OR ")})`;
}

function conditions(query: RunQuery): Prisma.Sql {
  const { kind, batchId, labels, profile, outcome, search, tag, starred, exceptId, openId, having, found } = query;
  const orOpen = openId ? Prisma.sql`OR run.id = ${openId}` : Prisma.empty;
  // Unlike OR, this lets the planner start from the few runs that have the star or the tag.
  const andOpen = openId ? Prisma.sql`UNION ALL SELECT ${openId}::text` : Prisma.empty;
  const all = [
    Prisma.sql`batch.kind = ${kind}`,
    Object.keys(labels).length > 0 && Prisma.sql`run.labels @> ${JSON.stringify(labels)}::text::jsonb`,
    profile && hasProfile(profile),
    batchId && Prisma.sql`run."batchId" = ${batchId}`,
    outcome && Prisma.sql`(coalesce(run.outcome, run.status::text) = ${outcome} ${orOpen})`,
    exceptId && Prisma.sql`run.id <> ${exceptId}`,
    having && Prisma.sql`run.id IN (SELECT "runId" FROM "Score" WHERE jsonb_exists("values", ${having}))`,
    found &&
      Prisma.sql`run.id IN (SELECT reader.labels ->> 'source' FROM "Run" reader JOIN "Score" ON "runId" = reader.id
        WHERE reader."batchId" = ${found.batchId} AND jsonb_exists("values", ${found.name}))`,
    starred && Prisma.sql`run.id IN (SELECT "runId" FROM "Star" ${andOpen})`,
    tag &&
      Prisma.sql`run.id IN (SELECT "runId" FROM "Note" JOIN "NoteTag" ON "noteId" = "Note".id WHERE key = ${tagKey(tag)} ${andOpen})`,
    ...(search ? indexConditions(search) : []),
  ];
  return Prisma.join(all.filter(Boolean), " AND ");
}

function withScore({ series }: RunQuery): Prisma.Sql {
  return Prisma.sql`LEFT JOIN "Score" score ON score."runId" = run.id AND score.series = ${series}`;
}

/** Runs whose score is missing or excluded sort last, whichever the direction. */
function ordering({ sort }: RunQuery): Prisma.Sql {
  const newestBatchFirst = Prisma.sql`batch.position DESC, run.position`;
  if (!sort) return newestBatchFirst;
  return Prisma.sql`(score."values" ->> ${sort.measure}::text)::float8
    ${Prisma.raw(sort.descending ? "DESC" : "ASC")} NULLS LAST, ${newestBatchFirst}`;
}

/** The list's ids in order, up to one more than `cap`. */
function selectIds(query: RunQuery, cap: number | null): Prisma.Sql {
  const hasPhrases = (query.search && phraseCondition(query.search)) ?? Prisma.sql`true`;
  const limit = cap === null ? Prisma.empty : Prisma.sql`LIMIT ${cap + 1}`;
  // The first query reads each batch's runs in index order, and stops at the cap. It is not used with a narrow filter,
  // for which the planner would scan the whole table once for each batch.
  const isNarrowed =
    Object.keys(query.labels).length > 0 ||
    Boolean(query.profile ?? query.outcome ?? query.tag ?? query.having ?? query.found ?? query.starred);
  if (cap !== null && !query.sort && !isNarrowed) {
    return Prisma.sql`
      SELECT run.id FROM (SELECT id, kind, position FROM "Batch" ORDER BY position DESC) batch, LATERAL (
        SELECT run.id, run.position FROM "Run" run
        WHERE run."batchId" = batch.id AND ${conditions(query)} AND ${hasPhrases} ORDER BY run.position ${limit}
      ) run ORDER BY ${ordering(query)} ${limit}`;
  }
  // OFFSET 0 makes PostgreSQL sort the runs before it checks any phrase, so that checking stops at the cap.
  return Prisma.sql`
    SELECT id FROM (
      SELECT run.id FROM "Run" run JOIN "Batch" batch ON batch.id = run."batchId"
      ${query.sort ? Prisma.sql`${withScore(query)} AND score.excluded IS NULL` : Prisma.empty}
      WHERE ${conditions(query)} ORDER BY ${ordering(query)} OFFSET 0
    ) run WHERE ${hasPhrases} ${limit}`;
}

/** A table of one row, with the array `ids`. */
function listedIds(query: RunQuery, cap: number | null): Prisma.Sql {
  return Prisma.sql`(SELECT ARRAY(${selectIds(query, cap)}) AS ids OFFSET 0) listed`;
}

function findCap({ search }: RunQuery, skipped: number): number | null {
  return search ? skipped + COUNTED_AHEAD : null;
}

function countUpTo(cap: number | null, found: number): RunCount {
  return { total: Math.min(found, cap ?? found), isCapped: cap !== null && found > cap };
}

export async function listRuns(
  db: Db,
  query: RunQuery,
  { skip, take, countsAll = false }: { skip: number; take: number; countsAll?: boolean },
): Promise<{ runs: ListedRun[] } & RunCount> {
  const cap = countsAll ? null : findCap(query, skip);
  const [{ ids, found }] = await db.$queryRaw<[{ ids: string[]; found: number }]>`
    SELECT to_json(ids[${skip + 1}::int : ${skip + take}::int]) AS ids, cardinality(ids) AS found FROM ${listedIds(query, cap)}`;
  const runs = await db.$queryRaw<ListedRun[]>`
    SELECT run.id, run."batchId", batch.name AS "batchName", run.position, run.labels, run.status::text, run.outcome,
      score.excluded, score."values", EXISTS (SELECT 1 FROM "Star" WHERE "runId" = run.id) AS starred,
      (SELECT count(*)::int FROM "Note" WHERE "runId" = run.id) AS "noteCount"
    FROM "Run" run JOIN "Batch" batch ON batch.id = run."batchId" ${withScore(query)}
    WHERE run.id = ANY(${ids}::text[]) ORDER BY array_position(${ids}::text[], run.id)`;
  return { runs, ...countUpTo(cap, found) };
}

async function placeWithin(db: Db, query: RunQuery, runId: string, cap: number | null): Promise<PlaceInList | null> {
  const [row] = await db.$queryRaw<Omit<PlaceInList, "isCapped">[]>`
    SELECT ids[place - 1] AS previous, ids[place + 1] AS next, place, cardinality(ids) AS total
    FROM ${listedIds(query, cap)}, array_position(ids, ${runId}::text) AS place`;
  if (!row) return null;
  const count = countUpTo(cap, row.total);
  if (row.place && row.place <= count.total) return { ...row, ...count };
  return count.isCapped ? placeWithin(db, query, runId, null) : null;
}

/** Null when the run is not in the list. */
export function findPlaceInList(db: Db, query: RunQuery, runId: string): Promise<PlaceInList | null> {
  return placeWithin(db, { ...query, openId: runId }, runId, findCap(query, 0));
}
