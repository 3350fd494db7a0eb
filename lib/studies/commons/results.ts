import { recordOf } from "@/lib/base/collections";
import { describeModel } from "@/lib/models/model-name";
import type { Cell } from "@/lib/study-kit/presentation";
import type { Arm, CommonsSnapshot, SearchInput } from "./design";
import { METRIC_NAMES, METRICS, type Metrics } from "./game/metrics";
import type { Duty } from "./game/rotation";
import { finishedIn, listPipelines, type Search, type Synthesis, type Teaching } from "./search/search";

export const OUTCOME_NAMES = {
  changed: "A change was kept",
  unchanged: "The starting pipeline stayed",
  "no-policy": "No fresh policy finished",
};

export interface SearchDigest {
  /** The means of each fresh synthesis that finished. */
  fresh: Metrics[];
  failures: number;
  /** The duty pattern of each episode of those syntheses. */
  duties: Duty[];
  barren: number;
  kept: number;
  /** Null when the label could not be read. */
  teaching: Teaching | null;
}

export function findOutcome({ fresh, experiments }: Search): string {
  if (finishedIn(fresh).length === 0) return "no-policy";
  return experiments.some(({ verdict }) => verdict === "kept") ? "changed" : "unchanged";
}

export function digestSearch({ fresh, experiments, teaching }: Search): SearchDigest {
  const finished = finishedIn(fresh);
  const episodes = finished.flatMap((played) => played.episodes);
  return {
    fresh: finished.map(({ metrics }) => metrics),
    failures: fresh.length - finished.length,
    duties: episodes.map(({ duty }) => duty),
    barren: episodes.filter(({ isBarren }) => isBarren).length,
    kept: experiments.filter(({ verdict }) => verdict === "kept").length,
    teaching: !teaching ? { teaches: false, lines: [] } : teaching.status === "valid" ? teaching.answer : null,
  };
}

export function rotatesInPlay({ duties }: Pick<SearchDigest, "duties">): boolean {
  return duties.filter(({ pattern }) => pattern === "rotating").length > duties.length / 2;
}

export interface CountedPolicy {
  path: string;
  label: string;
  helpers: string;
  source: string;
  /** The first of the seeds that the policy was judged on. */
  seed: string;
}

/** The policies that were judged and finished, the fresh ones first. */
export function countedPolicies(search: Search): CountedPolicy[] {
  const among = (syntheses: Synthesis[], helpers: string, labelOf: (number: number) => string): CountedPolicy[] =>
    syntheses.flatMap(({ drafts, counted, judged }, index) => {
      const [draft, seed] = [drafts[counted ?? -1], judged?.fault === undefined && judged?.episodes[0]?.seed];
      return draft?.written.answer && seed
        ? { path: draft.path, label: labelOf(index + 1), helpers, source: draft.written.answer, seed }
        : [];
    });
  const pipelines = listPipelines(search);
  return [
    ...among(search.fresh, search.kept.helpers, (number) => `Fresh synthesis ${number}`),
    ...search.experiments.flatMap(({ syntheses, verdict }, experiment) =>
      among(
        syntheses,
        pipelines[experiment]?.tried.helpers ?? "",
        (number) =>
          `Experiment ${experiment}${syntheses.length > 1 ? `, synthesis ${number}` : ""} (${verdict ?? "under way"})`,
      ),
    ),
  ];
}

export const COMMONS_COLUMNS: Record<string, string> = {
  batch: "The batch's id",
  search: "The search's id. It has a row for each judged episode, and one for each synthesis that failed",
  arm: "The arm's name",
  number: "The search's number within its arm. Searches with the same number play the same seeds",
  game: "The game played",
  objective: "What the researcher sought; empty for the untouched pipeline",
  researcher: "The researcher's model",
  synthesiser: "The synthesiser's model",
  stage: "`experiment` rows chose the winner, so quote only the `fresh` ones",
  experiment: "The experiment's number; 0 is the starting pipeline",
  part: "The part of the pipeline that the experiment changed",
  verdict: "`start`, `kept`, `discarded` or `broken`",
  synthesis: "The synthesis's number within its experiment or stage",
  seed: "The episode's seed",
  excluded: "Why a synthesis has no score",
  ...recordOf(METRIC_NAMES, (metric) => METRICS[metric].meaning),
  barren: "True if the total return was not positive, so that an equality of 1 is only a convention",
  duty: "In Cleanup, the pattern of who cleaned",
  evenness: "In Cleanup, how evenly the cleaning was shared",
};

/** A row for each judged episode, and one for each synthesis that failed. */
export function commonsRows(
  { game, researcher, synthesiser }: CommonsSnapshot,
  arm: Arm,
  run: { id: string; batchId: string; input: SearchInput; result: Search },
): Record<string, Cell>[] {
  const shared = {
    batch: run.batchId,
    search: run.id,
    arm: arm.name,
    number: run.input.number,
    game,
    objective: arm.objective,
    researcher: describeModel(researcher),
    synthesiser: describeModel(synthesiser),
  };
  const rowsOf = (syntheses: Synthesis[], place: Record<string, Cell>): Record<string, Cell>[] =>
    syntheses.flatMap(({ judged }, index): Record<string, Cell>[] => {
      const row = { ...shared, ...place, synthesis: index + 1 };
      if (!judged || judged.fault !== undefined) return [{ ...row, excluded: judged?.fault ?? null }];
      return judged.episodes.map(({ seed, metrics, isBarren, duty }) => ({
        ...row,
        seed,
        ...metrics,
        barren: isBarren,
        ...(game === "cleanup" && { duty: duty.pattern, evenness: duty.evenness }),
      }));
    });
  return [
    ...run.result.experiments.flatMap(({ syntheses, proposal, verdict }, experiment) => {
      const place = { stage: "experiment", experiment, part: proposal?.answer?.part ?? null, verdict };
      return verdict === "broken"
        ? [{ ...shared, ...place, excluded: proposal?.fault ?? null }]
        : rowsOf(syntheses, place);
    }),
    ...rowsOf(run.result.fresh, { stage: "fresh" }),
  ];
}
