import type { Prepared } from "./connections";
import type { Db } from "./database";
import type { JournalEntry as EntryRow } from "./generated/client";
import type { NewOpenCall } from "./open-calls";

/** A try that a fault ended. */
export interface Retry {
  fault: string;
}

export type JournalEntry = Omit<EntryRow, "retries"> & { retries: Retry[] };
/** `closes` is the open call that it accounts for. Only an imported entry brings its own time. */
export type NewJournalEntry = Omit<JournalEntry, "createdAt"> & { closes?: string; createdAt?: Date };
/** The part of an entry that the bill is made from. */
export type Charge = Omit<
  NewJournalEntry,
  "runId" | "batchId" | "step" | "request" | "requestHash" | "reply" | "createdAt"
>;

export interface PromptPart {
  hash: string;
  text: string;
}

export type StoredPromptPart = PromptPart & { batchId: string };

export interface Receipt {
  /** False if the step already had an entry, which then stands. */
  isFirst: boolean;
  /** The run's latest. */
  claim: number;
}

/** Entries, their parts, their batches' totals and the open calls, in one statement. Gives a receipt for each entry, in order. */
export async function writeJournalEntries(
  prepared: Prepared,
  entries: NewJournalEntry[],
  parts: StoredPromptPart[],
  opened: NewOpenCall[] = [],
): Promise<Receipt[]> {
  const rows = await prepared<{ id: string; claim: number; steps: string[] | null }>(
    "journal",
    `
    WITH parts AS (
      INSERT INTO "PromptPart" ("batchId", hash, text)
      SELECT * FROM json_to_recordset($1::json) AS part("batchId" text, hash text, text text) ORDER BY 1, 2
      ON CONFLICT DO NOTHING),
    opened AS (
      INSERT INTO "OpenCall" (id, "runId", "batchId", step, model, "workerId", "estimatedInput", "estimatedOutput")
      SELECT * FROM json_to_recordset($4::json) AS call(
        id text, "runId" text, "batchId" text, step text, model text, "workerId" int, "estimatedInput" int, "estimatedOutput" int)
      ON CONFLICT DO NOTHING),
    closed AS (DELETE FROM "OpenCall" WHERE id = ANY($5::text[])),
    written AS (
      INSERT INTO "JournalEntry" ("runId", step, "batchId", model, "requestHash", request, reply, retries, "inputTokens",
        "outputTokens", "cacheReadTokens", "cacheWriteTokens", "estimatedInput", "estimatedOutput", answered, "durationMs",
        "createdAt")
      SELECT "runId", step, "batchId", model, "requestHash", request, reply, retries, "inputTokens", "outputTokens",
        "cacheReadTokens", "cacheWriteTokens", "estimatedInput", "estimatedOutput", answered, "durationMs",
        coalesce("createdAt", now())
      FROM json_to_recordset($2::json) AS entry(
        "runId" text, step text, "batchId" text, model text, "requestHash" text, request text, reply text, retries jsonb,
        "inputTokens" int, "outputTokens" int, "cacheReadTokens" int, "cacheWriteTokens" int,
        "estimatedInput" int, "estimatedOutput" int, answered boolean, "durationMs" int, "createdAt" timestamptz)
      ON CONFLICT DO NOTHING
      RETURNING "runId", step, "batchId", model, answered, retries, "inputTokens", "outputTokens", "cacheReadTokens",
        "cacheWriteTokens", "estimatedInput", "estimatedOutput"),
    billed AS (
      INSERT INTO "Spending" AS total ("batchId", model, calls, unmetered, estimated, retries, input, output,
        "cacheRead", "cacheWrite", "estimatedInput", "estimatedOutput", "lastFault", "lastFaultAt")
      SELECT "batchId", model, count(*) FILTER (WHERE answered),
        count(*) FILTER (WHERE ("inputTokens" IS NULL OR "outputTokens" IS NULL) AND "estimatedInput" IS NULL), count("estimatedInput"),
        sum(jsonb_array_length(retries)), coalesce(sum("inputTokens"), 0), coalesce(sum("outputTokens"), 0),
        coalesce(sum("cacheReadTokens"), 0), coalesce(sum("cacheWriteTokens"), 0),
        coalesce(sum("estimatedInput"), 0), coalesce(sum("estimatedOutput"), 0),
        max(retries -> 0 ->> 'fault'), max(now()) FILTER (WHERE retries <> '[]')
      FROM written WHERE model IS NOT NULL GROUP BY 1, 2 ORDER BY 1, 2
      ON CONFLICT ("batchId", model) DO UPDATE SET calls = total.calls + excluded.calls,
        unmetered = total.unmetered + excluded.unmetered, estimated = total.estimated + excluded.estimated,
        retries = total.retries + excluded.retries, input = total.input + excluded.input, output = total.output + excluded.output,
        "cacheRead" = total."cacheRead" + excluded."cacheRead", "cacheWrite" = total."cacheWrite" + excluded."cacheWrite",
        "estimatedInput" = total."estimatedInput" + excluded."estimatedInput",
        "estimatedOutput" = total."estimatedOutput" + excluded."estimatedOutput",
        "lastFault" = coalesce(excluded."lastFault", total."lastFault"), "lastFaultAt" = coalesce(excluded."lastFaultAt", total."lastFaultAt"))
    SELECT id, (SELECT claim FROM "Run" WHERE "Run".id = run.id), (SELECT json_agg(step) FROM written WHERE "runId" = run.id) AS steps
    FROM (SELECT DISTINCT unnest($3::text[]) AS id) run`,
    [
      JSON.stringify(parts),
      JSON.stringify(entries),
      entries.map(({ runId }) => runId),
      JSON.stringify(opened),
      entries.flatMap(({ closes }) => closes ?? []),
    ],
  );
  const runs = new Map(rows.map(({ id, claim, steps }) => [id, { claim, steps: new Set(steps) }]));
  return entries.map(({ runId, step }) => ({
    claim: runs.get(runId)?.claim ?? 0,
    isFirst: runs.get(runId)?.steps.delete(step) ?? false,
  }));
}

/** The start of the names of a step's tries that gave no result. */
export function prefixFailedTries(step: string): string {
  return `${step}/unanswered/`;
}

/** With `step`, only that one and its failed tries. */
export function readJournal(db: Db, runIds: string[], step?: string): Promise<JournalEntry[]> {
  const ofStep = step === undefined ? {} : { OR: [{ step }, { step: { startsWith: prefixFailedTries(step) } }] };
  const entries = db.journalEntry.findMany({
    where: { runId: { in: runIds }, ...ofStep },
    orderBy: [{ createdAt: "asc" }, { step: "asc" }],
  });
  return entries as unknown as Promise<JournalEntry[]>;
}

export async function readPromptParts(db: Db, batchIds: string[], hashes: string[]): Promise<Map<string, string>> {
  const parts = await db.$queryRaw<
    PromptPart[]
  >`SELECT hash, text FROM "PromptPart" WHERE "batchId" = ANY(${batchIds}::text[]) AND hash = ANY(${hashes}::text[])`;
  return new Map(parts.map(({ hash, text }) => [hash, text]));
}

export type JournalCharge = Omit<JournalEntry, "request" | "reply">;

/** The entries without their texts. */
export function readCharges(db: Db, runIds: string[]): Promise<JournalCharge[]> {
  return db.journalEntry.findMany({
    where: { runId: { in: runIds } },
    omit: { request: true, reply: true },
    orderBy: [{ createdAt: "asc" }, { step: "asc" }],
  }) as unknown as Promise<JournalCharge[]>;
}
