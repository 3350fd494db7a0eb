import { commonsStudy } from "@/lib/commons/commons-study";
import type { Kind } from "@/lib/study/kinds";
import type { StudyKind } from "@/lib/study/study-kind";
import { triageStudy } from "@/lib/triage/triage-study";
import { veilStudy } from "@/lib/veil/veil-study";

const BY_KIND: Record<Kind, StudyKind> = { triage: triageStudy, veil: veilStudy, commons: commonsStudy };

/** Every kind of study, by the `kind` of its study file. */
export const STUDIES: ReadonlyMap<string, StudyKind> = new Map(Object.entries(BY_KIND));
