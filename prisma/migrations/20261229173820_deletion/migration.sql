ALTER TABLE "Cohort" ADD COLUMN "authorId" TEXT, ADD COLUMN "replacedById" TEXT;

-- An edit's origin names the cohort that it replaced.
UPDATE "Cohort" SET "replacedById" = edit.id
FROM (
  SELECT DISTINCT ON (1) substring(origin FROM '^Edited from “.*?” \(([\w-]+)\)\.') AS replaced, id
  FROM "Cohort" WHERE origin LIKE 'Edited from %' ORDER BY 1, position DESC
) edit
WHERE "Cohort".id = edit.replaced AND "Cohort"."archivedAt" IS NOT NULL;

-- Each batch gets its own copy of the parts whose hashes its requests hold.
ALTER TABLE "PromptPart" DROP CONSTRAINT "PromptPart_pkey", ADD COLUMN "batchId" TEXT;

INSERT INTO "PromptPart" ("batchId", hash, text)
SELECT used."batchId", hash, text
FROM (
  SELECT DISTINCT "batchId", hash FROM "JournalEntry", unnest(string_to_array(request, '"')) AS hash
  WHERE octet_length(hash) = 32
) used JOIN "PromptPart" USING (hash);

DELETE FROM "PromptPart" WHERE "batchId" IS NULL;

ALTER TABLE "PromptPart" ALTER COLUMN "batchId" SET NOT NULL,
ADD CONSTRAINT "PromptPart_pkey" PRIMARY KEY ("batchId", "hash"),
ADD CONSTRAINT "PromptPart_batchId_fkey" FOREIGN KEY ("batchId") REFERENCES "Batch"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Views are worked out again when they are asked for.
DELETE FROM "StoredView";

ALTER TABLE "StoredView" ADD COLUMN "batchIds" TEXT[];
