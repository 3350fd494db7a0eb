import { recordOf } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import { presentViews } from "@/lib/study-kit/presentation";
import type { Study } from "@/lib/study-kit/study";
import { buildChapters, buildTranscript, listTurnLabels } from "./coding-transcript";
import { estimateTokens, runCoding, type Coding } from "./judge";
import { LABEL_COLUMNS, listLabelRows } from "./label-rows";
import type { CodingBatch } from "./labelled-turns";
import { CODING_METHOD } from "./method";
import { parseAnnotations, removeNames } from "./review";
import {
  getTranscript,
  listCodedPlaces,
  moveSource,
  planCodings,
  resolveCoding,
  restoreCoding,
  type CodingInput,
  type CodingSnapshot,
} from "./snapshot";
import { CODING_NAMES, codingSpecSchema, type CodingSpec } from "./spec";
import { agreementView } from "./views/agreement-view";
import { quotationsView } from "./views/quotations-view";
import { ratesView } from "./views/rates-view";
import { settingsView } from "./views/settings-view";
import { describeMethods, describeSource, GROUPINGS, nameFinding, type QuotationFilters } from "./views/words";

const views = presentViews<CodingBatch>(
  [
    { slug: "", tab: "Answer", question: "What did the agents argue?", build: ratesView },
    { slug: "quotations", tab: "Quotations", question: "In which words?", build: quotationsView },
    { slug: "agreement", tab: "Agreement", question: "Do the coders and the model agree?", build: agreementView },
    {
      slug: "settings",
      tab: "Settings",
      question: "What was coded?",
      build: settingsView,
      isDetail: true,
      needsNoRuns: true,
    },
  ],
  { source: describeSource, launched: ({ snapshot }) => snapshot.transcripts.length },
);

export const codingStudy: Study<CodingSpec, CodingSnapshot, CodingInput, Coding, Coding> = {
  names: CODING_NAMES,
  protocol: {
    version: 1,
    spec: codingSpecSchema,
    models: ({ model }): Record<string, string> => (model ? { model } : {}),
    source: ({ batch }) => batch,
    moveSource,
    resolve: resolveCoding,
    restore: restoreCoding,
    plan: planCodings,
    labels: (snapshot, input) => ({
      arm: getTranscript(snapshot, input).arm || snapshot.source.name,
      source: getTranscript(snapshot, input).run,
      number: String(input.transcript + 1),
      model: snapshot.model ? [snapshot.model] : [],
    }),
    estimateCalls(snapshot) {
      const calls = snapshot.model ? listCodedPlaces(snapshot).length : 0;
      return { fewest: calls, usual: calls, most: calls * (snapshot.repairs + 1) };
    },
    estimateTokens,
    describeSharing: ({ source }, recipients) =>
      `The transcripts of “${source.name}”, with any patients in them, are sent to ${formatList(recipients.map(({ name }) => name))}.`,
    run: runCoding,
    outcome: ({ turns }) =>
      turns.some(({ status }) => status !== "valid") ? "incomplete" : turns.length > 0 ? "coded" : "for-people",
    // Failing only the longest transcripts would bias every rate.
    pausesForContext: true,
    infeasibleAdvice: "Each had a quotation that is not in the turn, which loses that one label. Use a stronger model.",
  },
  scorer: {
    version: 1,
    score: (_snapshot, _input, coding) => coding,
    listScores(snapshot, { input, result }) {
      const found = listTurnLabels(snapshot, input, result, "").flatMap(({ name, profile }) => [
        nameFinding(name),
        nameFinding(name, profile),
      ]);
      return [{ series: "codes", point: 0, final: true, excluded: null, values: recordOf(found, () => 1) }];
    },
  },
  presentation: {
    ...views,
    annotations: { parse: parseAnnotations, removeNames },
    readViewOptions: (_snapshot, slug, query) =>
      Object.fromEntries(
        [...GROUPINGS, "code", "page"].flatMap((key) =>
          slug === "quotations" && query[key] ? [[key, query[key]]] : [],
        ),
      ),
    view: (batch, { slug, ...filters }: { slug: string } & QuotationFilters) =>
      slug === "quotations" ? quotationsView(batch, filters) : views.view(batch, { slug }),
    summary:
      "A model and people answer yes-or-no questions, called *codes*, about each turn of another batch’s transcripts.",
    method: CODING_METHOD,
    outcomes: { coded: "Coded", incomplete: "Labels missing", "for-people": "For people to code" },
    chapters: buildChapters,
    labelSource: (snapshot, { input, result, batchId }) => listTurnLabels(snapshot, input, result, batchId),
    transcript: (snapshot, { input, result }) => buildTranscript(snapshot, input, result),
    review: { describe: (batch) => ({ methods: describeMethods(batch), design: {} }) },
    columns: () => LABEL_COLUMNS,
    rows: listLabelRows,
    jsonLine: (snapshot, { input }) => ({
      setting: {
        codebook: snapshot.codebook,
        producedBy: snapshot.source.models.map(describeModel),
        ...getTranscript(snapshot, input),
      },
    }),
  },
};
