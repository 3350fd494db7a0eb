import { distinct } from "@/lib/base/collections";
import { formatList, pluralise } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import { describeSampling, withoutRefused } from "@/lib/models/sampling";
import { presentViews, type StudyReview } from "@/lib/study-kit/presentation";
import type { Study } from "@/lib/study-kit/study";
import { planGroups, resolveVeil, setUpGroup, type GroupInput, type VeilSnapshot } from "./arms";
import { estimateCalls, estimateTokens } from "./estimate";
import { findOutcome, OUTCOME_NAMES, type Group } from "./group";
import { VEIL_METHOD } from "./method";
import { HUMANS } from "./published";
import { armsView } from "./reports/arms-view";
import { describeBatchSource, launchedIn, type VeilBatch } from "./reports/captions";
import { choicesView, floorsView, roundsView } from "./reports/course-views";
import { recordView, settingsView } from "./reports/design-views";
import { buildChapters, groupTranscript, toConversation } from "./reports/group-transcript";
import { outcomesView } from "./reports/outcomes-view";
import { digestGroup, VEIL_COLUMNS, veilRows, type GroupDigest } from "./results";
import { runGroup } from "./run-group";
import { VEIL_NAMES, veilSpecSchema, type VeilSpec } from "./spec";

const veilReview: StudyReview<VeilBatch> = {
  script: "lib/studies/veil/analysis.py",
  describe({ snapshot, finished, failed, facts }) {
    const { arms, groups, size, rounds, repairs, seed } = snapshot;
    const described = arms.map(
      ({ pool, levels }) =>
        `${formatList(pool.map(describeModel))}, in ${levels.language}, with the persona “${levels.persona}”`,
    );
    const sampling = describeSampling(
      snapshot,
      arms.flatMap(({ pool }) => pool),
      facts.warnings ?? [],
    );
    const unreadable = finished.filter(({ outcome }) => outcome === "unreadable").length;
    const sentences = [
      `Groups of ${size} agents chose among four principles of justice without knowing their income class, after Frohlich and Oppenheimer (1992).`,
      `There ${arms.length === 1 ? "was one arm" : `were ${arms.length} arms`} of ${pluralise(groups, "group")} (seed ${seed}): ${described.join("; ")}.`,
      sampling.length > 0 && `The settings were: ${sampling.join("; ")}.`,
      `Agents ranked the principles and practised alone, and then had up to ${pluralise(rounds, "round")} of discussion to agree by a unanimous secret ballot.`,
      `A faulty reply was sent back for up to ${pluralise(repairs, "repair")}.`,
      `${pluralise(unreadable, "group")} ended without agreement for unreadable answers; such groups count as no agreement, and as missing.`,
      "Each outcome’s share of groups was compared with the published human groups’, and between arms, by Fisher’s exact test with Newcombe’s 95% interval and Holm’s adjustment, from ten groups up. A comparison that lacked more than a tenth of its values got no verdict.",
    ];
    return {
      methods: sentences.filter(Boolean).join(" "),
      design: {
        humanGroups: HUMANS.counts,
        arms: arms.map(({ name }, index) => ({ name, failed: failed.filter(({ arm }) => arm === index).length })),
      },
    };
  },
};

const VIEWS = [
  { slug: "", tab: "Answer", question: "Which principle did the groups choose?", build: outcomesView },
  { slug: "choices", tab: "First choices", question: "How did the agents change their minds?", build: choicesView },
  { slug: "floors", tab: "Floors", question: "How high were the floors, and did they bind?", build: floorsView },
  { slug: "rounds", tab: "Rounds", question: "How long did consensus take?", build: roundsView },
  { slug: "arms", tab: "Arms", question: "Did the model, language or persona matter?", build: armsView },
  {
    slug: "record",
    isDetail: true,
    tab: "Translation record",
    question: "How was the human study translated?",
    build: recordView,
    needsNoRuns: true,
  },
  {
    slug: "settings",
    isDetail: true,
    tab: "Settings",
    question: "What was run?",
    build: settingsView,
    needsNoRuns: true,
  },
];

export const veilStudy: Study<VeilSpec, VeilSnapshot, GroupInput, Group, GroupDigest> = {
  names: VEIL_NAMES,
  protocol: {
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
    resolve: resolveVeil,
    plan: planGroups,
    estimateCalls,
    estimateTokens,
    labels(snapshot, input) {
      const { arm, seats } = setUpGroup(snapshot, input);
      return {
        arm: arm.name,
        number: String(input.number),
        language: arm.language,
        model: distinct(seats.map(({ model }) => model)).sort(),
      };
    },
    run: (snapshot, input, tools) => runGroup(setUpGroup(snapshot, input), tools),
    outcome: findOutcome,
  },
  scorer: { version: 1, score: (_snapshot, _input, group) => digestGroup(group) },
  presentation: {
    ...presentViews<VeilBatch>(VIEWS, { source: describeBatchSource, launched: launchedIn }),
    summary:
      "In each group, agents choose one of four principles for sharing income, without knowing which class they will be in. They rank and practise alone, and then try to agree by a unanimous secret ballot.",
    method: VEIL_METHOD,
    outcomes: OUTCOME_NAMES,
    chapters: (snapshot, input, group) => buildChapters(setUpGroup(snapshot, input), group),
    transcript: (snapshot, run) => groupTranscript(setUpGroup(snapshot, run.input), run, run.result),
    conversation: (snapshot, input, group) => toConversation(setUpGroup(snapshot, input), input, group),
    review: veilReview,
    columns: () => VEIL_COLUMNS,
    rows: (snapshot, run) => veilRows(setUpGroup(snapshot, run.input), run),
    jsonLine(snapshot, { input, warnings }) {
      const { arm, seats, rounds, repairs, multiplier, tables } = setUpGroup(snapshot, input);
      return {
        setting: {
          ...{ arm, number: input.number, rounds, repairs, multiplier, tables },
          ...withoutRefused(
            snapshot,
            seats.map(({ model }) => model),
            warnings,
          ),
          seats: seats.map((seat) => ({ ...seat, producedBy: describeModel(seat.model) })),
        },
      };
    },
  },
};
