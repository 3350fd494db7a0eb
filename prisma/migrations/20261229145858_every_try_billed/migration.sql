-- AlterTable
ALTER TABLE "Batch" ADD COLUMN     "pendingWaiver" TEXT,
ADD COLUMN     "waivers" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "JournalEntry" ADD COLUMN     "estimatedInput" INTEGER,
ADD COLUMN     "estimatedOutput" INTEGER;

-- AlterTable
ALTER TABLE "Spending" ADD COLUMN     "estimated" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "estimatedInput" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "estimatedOutput" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "lastFault" TEXT,
ADD COLUMN     "lastFaultAt" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "OpenCall" (
    "id" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "batchId" TEXT NOT NULL,
    "step" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "workerId" INTEGER NOT NULL,
    "estimatedInput" INTEGER NOT NULL,
    "estimatedOutput" INTEGER NOT NULL,
    "isDropped" BOOLEAN NOT NULL DEFAULT false,
    "startedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "OpenCall_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TrialCall" (
    "id" SERIAL NOT NULL,
    "model" TEXT NOT NULL,
    "retries" JSONB NOT NULL,
    "inputTokens" INTEGER,
    "outputTokens" INTEGER,
    "cacheReadTokens" INTEGER,
    "cacheWriteTokens" INTEGER,
    "estimatedInput" INTEGER,
    "estimatedOutput" INTEGER,
    "answered" BOOLEAN NOT NULL,
    "durationMs" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "TrialCall_pkey" PRIMARY KEY ("id")
);

-- AddForeignKey
ALTER TABLE "OpenCall" ADD CONSTRAINT "OpenCall_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
