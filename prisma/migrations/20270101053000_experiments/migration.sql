ALTER TABLE "Batch" ADD COLUMN "amendments" JSONB NOT NULL DEFAULT '{}';

CREATE TABLE "Wording" (
    "name" TEXT NOT NULL,
    "definition" JSONB NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,

    CONSTRAINT "Wording_pkey" PRIMARY KEY ("name")
);
