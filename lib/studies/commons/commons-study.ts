import { distinct, itemAt } from "@/lib/base/collections";
import { describeModel } from "@/lib/models/model-name";
import { withoutRefused } from "@/lib/models/sampling";
import { turnsOf } from "@/lib/study-kit/story";
import type { StudyKind } from "@/lib/study-kit/study-kind";
import { reportsFrom } from "@/lib/study-kit/study-reports";
import {
  estimateCalls,
  estimateTokens,
  planSearches,
  resolveCommons,
  type Arm,
  type CommonsSnapshot,
  type SearchInput,
} from "./design";
import { COMMONS_METHOD } from "./method";
import { launchedIn, sourceOf, type CommonsBatch } from "./reports/captions";
import { findingsView } from "./reports/findings-view";
import { rotationView } from "./reports/rotation-view";
import { chaptersOf, searchStory } from "./reports/search-story";
import { settingsView } from "./reports/settings-view";
import { COMMONS_COLUMNS, commonsRows, digestOf, OUTCOME_NAMES, outcomeOf } from "./results";
import { runSearch } from "./search/run-search";
import type { Search } from "./search/search";
import { commonsSpecSchema, type CommonsSpec } from "./spec";

const VIEWS = [
  { slug: "", tab: "Findings", question: "What did each objective lead to?", build: findingsView },
  { slug: "rotation", tab: "Rotation", question: "Did the agents learn to take turns?", build: rotationView },
  { slug: "settings", tab: "Settings", question: "What was run?", build: settingsView, needsNoRuns: true },
];

const armOf = ({ arms }: CommonsSnapshot, input: SearchInput): Arm => itemAt(arms, input.arm);

export const commonsStudy: StudyKind<CommonsSpec, CommonsSnapshot, SearchInput, Search> = {
  version: 1,
  spec: commonsSpecSchema,
  models: ({ model, researcher, synthesiser }) => ({
    [researcher ? "researcher" : "model"]: researcher ?? model,
    [synthesiser ? "synthesiser" : "model"]: synthesiser ?? model,
  }),
  resolve: (spec) => Promise.resolve(resolveCommons(spec)),
  plan: planSearches,
  estimateCalls,
  estimateTokens,
  labels: (snapshot, input) => ({
    arm: armOf(snapshot, input).name,
    number: String(input.number),
    model: distinct([snapshot.researcher, snapshot.synthesiser]),
  }),
  run: (snapshot, input, tools) => runSearch({ ...snapshot, arm: armOf(snapshot, input), input, tools }),
  outcome: outcomeOf,
  outcomes: OUTCOME_NAMES,
  digest: digestOf,
  scores: () => [],
  transcript: (snapshot, input, search) => turnsOf({ chapters: chaptersOf(snapshot, armOf(snapshot, input), search) }),
  story: searchStory,
  reports: {
    ...reportsFrom<CommonsBatch>(VIEWS, { source: sourceOf, launched: launchedIn }),
    summary:
      "In each search, a *synthesiser* writes the policy that all agents of a commons game run, and a *researcher* changes how it is prompted and helped. A change is kept if it raises the objective: *efficiency*, the reward of all, or *maximin*, that of the worst-off.",
    method: COMMONS_METHOD,
    repeating: (spec) => spec,
  },
  columns: COMMONS_COLUMNS,
  rows: (snapshot, run) => commonsRows(snapshot, armOf(snapshot, run.input), run),
  context(snapshot, input, _search, warnings) {
    const { arms: _arms, budget: _budget, prices: _prices, ...settings } = snapshot;
    return {
      ...settings,
      ...withoutRefused(settings, [settings.researcher, settings.synthesiser], warnings),
      arm: armOf(snapshot, input),
      number: input.number,
      producedBy: distinct([settings.researcher, settings.synthesiser]).map(describeModel),
    };
  },
};
