import { readSegment, type PageProps } from "@/app/request-params";
import { getDashboard } from "@/lib/runtime";
import { findCohorts, type StoredCohort } from "@/lib/store/cohorts";

export async function storedCohortOf({ params }: PageProps<"id">): Promise<StoredCohort | undefined> {
  return (await findCohorts((await getDashboard()).db, [readSegment((await params).id)]))[0];
}
