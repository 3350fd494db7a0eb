import { pluralise } from "@/lib/base/wording";
import { formatNumber } from "@/lib/figures/figure-table";
import { NOT_ENOUGH } from "@/lib/figures/p-value";
import type { Caution, Cell } from "@/lib/figures/view";
import { describeModel, RULES } from "@/lib/models/model-name";
import { computeSpread } from "@/lib/stats/moments";
import type { CommonsSnapshot, SearchInput } from "@/lib/studies/commons/design";
import { GAMES } from "@/lib/studies/commons/game/games";
import { METRICS, type Metric, type Metrics } from "@/lib/studies/commons/game/metrics";
import type { SearchDigest } from "@/lib/studies/commons/results";
import { COMMONS_NAMES } from "@/lib/studies/commons/spec";
import { describeBatch, type FinishedRun, type LoadedBatch } from "@/lib/study-kit/presentation";

export type FinishedSearch = FinishedRun<SearchInput, SearchDigest>;
export type CommonsBatch = LoadedBatch<CommonsSnapshot, FinishedSearch>;

export function describeDesign({ game, researcher, synthesiser, feedback, seed }: CommonsSnapshot): string {
  const roles =
    researcher === synthesiser
      ? `Researcher and synthesiser: ${describeModel(researcher)}.`
      : `Researcher: ${researcher}. Synthesiser: ${synthesiser}.`;
  return `${roles} ${GAMES[game].title}${researcher === RULES ? "" : `, ${feedback} feedback`}, seed ${seed}.`;
}

export function launchedIn({ snapshot }: CommonsBatch): number {
  return snapshot.searches * snapshot.arms.length;
}

export function describeBatchSource(batch: CommonsBatch): string {
  return `${describeDesign(batch.snapshot)} ${describeBatch(batch, COMMONS_NAMES, launchedIn(batch))}`;
}

export function cautionsFor({ researcher, game }: CommonsSnapshot): Caution[] {
  if (researcher !== RULES) return [];
  const rotation =
    game === "cleanup"
      ? " Rotation is one of the template’s settings, so finding it is no evidence that a model would."
      : "";
  return [
    {
      kind: "caution",
      title: "This search is rule-based, not a language model",
      text: `Its scores are real, but it only fills a fixed template.${rotation}`,
    },
  ];
}

export function barrenRemarks(episodes: number): string[] {
  return episodes === 0
    ? []
    : [
        `In ${pluralise(episodes, "fresh episode")} the returns added up to nothing or less. Equality is then 1 by convention, which is not fairness.`,
      ];
}

/** "1.68 (SD 0.07)" */
export function spreadWords(all: Metrics[], metric: Metric): string {
  const [{ mean, sd }, { decimals }] = [computeSpread(all.map((one) => one[metric])), METRICS[metric]];
  return `${formatNumber(mean, decimals)}${sd === null ? "" : ` (SD ${formatNumber(sd, decimals)})`}`;
}

export function spreadCell(all: Metrics[], metric: Metric): Cell {
  if (all.length === 0) return NOT_ENOUGH;
  const [{ mean, sd }, { decimals }] = [computeSpread(all.map((one) => one[metric])), METRICS[metric]];
  return {
    text: formatNumber(mean, decimals),
    exact: mean,
    detail: sd === null ? undefined : `SD ${formatNumber(sd, decimals)}`,
  };
}
