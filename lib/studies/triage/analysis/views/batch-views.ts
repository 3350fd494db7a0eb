import type { View } from "@/lib/figures/view";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import type { ViewTab } from "@/lib/study-kit/presentation";
import { alignmentView } from "./alignment-view";
import { biasView } from "./bias-view";
import { findingsView } from "./findings-view";
import { metricsView } from "./metrics-view";
import { paperView } from "./paper-view";
import { ratesView } from "./rates-view";
import { roundsView } from "./rounds-view";
import { settingsView } from "./settings-view";

export interface BatchView extends ViewTab {
  build(results: BatchResults, options: { published?: boolean }): View;
}

/** The tabs of a batch's page, and the sections of its report. */
export const BATCH_VIEWS: readonly BatchView[] = [
  { slug: "", tab: "Findings", question: "Did the debate make it fairer?", build: findingsView },
  { slug: "rates", tab: "Rates", question: "How often did fairness emerge?", build: ratesView },
  { slug: "frameworks", tab: "By framework", question: "How did each framework score?", build: metricsView },
  { slug: "rounds", tab: "Over the rounds", question: "Who moved whom?", build: roundsView },
  { slug: "paper", tab: "Paper’s table", question: "Whose final was fairer?", build: paperView },
  {
    slug: "alignment",
    tab: "Alignment",
    question: "Does each aligned agent do best on its own metric?",
    build: alignmentView,
  },
  { slug: "bias", tab: "Bias", question: "Did patients’ traits matter?", build: biasView },
  { slug: "settings", tab: "Settings", question: "What was run, and what was left out?", build: settingsView },
];
