-- CreateTable
CREATE TABLE "FormerName" (
    "batchId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "profileName" TEXT NOT NULL,

    CONSTRAINT "FormerName_pkey" PRIMARY KEY ("batchId","name")
);

-- AddForeignKey
ALTER TABLE "FormerName" ADD CONSTRAINT "FormerName_batchId_fkey" FOREIGN KEY ("batchId") REFERENCES "Batch"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FormerName" ADD CONSTRAINT "FormerName_profileName_fkey" FOREIGN KEY ("profileName") REFERENCES "Profile"("name") ON DELETE CASCADE ON UPDATE CASCADE;
