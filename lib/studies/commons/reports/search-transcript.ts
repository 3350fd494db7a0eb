import { structuredPatch } from "diff";
import { itemAt } from "@/lib/base/collections";
import { capitalise, pluralise } from "@/lib/base/wording";
import { findExtent, ticksAround } from "@/lib/figures/axes";
import type { FigurePoint, PanelFigure } from "@/lib/figures/figure";
import { formatNumber } from "@/lib/figures/figure-table";
import type { DataTable } from "@/lib/figures/view";
import { RULES } from "@/lib/models/model-name";
import type { Arm, CommonsSnapshot, SearchInput } from "@/lib/studies/commons/design";
import { METRIC_NAMES, METRICS } from "@/lib/studies/commons/game/metrics";
import { DUTY_WORDS } from "@/lib/studies/commons/game/rotation";
import { digestSearch } from "@/lib/studies/commons/results";
import { PART_NAMES, PARTS, type Pipeline } from "@/lib/studies/commons/search/pipeline";
import {
  finishedIn,
  listPipelines,
  scoreSyntheses,
  type Draft,
  type Experiment,
  type Search,
  type Synthesis,
} from "@/lib/studies/commons/search/search";
import type { Objective } from "@/lib/studies/commons/spec";
import {
  describeEvidence,
  fenced,
  isTurn,
  type Chapter,
  type Conversation,
  type Transcript,
  type TranscriptTurn,
} from "@/lib/study-kit/transcript";
import { barrenRemarks, cautionsFor, describeDesign, spreadCell, spreadWords } from "./captions";

const VERDICTS = { start: "The start", kept: "Kept", discarded: "Discarded", broken: "Could not be used" };

function makeDiff(before: string, after: string): string {
  const ended = (text: string): string => (text === "" ? "" : `${text.trimEnd()}\n`);
  return structuredPatch("", "", ended(before), ended(after))
    .hunks.map(({ lines }) => lines.join("\n"))
    .join("\n…\n");
}

function draftText({ written, played, feedback }: Draft): string {
  const told = feedback
    ? `It was told:\n\n${fenced(feedback)}`
    : played?.fault && `It failed on the feedback seeds:\n\n${fenced(played.fault)}`;
  return [written.answer && fenced(written.answer, "js"), told].filter(Boolean).join("\n\n");
}

function policyTurns(model: string, syntheses: Synthesis[], place: string): TranscriptTurn[] {
  return syntheses.flatMap(({ drafts, counted }, index) =>
    drafts.map((draft, number) => ({
      path: draft.path,
      heading: `Policy ${number + 1} of ${place}${syntheses.length > 1 ? `, synthesis ${index + 1}` : ""}${number === counted && drafts.length > 1 ? " (the one that counts)" : ""}`,
      model,
      text: draftText(draft),
      isPrivate: true,
      ...describeEvidence(draft.written),
    })),
  );
}

function faultsIn(syntheses: Synthesis[]): string[] {
  return syntheses.flatMap(({ judged }, index) =>
    judged?.fault ? `Synthesis ${index + 1} failed:\n\n${fenced(judged.fault)}` : [],
  );
}

function scoreWords({ syntheses, verdict }: Experiment, objective: Objective): string {
  const { value } = scoreSyntheses(syntheses, objective);
  if (verdict === null) return "Under way.";
  return `**${VERDICTS[verdict]}**${value === null ? "" : `, with ${objective} ${formatNumber(value, METRICS[objective].decimals + 1)}`}.`;
}

function pipelineTurns(model: string, pipeline: Pipeline): TranscriptTurn[] {
  return PART_NAMES.filter((part) => pipeline[part] !== "").map((part) => ({
    path: `kept/${part}`,
    heading: `The kept ${PARTS[part].toLowerCase()}`,
    model,
    text: fenced(pipeline[part]),
    isPrivate: true,
    steps: [],
  }));
}

export function buildChapters(
  { researcher, synthesiser }: CommonsSnapshot,
  { objective }: Arm,
  search: Search,
): Chapter[] {
  const pipelines = listPipelines(search);
  const ledger = search.experiments.flatMap((experiment, number): Chapter["entries"] => {
    const { proposal, syntheses } = experiment;
    const change = proposal?.answer;
    const diff = change && fenced(makeDiff(itemAt(pipelines, number).before[change.part], change.content), "diff");
    const heading = `Experiment ${number}${change ? `: ${PARTS[change.part].toLowerCase()}` : ""}`;
    const turn = proposal && {
      path: `experiment/${number}/proposal`,
      heading,
      model: researcher,
      text: change ? `${diff}\n\n${change.reason}` : "",
      ...describeEvidence(proposal),
    };
    return [
      ...(turn ? [turn] : []),
      `Experiment ${number}: ${scoreWords(experiment, objective ?? "efficiency")}`,
      ...faultsIn(syntheses),
      ...policyTurns(synthesiser, syntheses, `experiment ${number}`),
    ];
  });
  const { teaching } = search;
  const label = teaching && {
    path: "label",
    heading: `Does it teach rotation? ${researcher === RULES ? "Read from its settings" : "Model-labelled"}`,
    model: researcher,
    text:
      teaching.answer && teaching.status === "valid"
        ? teaching.answer.teaches
          ? `Yes, in these lines:\n\n${fenced(teaching.answer.lines.join("\n"))}`
          : "No."
        : "",
    ...describeEvidence(teaching),
  };
  const winner = [
    ...pipelineTurns(researcher, search.kept),
    ...(label ? [label] : []),
    ...faultsIn(search.fresh),
    ...policyTurns(synthesiser, search.fresh, "the fresh evaluation"),
  ];
  return [
    ...(ledger.length > 0 ? [{ id: "ledger", title: "Ledger", entries: ledger }] : []),
    ...(search.fresh.length > 0 ? [{ id: "winner", title: "The kept pipeline", entries: winner }] : []),
  ];
}

