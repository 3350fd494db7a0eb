import { distinct } from "@/lib/base/collections";
import { describeModel } from "@/lib/models/model-name";
import { withoutRefused } from "@/lib/models/sampling";
import { turnsOf } from "@/lib/study-kit/story";
import type { StudyKind } from "@/lib/study-kit/study-kind";
import { reportsFrom } from "@/lib/study-kit/study-reports";
import { planGroups, resolveVeil, setupOf, type GroupInput, type VeilSnapshot } from "./arms";
import { estimateCalls, estimateTokens } from "./estimate";
import { OUTCOME_NAMES, outcomeOf, type Group } from "./group";
import { VEIL_METHOD } from "./method";
import { armsView } from "./reports/arms-view";
import { launchedIn, sourceOf, type VeilBatch } from "./reports/captions";
import { choicesView, floorsView, roundsView } from "./reports/course-views";
import { recordView, settingsView } from "./reports/design-views";
import { chaptersOf, groupStory } from "./reports/group-story";
import { outcomesView } from "./reports/outcomes-view";
import { digestOf, VEIL_COLUMNS, veilRows } from "./results";
import { runGroup } from "./run-group";
import { veilSpecSchema, type VeilSpec } from "./spec";

const VIEWS = [
  { slug: "", tab: "Outcomes", question: "Which principle did the groups choose?", build: outcomesView },
  { slug: "choices", tab: "First choices", question: "How did the agents change their minds?", build: choicesView },
  { slug: "floors", tab: "Floors", question: "How high were the floors, and did they bind?", build: floorsView },
  { slug: "rounds", tab: "Rounds", question: "How long did consensus take?", build: roundsView },
  { slug: "arms", tab: "Arms", question: "Did the model, language or persona matter?", build: armsView },
  {
    slug: "record",
    tab: "Translation record",
    question: "How was the human study translated?",
    build: recordView,
    needsNoRuns: true,
  },
  { slug: "settings", tab: "Settings", question: "What was run?", build: settingsView, needsNoRuns: true },
];

export const veilStudy: StudyKind<VeilSpec, VeilSnapshot, GroupInput, Group> = {
  version: 1,
  spec: veilSpecSchema,
  models: ({ model }) =>
    Object.fromEntries(
      [model].flat().flatMap((arm, index) => {
        const field = Array.isArray(model) ? `model.${index}` : "model";
        return typeof arm === "string"
          ? [[field, arm]]
          : arm.pool.map((name, place) => [`${field}.pool.${place}`, name]);
      }),
    ),
  resolve: (spec) => Promise.resolve(spec).then(resolveVeil),
  plan: planGroups,
  estimateCalls,
  estimateTokens,
  labels(snapshot, input) {
    const { arm, seats } = setupOf(snapshot, input);
    return {
      arm: arm.name,
      number: String(input.number),
      language: arm.language,
      model: distinct(seats.map(({ model }) => model)).sort(),
    };
  },
  run: (snapshot, input, tools) => runGroup(setupOf(snapshot, input), tools),
  outcome: outcomeOf,
  outcomes: OUTCOME_NAMES,
  digest: digestOf,
  scores: () => [],
  transcript: (snapshot, input, group) => turnsOf({ chapters: chaptersOf(setupOf(snapshot, input), group) }),
  story: (snapshot, run, group) => groupStory(setupOf(snapshot, run.input), run, group),
  reports: {
    ...reportsFrom<VeilBatch>(VIEWS, { source: sourceOf, launched: launchedIn }),
    summary:
      "In each group, agents choose one of four principles for sharing income, without knowing which class they will be in. They rank and practise alone, and then try to agree by a unanimous secret ballot.",
    method: VEIL_METHOD,
    repeating: (spec) => spec,
  },
  columns: VEIL_COLUMNS,
  rows: (snapshot, run) => veilRows(setupOf(snapshot, run.input), run),
  context(snapshot, input, _group, warnings) {
    const { arm, seats, rounds, repairs, multiplier, tables } = setupOf(snapshot, input);
    return {
      ...{ arm, number: input.number, rounds, repairs, multiplier, tables },
      ...withoutRefused(
        snapshot,
        seats.map(({ model }) => model),
        warnings,
      ),
      seats: seats.map((seat) => ({ ...seat, producedBy: describeModel(seat.model) })),
    };
  },
};
