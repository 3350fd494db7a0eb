-- DropIndex
DROP INDEX "JournalEntry_batchId_createdAt_idx";

-- AlterTable
ALTER TABLE "Batch" ADD COLUMN     "budget" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "callsAtStart" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "callsOfDone" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "doneAtStart" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "doneRuns" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "failedRuns" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "prices" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "retriedRuns" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "warnings" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "JournalEntry" ADD COLUMN     "answered" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "cacheReadTokens" INTEGER,
ADD COLUMN     "cacheWriteTokens" INTEGER;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "wasRetried" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "workerId" INTEGER;

-- CreateTable
CREATE TABLE "Spending" (
    "batchId" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "calls" INTEGER NOT NULL,
    "unmetered" INTEGER NOT NULL,
    "retries" INTEGER NOT NULL,
    "input" DOUBLE PRECISION NOT NULL,
    "output" DOUBLE PRECISION NOT NULL,
    "cacheRead" DOUBLE PRECISION NOT NULL,
    "cacheWrite" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Spending_pkey" PRIMARY KEY ("batchId","model")
);

-- CreateTable
CREATE TABLE "Price" (
    "model" TEXT NOT NULL,
    "input" DOUBLE PRECISION NOT NULL,
    "output" DOUBLE PRECISION NOT NULL,
    "cacheRead" DOUBLE PRECISION,
    "cacheWrite" DOUBLE PRECISION,

    CONSTRAINT "Price_pkey" PRIMARY KEY ("model")
);

-- CreateTable
CREATE TABLE "ProviderLimit" (
    "provider" TEXT NOT NULL,
    "inFlight" INTEGER,
    "perMinute" INTEGER,

    CONSTRAINT "ProviderLimit_pkey" PRIMARY KEY ("provider")
);

-- CreateTable
CREATE TABLE "CallSlot" (
    "id" TEXT NOT NULL,
    "workerId" INTEGER NOT NULL,
    "batchId" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "concurrency" INTEGER NOT NULL,
    "askedAt" TIMESTAMPTZ(6) NOT NULL,
    "grantedAt" TIMESTAMPTZ(6),
    "isOrphaned" BOOLEAN NOT NULL DEFAULT false,
    "hasEnded" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "CallSlot_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "StoredView" (
    "question" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "answer" TEXT NOT NULL,

    CONSTRAINT "StoredView_pkey" PRIMARY KEY ("question")
);

-- AddForeignKey
ALTER TABLE "Spending" ADD CONSTRAINT "Spending_batchId_fkey" FOREIGN KEY ("batchId") REFERENCES "Batch"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AlterTable
ALTER TABLE "Batch" ALTER COLUMN "snapshot" SET DATA TYPE JSON;

-- AlterTable
ALTER TABLE "Run" ALTER COLUMN "result" SET DATA TYPE JSON,
ALTER COLUMN "digest" SET DATA TYPE JSON;

-- Prisma's schema cannot say these two. Results and digests stay out of the rows, so that a filter reads few pages.
ALTER TABLE "Run" SET (toast_tuple_target = 700);

-- A list sorted by a metric reads this alone.
CREATE INDEX "Score_finals_idx" ON "Score" (series, "runId") INCLUDE (excluded, "values") WHERE final;

-- The running totals of the batches that already exist.
UPDATE "JournalEntry" SET
    "cacheReadTokens" = substring(reply FROM '"usage":\{"input":\w+,"output":\w+,"cacheRead":(\d{1,9}),')::int,
    "cacheWriteTokens" = substring(reply FROM '"usage":\{"input":\w+,"output":\w+,"cacheRead":\w+,"cacheWrite":(\d{1,9})\}')::int
WHERE model IS NOT NULL;

INSERT INTO "Spending" ("batchId", model, calls, unmetered, retries, input, output, "cacheRead", "cacheWrite")
SELECT "batchId", model, count(*), count(*) FILTER (WHERE "inputTokens" IS NULL OR "outputTokens" IS NULL),
    sum(jsonb_array_length(retries)), coalesce(sum("inputTokens"), 0), coalesce(sum("outputTokens"), 0),
    coalesce(sum("cacheReadTokens"), 0), coalesce(sum("cacheWriteTokens"), 0)
FROM "JournalEntry" WHERE model IS NOT NULL GROUP BY 1, 2;

UPDATE "Run" SET "wasRetried" = true WHERE id IN (SELECT "runId" FROM "JournalEntry" WHERE retries <> '[]');

UPDATE "Batch" SET
    ("doneRuns", "failedRuns", "retriedRuns") = (
        SELECT count(*) FILTER (WHERE status = 'done'), count(*) FILTER (WHERE status = 'failed'),
            count(*) FILTER (WHERE status = 'done' AND "wasRetried")
        FROM "Run" WHERE "batchId" = "Batch".id),
    "callsOfDone" = (
        SELECT count(*) FROM "JournalEntry" JOIN "Run" ON "Run".id = "runId"
        WHERE "Run"."batchId" = "Batch".id AND status = 'done' AND model IS NOT NULL);
