-- CreateTable
CREATE TABLE "RunText" (
    "runId" TEXT NOT NULL,
    "keys" TEXT[],
    "words" TEXT NOT NULL,
    "parts" TEXT NOT NULL,

    CONSTRAINT "RunText_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "Star" (
    "runId" TEXT NOT NULL,

    CONSTRAINT "Star_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "Note" (
    "id" TEXT NOT NULL,
    "position" SERIAL NOT NULL,
    "runId" TEXT NOT NULL,
    "runTitle" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "heading" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "quotation" TEXT NOT NULL,
    "start" INTEGER,
    "text" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Note_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "NoteTag" (
    "noteId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "NoteTag_pkey" PRIMARY KEY ("noteId","key")
);

-- CreateIndex
CREATE INDEX "RunText_keys_idx" ON "RunText" USING GIN ("keys");

-- CreateIndex
CREATE UNIQUE INDEX "Note_position_key" ON "Note"("position");

-- CreateIndex
CREATE INDEX "Note_runId_idx" ON "Note"("runId");

-- CreateIndex
CREATE INDEX "NoteTag_key_idx" ON "NoteTag"("key");

-- AddForeignKey
ALTER TABLE "RunText" ADD CONSTRAINT "RunText_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Star" ADD CONSTRAINT "Star_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Note" ADD CONSTRAINT "Note_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "NoteTag" ADD CONSTRAINT "NoteTag_noteId_fkey" FOREIGN KEY ("noteId") REFERENCES "Note"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Prisma's schema cannot say the rest. Keys are compared byte by byte, whatever the server's locale.
ALTER TABLE "RunText" ALTER COLUMN "keys" TYPE TEXT[] COLLATE "C";

-- The large values stay out of the rows, so that a search for a common word reads few pages.
ALTER TABLE "RunText" SET (toast_tuple_target = 128);

-- With statistics, the planner would answer a common word by unpacking every run's keys, and ANALYZE would be slow.
ALTER TABLE "RunText" ALTER COLUMN "keys" SET STATISTICS 0,
    ALTER COLUMN "words" SET STATISTICS 0,
    ALTER COLUMN "parts" SET STATISTICS 0;
