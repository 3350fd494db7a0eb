import type { StudyPages } from "@/components/studies/study-pages";
import { SEAT_FILTERS } from "@/lib/studies/triage/links";
import type { TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import type { TriageSpec } from "@/lib/studies/triage/protocol/spec";
import { TriageFooter } from "./pages/triage-footer";
import { TriageLaunch } from "./pages/triage-launch";
import { METHOD_CONTENTS, TriageMethod } from "./pages/triage-method";
import { TriageNotices } from "./pages/triage-notices";
import { ScopeControls } from "./scope-controls";

export const triagePages: StudyPages = {
  lead: "The chosen profiles meet in every combination, on every cohort.",
  Form: TriageLaunch,
  method: { contents: METHOD_CONTENTS, Body: TriageMethod },
  qualifyCount: (spec) => ((spec as Partial<TriageSpec>).audit?.length ? " (twins included)" : ""),
  BatchNotices: TriageNotices,
  viewFilters: ["arm", ...Object.values(SEAT_FILTERS), "scale"],
  ViewControls: ({ snapshot, slug }) => (
    <ScopeControls snapshot={snapshot as TriageSnapshot} withPublished={slug === "paper"} />
  ),
  ViewFooter: TriageFooter,
};
