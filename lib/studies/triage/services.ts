import type { StudyServices } from "@/lib/study-kit/services";
import { TRIAGE_OPERATIONS } from "./api-operations";
import { PAPER_COHORT, PAPER_COHORT_ID } from "./cohorts/paper-cohort";
import { readPrimer } from "./profiles/primers";
import { PRIMER_NAMES, STORED_PROFILES } from "./profiles/stored-profiles";
import { loadCohortUses } from "./queries/cohort-list";

export const triageServices: StudyServices = {
  readStartingData: () => ({
    cohorts: [{ id: PAPER_COHORT_ID, name: PAPER_COHORT.name, source: "paper", definition: PAPER_COHORT }],
    profiles: STORED_PROFILES,
    documents: PRIMER_NAMES.map((name) => ({ id: `primer-${name}`, collectionName: name, ...readPrimer(name) })),
  }),
  loadCohortUses,
  operations: TRIAGE_OPERATIONS,
};
