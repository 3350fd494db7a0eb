import type { NextRequest } from "next/server";
import { errorResponse, fileResponse } from "@/app/download-response";
import { formatList } from "@/lib/base/wording";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { COHORT_FILE_TYPES, cohortFile, type CohortFormat } from "@/lib/studies/triage/cohorts/cohort-file";

export async function cohortDownload(request: NextRequest, stem: string, cohorts: Cohort[]): Promise<Response> {
  const format = (request.nextUrl.searchParams.get("format") ?? "csv") as CohortFormat;
  if (!Object.hasOwn(COHORT_FILE_TYPES, format))
    return errorResponse(400, `format: Use ${formatList(Object.keys(COHORT_FILE_TYPES), "or")}.`);
  return fileResponse(`${stem}.${format}`, COHORT_FILE_TYPES[format], (await cohortFile(cohorts, format)) as BodyInit);
}
