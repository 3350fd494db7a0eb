import { itemAt, recordOf } from "@/lib/base/collections";
import { describeModel } from "@/lib/models/model-name";
import { withoutRefused } from "@/lib/models/sampling";
import type { MethodSection, StudyPresentation } from "@/lib/study-kit/presentation";
import {
  amendmentsSchema,
  batchResults,
  isComplete,
  listArmResults,
  poolArms,
  scalesOfBatch,
  scopeIn,
  type Scope,
  type TriageBatch,
} from "./analysis/batch-results";
import { csvRows, listCsvColumns } from "./analysis/csv-rows";
import { ANALYSIS_METHOD, DEBATE_METHOD, METHOD_INTRODUCTION, SCALES_METHOD } from "./analysis/method-text";
import { METRIC_METHODS } from "./analysis/metric-methods";
import { triageReview } from "./analysis/review";
import { BATCH_VIEWS, findingsView } from "./analysis/views/batch-views";
import { batchSource } from "./analysis/views/captions";
import { compareView } from "./analysis/views/compare-view";
import { listUtterances, OUTCOME_WORDS, type Debate } from "./protocol/debate";
import { DEPARTURES } from "./protocol/presets";
import { listSeats, type Speaker } from "./protocol/seats";
import { setUpDebate, type DebateInput, type DebateSetup, type TriageSnapshot } from "./protocol/snapshot";
import type { Digest } from "./scoring/digest";
import { FRAMEWORKS, METRICS } from "./scoring/frameworks";
import { toConversation } from "./transcript/conversation";
import { debateTranscript, showDebate } from "./transcript/debate-transcript";
import { transcriptStages } from "./transcript/stages";

type TriageDetails = Scope & { slug: string; published?: boolean };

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

/** A participant with only the passages that it retrieved, by the positions that its turns give. */
function participantInDebate(setup: DebateSetup, speaker: Speaker, debate: Debate | null, warnings: string[]): unknown {
  const participant = setup[speaker];
  if (!participant) return null;
  const spoken = debate ? listUtterances(debate) : [];
  const positions = spoken.flatMap((turn) => (turn.speaker === speaker ? turn.passages : []));
  const { documents: _documents, passages: _passages, ...profile } = participant.profile;
  const attempts = spoken.flatMap((turn) => (turn.speaker === speaker ? turn.attempts : []));
  return {
    ...participant,
    sampling: attempts.at(-1)?.sent ?? withoutRefused(participant.sampling, [participant.model], warnings),
    profile,
    producedBy: describeModel(participant.model),
    passages: Object.fromEntries(positions.map((position) => [position, participant.passages[position]])),
  };
}

export const triagePresentation: StudyPresentation<TriageSnapshot, DebateInput, Debate, Digest> = {
  tabs: BATCH_VIEWS,
  readViewOptions: (snapshot, slug, query) => ({
    published: (slug === "paper" && query.published === "yes") || undefined,
    ...scopeIn(snapshot, query),
  }),
  amendments: amendmentsSchema,
  view(batch: TriageBatch, { slug, published, ...scope }: TriageDetails) {
    const arms = listArmResults(batch, scope);
    const view = BATCH_VIEWS.find((one) => one.slug === slug);
    const shown = view?.isOfOneArm ? itemAt(arms, 0) : poolArms(arms);
    return view && (shown.debates.length > 0 || slug === "settings") ? view.build(arms, { published }) : null;
  },
  listScales: scalesOfBatch,
  findings(batch: TriageBatch, scope: Scope) {
    const arms = listArmResults(batch, scope);
    return poolArms(arms).debates.length > 0 ? findingsView(arms) : null;
  },
  report(batch: TriageBatch) {
    const arms = listArmResults(batch);
    const results = poolArms(arms);
    const views = BATCH_VIEWS.filter(({ isOfOneArm }) => arms.length === 1 || !isOfOneArm);
    return {
      name: results.batch.name,
      source: batchSource(...arms),
      sections: views.map(({ slug, question, build }) => ({
        id: slug || "findings",
        question,
        ...build(arms, { published: true }),
      })),
      runIds: isComplete(results) ? null : [...results.debates, ...results.twins].map(({ id }) => id),
    };
  },
  compare(batches: TriageBatch[], scope: Scope) {
    const all = batches.map((batch) => batchResults(batch, scope));
    const unfinished = all.find(({ debates }) => debates.length === 0);
    return unfinished ? { unfinished: unfinished.batch.name } : compareView(all);
  },
  summary:
    "In each debate, two to five agents share scarce hospital resources among patients: first each alone (its *solo*), and then together, towards a *joint allocation*. Six metrics score how fair each allocation is.",
  method: { introduction: METHOD_INTRODUCTION, sections: methodSections() },
  outcomes: Object.fromEntries(Object.entries(OUTCOME_WORDS).map(([outcome, { label }]) => [outcome, label])),
  chapters: (snapshot, input, debate) => transcriptStages(setUpDebate(snapshot, input), debate),
  transcript: (snapshot, run) => debateTranscript(showDebate(snapshot, run)),
  conversation: toConversation,
  review: triageReview,
  columns: listCsvColumns,
  rows: csvRows,
  jsonLine(snapshot, { input, result, digest, warnings }) {
    const setup = setUpDebate(snapshot, input);
    const participants = recordOf([...listSeats(setup), "mediator"], (speaker) =>
      participantInDebate(setup, speaker, result, warnings),
    );
    return {
      setting: { ...setup, plainCohort: undefined, ...participants },
      transcript: result && { ...result, digest },
    };
  },
};
