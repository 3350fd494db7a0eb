// The registry of what studies keep in the database and add to the API. It stands apart, so that threads need not load it.
import type { StudyServices } from "@/lib/study-kit/services";
import { triageServices } from "./triage/services";

export const SERVICES: StudyServices[] = [triageServices];
