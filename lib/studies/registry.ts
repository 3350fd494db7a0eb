import { commonsStudy } from "./commons/commons-study";
import type { Kind } from "@/lib/study-kit/kinds";
import type { StudyKind } from "@/lib/study-kit/study-kind";
import { triageStudy } from "./triage/triage-study";
import { veilStudy } from "./veil/veil-study";

const BY_KIND: Record<Kind, StudyKind> = { triage: triageStudy, veil: veilStudy, commons: commonsStudy };

/** Every kind of study, by the `kind` of its study file. */
export const STUDIES: ReadonlyMap<string, StudyKind> = new Map(Object.entries(BY_KIND));
