import type { NextRequest } from "next/server";
import { authoriseRoute } from "@/app/_access/route-guards";
import { cohortDownload } from "@/app/cohorts/cohort-download";
import { errorResponse } from "@/app/download-response";
import { readQuery } from "@/app/request-params";
import { formatCount } from "@/lib/base/wording";
import { findCohorts, listCohorts } from "@/lib/store/cohorts";
import { cohortSchema, MAX_COHORTS } from "@/lib/studies/triage/cohorts/cohort";
import { toCohortFilter } from "@/lib/studies/triage/queries/cohort-list";

/** One cohort by its `id`, or all that match the list's filters. */
export function GET(request: NextRequest): Promise<Response> {
  return authoriseRoute(request, "reader", async ({ db }) => {
    const query = await readQuery(Promise.resolve(Object.fromEntries(request.nextUrl.searchParams)));
    const stored = query.id
      ? await findCohorts(db, [query.id])
      : (await listCohorts(db, toCohortFilter(query), { take: MAX_COHORTS + 1 })).cohorts;
    if (!stored[0]) return errorResponse(404, "No cohort matches.");
    if (stored.length > MAX_COHORTS)
      return errorResponse(400, `A file holds at most ${formatCount(MAX_COHORTS)} cohorts. Narrow the search.`);
    return cohortDownload(
      request,
      stored.length === 1 ? `cohort-${stored[0].id}` : "cohorts",
      stored.map(({ definition }) => cohortSchema.parse(definition)),
    );
  });
}
