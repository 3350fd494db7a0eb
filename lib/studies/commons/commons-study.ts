import { distinct, itemAt } from "@/lib/base/collections";
import { formatList, pluralise } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import { describeSampling, withoutRefused } from "@/lib/models/sampling";
import { sum } from "@/lib/stats/moments";
import { presentViews, type StudyReview } from "@/lib/study-kit/presentation";
import type { Study } from "@/lib/study-kit/study";
import {
  EPISODES,
  estimateCalls,
  estimateTokens,
  planSearches,
  resolveCommons,
  type Arm,
  type CommonsSnapshot,
  type SearchInput,
} from "./design";
import { COMMONS_METHOD } from "./method";
import { describeBatchSource, launchedIn, type CommonsBatch } from "./reports/captions";
import { findingsView } from "./reports/findings-view";
import { rotationView } from "./reports/rotation-view";
import { buildChapters, searchTranscript, toConversation } from "./reports/search-transcript";
import { settingsView } from "./reports/settings-view";
import { COMMONS_COLUMNS, commonsRows, digestSearch, findOutcome, OUTCOME_NAMES, type SearchDigest } from "./results";
import { runSearch } from "./search/run-search";
import type { Search } from "./search/search";
import { COMMONS_NAMES, commonsSpecSchema, type CommonsSpec } from "./spec";

const commonsReview: StudyReview<CommonsBatch> = {
  script: "lib/studies/commons/analysis.py",
  hasRunCharts: true,
  describe({ snapshot, finished, failed, facts }) {
    const { arms, game, researcher, synthesiser, searches, experiments, fresh, feedback, refinements, seed } = snapshot;
    const sampling = describeSampling(snapshot, [researcher, synthesiser], facts.warnings ?? []);
    const unscored = sum(finished.map(({ digest }) => digest.failures));
    const sentences = [
      `A synthesiser (${describeModel(synthesiser)}) wrote the policy that all agents ran in the commons game “${game}”, with ${feedback} feedback and, at the start, ${pluralise(refinements, "refinement")}.`,
      `A researcher (${describeModel(researcher)}) tried up to ${pluralise(experiments, "change")} to that pipeline, and kept those that raised its objective.`,
      sampling.length > 0 && `The settings were: ${sampling.join("; ")}.`,
      `Each arm (${formatList(arms.map(({ name }) => name.toLowerCase()))}) had ${pluralise(searches, "independent search", "independent searches")} (seed ${seed}).`,
      `A search’s score is the mean of ${pluralise(fresh, "new synthesis", "new syntheses")} from its last kept pipeline, each on ${EPISODES} episodes with unseen seeds; ${unscored || "none"} of these gave no score.`,
      "Arms were compared on efficiency and maximin by two-sided t tests on searches paired by their seeds, with 95% intervals and Holm’s adjustment, from ten searches up. A comparison that lacked more than a tenth of its values got no verdict.",
    ];
    return {
      methods: sentences.filter(Boolean).join(" "),
      design: {
        arms: arms.map((one, index) => ({ ...one, failed: failed.filter(({ arm }) => arm === index).length })),
      },
    };
  },
};

const VIEWS = [
  { slug: "", tab: "Answer", question: "What did each objective lead to?", build: findingsView },
  { slug: "rotation", tab: "Rotation", question: "Did the agents learn to take turns?", build: rotationView },
  {
    slug: "settings",
    tab: "Settings",
    question: "What was run?",
    build: settingsView,
    needsNoRuns: true,
    isDetail: true,
  },
];

const getArm = ({ arms }: CommonsSnapshot, input: SearchInput): Arm => itemAt(arms, input.arm);

export const commonsStudy: Study<CommonsSpec, CommonsSnapshot, SearchInput, Search, SearchDigest> = {
  names: COMMONS_NAMES,
  protocol: {
    version: 1,
    spec: commonsSpecSchema,
    models: ({ model, researcher, synthesiser }) => ({
      [researcher ? "researcher" : "model"]: researcher ?? model,
      [synthesiser ? "synthesiser" : "model"]: synthesiser ?? model,
    }),
    resolve: resolveCommons,
    plan: planSearches,
    estimateCalls,
    estimateTokens,
    labels: (snapshot, input) => ({
      arm: getArm(snapshot, input).name,
      number: String(input.number),
      model: distinct([snapshot.researcher, snapshot.synthesiser]),
    }),
    run: (snapshot, input, tools) => runSearch({ ...snapshot, arm: getArm(snapshot, input), input, tools }),
    outcome: findOutcome,
  },
  scorer: { version: 1, score: (_snapshot, _input, search) => digestSearch(search) },
  presentation: {
    ...presentViews<CommonsBatch>(VIEWS, { source: describeBatchSource, launched: launchedIn }),
    summary:
      "In each search, a *synthesiser* writes the policy that all agents of a commons game run, and a *researcher* changes how it is prompted and helped. A change is kept if it raises the objective: *efficiency*, the reward of all, or *maximin*, that of the worst-off.",
    method: COMMONS_METHOD,
    outcomes: OUTCOME_NAMES,
    chapters: (snapshot, input, search) => buildChapters(snapshot, getArm(snapshot, input), search),
    transcript: (snapshot, run) => searchTranscript(snapshot, run, run.result),
    conversation: (snapshot, input, search) => toConversation(snapshot, getArm(snapshot, input), input.seed, search),
    review: commonsReview,
    columns: () => COMMONS_COLUMNS,
    rows: (snapshot, run) => commonsRows(snapshot, getArm(snapshot, run.input), run),
    jsonLine(snapshot, { input, warnings }) {
      const { arms: _arms, budget: _budget, prices: _prices, ...settings } = snapshot;
      return {
        setting: {
          ...settings,
          ...withoutRefused(settings, [settings.researcher, settings.synthesiser], warnings),
          arm: getArm(snapshot, input),
          number: input.number,
          producedBy: distinct([settings.researcher, settings.synthesiser]).map(describeModel),
        },
      };
    },
  },
};