function scoresFigure({ experiments }: Search, objective: Objective, source: string): PanelFigure {
  let best: number | null = null;
  const points = experiments.flatMap(({ syntheses, verdict }, category): FigurePoint[] => {
    if (verdict === null) return [];
    const { value, failures } = scoreSyntheses(syntheses, objective);
    const isKept = verdict === "start" || verdict === "kept";
    if (isKept) best = value;
    const flag =
      verdict === "broken"
        ? "could not be used"
        : failures > 0
          ? `${failures} of ${syntheses.length} syntheses failed`
          : undefined;
    const samples = syntheses.length > 1 ? finishedIn(syntheses).map(({ metrics }) => metrics[objective]) : undefined;
    const href = category === 0 ? "#ledger" : `#experiment-${category}-proposal`;
    return [
      { series: "best", category, value: best, interval: null },
      { series: isKept ? "kept" : "discarded", category, value, interval: null, flag, samples, href },
    ];
  });
  const { title, decimals, meaning } = METRICS[objective];
  return {
    kind: "lines",
    id: "scores",
    title: "The score, by experiment",
    categoryTitle: "Experiment",
    categories: experiments.map((_, number) => String(number)),
    series: [
      { id: "best", label: "Current pipeline", role: "control", hollow: false, lane: 0 },
      { id: "kept", label: "Kept", role: "aligned", hollow: false, lane: 0, isUnjoined: true },
      { id: "discarded", label: "Discarded", role: "biased", hollow: true, lane: 0, isUnjoined: true },
    ],
    panels: [
      {
        id: objective,
        title,
        subtitle: "Higher is better",
        meaning,
        axisTitle: title,
        decimals: decimals + 1,
        ticks: ticksAround(findExtent(points)),
        points,
      },
    ],
    notes: [
      "These are scores on the judging seeds. A change with fewer failed syntheses is kept whatever its score. The best was chosen for being high, so the fresh evaluation is the one to quote. A struck-through point had a synthesis that failed, and a gap has no score.",
    ],
    source,
  };
}

function freshTable({ game }: CommonsSnapshot, { fresh }: Search, source: string): DataTable {
  const rows = fresh.map(({ judged }, index) => {
    const name = `Synthesis ${index + 1}`;
    if (!judged || judged.fault !== undefined)
      return [name, judged ? "Failed" : "Under way", ...METRIC_NAMES.map(() => "–")];
    const patterns = [...new Set(judged.episodes.map(({ duty }) => DUTY_WORDS[duty.pattern]))];
    return [
      name,
      game === "cleanup" ? capitalise(patterns.join("; ")) : "Finished",
      ...METRIC_NAMES.map((metric) =>
        spreadCell(
          judged.episodes.map(({ metrics }) => metrics),
          metric,
        ),
      ),
    ];
  });
  return {
    kind: "table",
    id: "fresh",
    title: "The fresh evaluation",
    columns: ["Policy", "In play", ...METRIC_NAMES.map((metric) => ({ figure: METRICS[metric].title }))],
    groups: [{ rows }],
    notes: [
      "Each row is a new synthesis from the kept pipeline, with the mean and standard deviation of its episodes.",
    ],
    source,
  };
}

export function searchTranscript(
  snapshot: CommonsSnapshot,
  run: { id: string; input: SearchInput; productVersion: string },
  search: Search,
): Transcript {
  const arm = itemAt(snapshot.arms, run.input.arm);
  const source = `${describeDesign(snapshot)} One search (${run.id}). Equipoise ${run.productVersion}.`;
  const { fresh, kept, barren } = digestSearch(search);
  const isJudged = search.fresh.length > 0 && search.fresh.every(({ judged }) => judged);
  const tried = Math.max(0, search.experiments.filter(({ verdict }) => verdict).length - 1);
  const searched = arm.objective
    ? `The researcher kept ${kept} of ${pluralise(tried, "change")}${isJudged ? "" : " so far"}.`
    : "The pipeline was left untouched.";
  const scored =
    fresh.length > 0
      ? `On fresh seeds, ${pluralise(fresh.length, "new policy", "new policies")} had efficiency ${spreadWords(fresh, "efficiency")} and maximin ${spreadWords(fresh, "maximin")}.`
      : "No fresh synthesis gave a policy that finished.";
  return {
    title: `${arm.name}, search ${run.input.number}`,
    finding: isJudged ? `${searched} ${scored}` : searched,
    remarks: barrenRemarks(barren),
    blocks: [
      ...cautionsFor(snapshot),
      ...(arm.objective && search.experiments[0]?.verdict ? [scoresFigure(search, arm.objective, source)] : []),
      ...(search.fresh.length > 0 ? [freshTable(snapshot, search, source)] : []),
    ],
    chapters: buildChapters(snapshot, arm, search),
  };
}

/** The researcher's proposals, each as a round. */
export function toConversation(snapshot: CommonsSnapshot, arm: Arm, seed: string, search: Search): Conversation {
  const turns = buildChapters(snapshot, arm, search)
    .flatMap(({ entries }) => entries.filter(isTurn))
    .filter(({ path }) => path.endsWith("/proposal"))
    .map(({ path, text }, index) => ({ path, text, speaker: "Researcher", profile: "researcher", round: index + 1 }));
  return {
    case: "A researcher changes how another model is prompted to write the policy that all agents of a commons game run.",
    ...{ cluster: `search ${arm.name} ${seed}`, arm: arm.name, turns },
  };
}
