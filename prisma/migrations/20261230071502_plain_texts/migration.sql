-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "isPlain" BOOLEAN NOT NULL DEFAULT false;
