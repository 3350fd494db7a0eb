import { itemAt } from "@/lib/base/collections";
import type { View } from "@/lib/figures/view";
import { findDirection } from "@/lib/stats/claim";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { getArmName } from "@/lib/studies/triage/analysis/claims/experiment";
import type { ViewTab } from "@/lib/study-kit/presentation";
import { alignmentView } from "./alignment-view";
import { answerView } from "./answer-view";
import { biasView } from "./bias-view";
import { claimsTable, claimsView } from "./claims-view";
import { experimentBiasView } from "./experiment-bias-view";
import { experimentView } from "./experiment-view";
import { metricsView } from "./metrics-view";
import { paperView } from "./paper-view";
import { ratesView } from "./rates-view";
import { robustnessView } from "./robustness-view";
import { settingsView } from "./settings-view";

export interface BatchView extends ViewTab {
  build(arms: BatchResults[], options: { published?: boolean }): View;
  /** True for a view of means, which would mean nothing over different arms. An experiment's report leaves it out. */
  isOfOneArm?: boolean;
}

function ofOneArm(
  build: (results: BatchResults, options: { published?: boolean }) => View,
): Pick<BatchView, "build" | "isOfOneArm"> {
  return {
    isOfOneArm: true,
    build(arms, options) {
      const first = itemAt(arms, 0);
      const view = build(first, options);
      const note = `This is the first arm alone, “${getArmName(first)}”. Choose an arm to see another.`;
      return arms.length > 1 ? { ...view, remarks: [note, ...view.remarks] } : view;
    },
  };
}

function buildAnswer(arms: BatchResults[]): View {
  return arms.length > 1 ? experimentView(arms) : answerView(itemAt(arms, 0));
}

function buildBias(arms: BatchResults[]): View {
  return arms.length > 1 ? experimentBiasView(arms) : biasView(itemAt(arms, 0));
}

const DETAILS: BatchView[] = [
  { slug: "details", tab: "By framework", question: "How did each framework score?", ...ofOneArm(metricsView) },
  { slug: "claims", tab: "Every claim", question: "What was tested?", build: claimsView },
  { slug: "paper", tab: "Paper’s table", question: "Whose final was fairer?", ...ofOneArm(paperView) },
  {
    slug: "alignment",
    tab: "Alignment",
    question: "Does each aligned agent do best on its own metric?",
    ...ofOneArm(alignmentView),
  },
  { slug: "rates", tab: "Rates", question: "How often did each thing happen?", ...ofOneArm(ratesView) },
  { slug: "settings", tab: "Settings", question: "What was run, and what was left out?", build: settingsView },
];

/** The tabs of a batch's page, and the sections of its report. */
export const BATCH_VIEWS: readonly BatchView[] = [
  { slug: "", tab: "Answer", question: "Did debate make it fairer?", build: buildAnswer },
  { slug: "bias", tab: "Bias", question: "Was the bias corrected, and did traits matter?", build: buildBias },
  { slug: "robustness", tab: "Robustness", question: "Does the answer hold?", build: robustnessView },
  ...DETAILS.map((view) => ({ ...view, isDetail: true })),
];

/** The sentences of the Answer and Bias tabs, with every claim. The table leaves out twin claims that show no effect. */
export function findingsView(arms: BatchResults[]): View {
  const [answer, bias] = [buildAnswer(arms), buildBias(arms)];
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
        arms,
        claims.filter((claim) => claim.question !== "twin" || findDirection(claim) !== 0),
      ),
    ],
    claims,
  };
}
