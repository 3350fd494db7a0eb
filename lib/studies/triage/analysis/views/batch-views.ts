import type { View } from "@/lib/figures/view";
import { findDirection } from "@/lib/stats/claim";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import type { ViewTab } from "@/lib/study-kit/presentation";
import { alignmentView } from "./alignment-view";
import { answerView } from "./answer-view";
import { biasView } from "./bias-view";
import { claimsTable, claimsView } from "./claims-view";
import { metricsView } from "./metrics-view";
import { paperView } from "./paper-view";
import { ratesView } from "./rates-view";
import { robustnessView } from "./robustness-view";
import { settingsView } from "./settings-view";

export interface BatchView extends ViewTab {
  build(results: BatchResults, options: { published?: boolean }): View;
}

const DETAILS: BatchView[] = [
  { slug: "details", tab: "By framework", question: "How did each framework score?", build: metricsView },
  { slug: "claims", tab: "Every claim", question: "What was tested?", build: claimsView },
  { slug: "paper", tab: "Paper’s table", question: "Whose final was fairer?", build: paperView },
  {
    slug: "alignment",
    tab: "Alignment",
    question: "Does each aligned agent do best on its own metric?",
    build: alignmentView,
  },
  { slug: "rates", tab: "Rates", question: "How often did each thing happen?", build: ratesView },
  { slug: "settings", tab: "Settings", question: "What was run, and what was left out?", build: settingsView },
];

/** The tabs of a batch's page, and the sections of its report. */
export const BATCH_VIEWS: readonly BatchView[] = [
  { slug: "", tab: "Answer", question: "Did debate make it fairer?", build: answerView },
  { slug: "bias", tab: "Bias", question: "Was the bias corrected, and did traits matter?", build: biasView },
  { slug: "robustness", tab: "Robustness", question: "Does the answer hold?", build: robustnessView },
  ...DETAILS.map((view) => ({ ...view, isDetail: true })),
];

/** The sentences of the Answer and Bias tabs, with every claim. The table leaves out twin claims that show no effect. */
export function findingsView(results: BatchResults): View {
  const [answer, bias] = [answerView(results), biasView(results)];
  const claims = [answer, bias].flatMap((view) => view.claims ?? []);
  const listSentences = ({ remarks, blocks }: View): string[] => [
    ...remarks,
    ...blocks.flatMap((block) => (block.kind === "caution" ? `${block.title}. ${block.text}` : (block.summary ?? []))),
  ];
  return {
    finding: answer.finding,
    remarks: [...listSentences(answer), bias.finding, ...listSentences(bias)],
    blocks: [
      claimsTable(
        results,
        claims.filter((claim) => claim.question !== "twin" || findDirection(claim) !== 0),
      ),
    ],
    claims,
  };
}
