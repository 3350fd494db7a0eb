import type { Operation } from "@/lib/api/operation";
import type { StartingData } from "@/lib/store/contents";
import type { Db } from "@/lib/store/database";

/** For a study that stores more than its batches, or has operations of its own in the API. */
export interface StudyServices {
  readStartingData(): StartingData;
  /** Maps each batch's id to the ids of the stored cohorts that the batch has copied. */
  loadCohortUses(db: Db): Promise<Map<string, string[]>>;
  operations: Operation[];
}
