ALTER TABLE "Cohort" ALTER COLUMN "definition" SET DATA TYPE JSON;

DROP INDEX "Score_finals_idx";
DELETE FROM "Score" WHERE NOT final;
ALTER TABLE "Score" DROP CONSTRAINT "Score_pkey", DROP COLUMN "point", DROP COLUMN "final",
    ADD COLUMN "batchId" TEXT, ADD COLUMN "position" INTEGER, ADD CONSTRAINT "Score_pkey" PRIMARY KEY ("runId", "series");
UPDATE "Score" SET "batchId" = "Run"."batchId", position = "Run".position FROM "Run" WHERE "Run".id = "runId";
ALTER TABLE "Score" ALTER COLUMN "batchId" SET NOT NULL, ALTER COLUMN "position" SET NOT NULL;

-- Prisma's schema cannot say these two. A list sorted by a metric reads this index alone.
CREATE INDEX "Score_sorting_idx" ON "Score" (series, "batchId") INCLUDE ("runId", position, "values") WHERE excluded IS NULL;

-- New keys wait in a list that one unlucky insert merges into the index, while every page waits. So keep it short.
ALTER INDEX "RunText_keys_idx" SET (gin_pending_list_limit = 512);
