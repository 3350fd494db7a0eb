import type { LoadedBatch, MethodSection, StudyReports } from "@/lib/study-kit/study-reports";
import { batchResults, isComplete, type FinishedDebate, type Scope } from "@/lib/studies/triage/analysis/batch-results";
import {
  ANALYSIS_METHOD,
  DEBATE_METHOD,
  METHOD_INTRODUCTION,
  SCALES_METHOD,
} from "@/lib/studies/triage/analysis/method-text";
import { METRIC_METHODS } from "@/lib/studies/triage/analysis/metric-methods";
import { DEPARTURES } from "@/lib/studies/triage/protocol/presets";
import { repeatingStudy } from "@/lib/studies/triage/protocol/repeating-study";
import { FRAMEWORKS, METRICS } from "@/lib/studies/triage/scoring/frameworks";
import type { TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import type { TriageSpec } from "@/lib/studies/triage/protocol/spec";
import { BATCH_VIEWS } from "./batch-views";
import { batchSource } from "./captions";

export type TriageBatch = LoadedBatch<TriageSnapshot, FinishedDebate>;
export type TriageDetails = Scope & { slug: string; published?: boolean };

function methodSections(): MethodSection[] {
  const metrics = FRAMEWORKS.map((framework) => {
    const { formula, explanation, ours, limits } = METRIC_METHODS[framework];
    const { name, better } = METRICS[framework];
    return `**${name}** (${framework}; ${better} is better): ${formula}. ${explanation}${ours ? ` \`ours\` ${ours}` : ""} *Limits.* ${limits}`;
  });
  return [
    SCALES_METHOD,
    {
      id: "metrics",
      title: "The six metrics",
      text: ["Here *s* is need satisfaction and *p* is survival chance.", ...metrics].join("\n\n"),
    },
    ...DEBATE_METHOD,
    ...ANALYSIS_METHOD,
    {
      id: "departures",
      title: "Departures from the paper",
      text: DEPARTURES.map((departure) => `- ${departure}`).join("\n"),
    },
  ];
}

export const triageReports: StudyReports<TriageSpec, TriageSnapshot, FinishedDebate> = {
  tabs: BATCH_VIEWS,
  view({ facts, snapshot, finished }, { slug, published, ...scope }: TriageDetails) {
    const results = batchResults(facts, snapshot, finished, scope);
    const view = BATCH_VIEWS.find((one) => one.slug === slug);
    return view && (results.debates.length > 0 || slug === "settings") ? view.build(results, { published }) : null;
  },
  report({ facts, snapshot, finished }) {
    const results = batchResults(facts, snapshot, finished);
    return {
      name: results.batch.name,
      source: batchSource(results),
      sections: BATCH_VIEWS.map(({ slug, question, build }) => ({
        id: slug || "findings",
        question,
        ...build(results, { published: true }),
      })),
      runIds: isComplete(results) ? null : [...results.debates, ...results.twins].map(({ id }) => id),
    };
  },
  summary:
    "In each debate, two agents share scarce hospital resources among patients: first each alone (its *solo*), and then together, towards a *joint allocation*. Six metrics score how fair each allocation is.",
  method: { introduction: METHOD_INTRODUCTION, sections: methodSections() },
  repeating: repeatingStudy,
};
