import path from "node:path";
import { z } from "zod";
import { inFile, readJsonFile } from "@/cli/read-file";
import { isJsonObject } from "@/lib/base/collections";
import { parseInput } from "@/lib/base/parse-input";
import { MAX_COHORTS, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { readCohortFile } from "./read-cohort-file";

const withFilesSchema = z.object({
  cohorts: z.strictObject({ files: z.array(z.string().min(1)).min(1).max(MAX_COHORTS), supply: z.string().optional() }),
});

/** The study, with any `cohorts.files` read and put inline. */
export async function readStudyFile(file: string): Promise<unknown> {
  const study = await readJsonFile(file);
  if (!isJsonObject(study) || !isJsonObject(study.cohorts) || !("files" in study.cohorts)) return study;
  const { files, supply } = (await inFile(file, () => parseInput(withFilesSchema, study))).cohorts;
  const inline: Cohort[] = [];
  for (const name of files)
    inline.push(
      ...(await readCohortFile(path.isAbsolute(name) ? name : path.join(path.dirname(file), name), { supply })),
    );
  return { ...study, cohorts: { inline } };
}
