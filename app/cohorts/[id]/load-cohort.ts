import { authorisePage } from "@/app/_access/page-guards";
import { readSegment, type PageProps } from "@/app/request-params";
import { findCohorts, type StoredCohort } from "@/lib/store/cohorts";

export async function findRequestedCohort({ params }: PageProps<"id">): Promise<StoredCohort | undefined> {
  return (await findCohorts((await authorisePage("reader")).db, [readSegment((await params).id)]))[0];
}
