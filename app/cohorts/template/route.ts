import type { NextRequest } from "next/server";
import { authoriseRoute } from "@/app/_access/route-guards";
import { cohortDownload } from "@/app/cohorts/cohort-download";
import { TEMPLATE } from "@/lib/studies/triage/cohorts/cohort-file";

export function GET(request: NextRequest): Promise<Response> {
  return authoriseRoute(request, "reader", () => cohortDownload(request, "cohort-template", [TEMPLATE]));
}
