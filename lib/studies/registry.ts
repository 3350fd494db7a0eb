import type { StudyNames } from "@/lib/study-kit/presentation";
import type { Study } from "@/lib/study-kit/study";
import { codingStudy } from "./coding/coding-study";
import { commonsStudy } from "./commons/commons-study";
import { triageStudy } from "./triage/triage-study";
import { veilStudy } from "./veil/veil-study";

/** The first is the default. */
const ALL: [Study, ...Study[]] = [triageStudy, veilStudy, commonsStudy, codingStudy];

/** Every study, by the `kind` of its study file. */
export const STUDIES: ReadonlyMap<string, Study> = new Map(ALL.map((study) => [study.names.kind, study]));
export const STUDY_NAMES: StudyNames[] = ALL.map(({ names }) => names);

/** Falls back to the default study for a kind that this version lacks. */
export function findNames(kind: string = ""): StudyNames {
  return (STUDIES.get(kind) ?? ALL[0]).names;
}

/** Finds a study by the URL segment of its list of runs, such as "debates". */
export function findStudyListedAt(segment: string): Study | undefined {
  return ALL.find(({ names }) => names.runs === segment);
}
