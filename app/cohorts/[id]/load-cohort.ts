import { enter } from "@/app/_access/enter";
import { readSegment, type PageProps } from "@/app/request-params";
import { findCohorts, type StoredCohort } from "@/lib/store/cohorts";

export async function storedCohortOf({ params }: PageProps<"id">): Promise<StoredCohort | undefined> {
  return (await findCohorts((await enter("reader")).db, [readSegment((await params).id)]))[0];
}
