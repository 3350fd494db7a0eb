import type { NextRequest } from "next/server";
import { respond } from "@/app/_access/route";
import { cohortDownload } from "@/app/cohorts/cohort-download";
import { TEMPLATE } from "@/lib/studies/triage/cohorts/cohort-file";

export function GET(request: NextRequest): Promise<Response> {
  return respond(request, "reader", () => cohortDownload(request, "cohort-template", [TEMPLATE]));
}
