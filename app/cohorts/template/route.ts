import type { NextRequest } from "next/server";
import { cohortDownload } from "@/app/cohorts/cohort-download";
import { TEMPLATE } from "@/lib/exports/cohort-file";

export function GET(request: NextRequest): Promise<Response> {
  return cohortDownload(request, "cohort-template", [TEMPLATE]);
}
