// What studies store in the database and add to the API. Kept apart from registry.ts, so that threads need not load it.
import type { StudyServices } from "@/lib/study-kit/services";
import { triageServices } from "./triage/services";

export const SERVICES: StudyServices[] = [triageServices];
