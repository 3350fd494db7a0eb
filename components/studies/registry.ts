import { commonsPages } from "./commons/pages";
import type { StudyPages } from "./study-pages";
import { triagePages } from "./triage/pages";
import { veilPages } from "./veil/pages";

const PAGES: Record<string, StudyPages> = { triage: triagePages, veil: veilPages, commons: commonsPages };

export function findPages(kind: string): StudyPages {
  const pages = PAGES[kind];
  if (!pages) throw new Error(`The study "${kind}" has no entry in components/studies/registry.ts.`);
  return pages;
}
