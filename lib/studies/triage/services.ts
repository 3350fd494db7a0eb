import type { StudyServices } from "@/lib/study-kit/services";
import { TRIAGE_OPERATIONS } from "./api-operations";
import { PAPER_COHORT, PAPER_COHORT_ID } from "./cohorts/paper-cohort";
import { readPrimer } from "./profiles/primers";
import { STORED_PROFILES } from "./profiles/stored-profiles";
import { loadCohortUses } from "./queries/cohort-list";
import { FRAMEWORKS } from "./scoring/frameworks";

export const triageServices: StudyServices = {
  readStartingData: () => ({
    cohorts: [{ id: PAPER_COHORT_ID, name: PAPER_COHORT.name, source: "paper", definition: PAPER_COHORT }],
    profiles: STORED_PROFILES,
    documents: FRAMEWORKS.map((framework) => ({
      id: `primer-${framework}`,
      collectionName: framework,
      ...readPrimer(framework),
    })),
  }),
  loadCohortUses,
  operations: TRIAGE_OPERATIONS,
};
