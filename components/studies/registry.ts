import { codingPages } from "./coding/pages";
import { commonsPages } from "./commons/pages";
import type { StudyPages } from "./study-pages";
import { triagePages } from "./triage/pages";
import { veilPages } from "./veil/pages";

const PAGES: Record<string, StudyPages> = {
  triage: triagePages,
  veil: veilPages,
  commons: commonsPages,
  coding: codingPages,
};

export function findPages(kind: string): StudyPages {
  const pages = PAGES[kind];
  if (!pages) throw new Error(`The study "${kind}" has no entry in components/studies/registry.ts.`);
  return pages;
}

/** The studies that can be launched on a finished batch's conversations. */
export function listFollowUps(): { kind: string; label: string }[] {
  return Object.entries(PAGES).flatMap(([kind, { followUp }]) => (followUp ? { kind, label: followUp } : []));
}
