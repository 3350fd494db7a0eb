import { distinct } from "@/lib/base/collections";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import type { FigurePoint } from "@/lib/figures/figure";
import { formatInterval, formatNumber } from "@/lib/figures/figure-table";
import type { Cell } from "@/lib/figures/view";
import { describeModel, RULES } from "@/lib/models/model-name";
import { wilsonInterval } from "@/lib/stats/clustered-rate";
import type { Arm, GroupInput, VeilSnapshot } from "@/lib/studies/veil/arms";
import type { GroupDigest } from "@/lib/studies/veil/results";
import { LANGUAGES, VEIL_NAMES } from "@/lib/studies/veil/spec";
import { describeBatch, type FinishedRun, type LoadedBatch } from "@/lib/study-kit/presentation";
import { runsHref } from "@/lib/transcripts/links";

export type FinishedGroup = FinishedRun<GroupInput, GroupDigest>;
export type VeilBatch = LoadedBatch<VeilSnapshot, FinishedGroup>;
export type ArmResults = Arm & { groups: FinishedGroup[] };

export const WILSON_NOTE = "A line is Wilson’s 95% interval, over groups.";
export const PERCENT_TICKS = [0, 25, 50, 75, 100];

export function groupByArm({ snapshot, finished }: VeilBatch): ArmResults[] {
  return snapshot.arms.map((arm, index) => ({ ...arm, groups: finished.filter(({ input }) => input.arm === index) }));
}

/** The groups that a finding covers, and opening words that name them. Rule-based and model groups are never pooled. */
export function writeHeadline(batch: VeilBatch): { groups: FinishedGroup[]; opening(first: string): string } {
  const arms = groupByArm(batch).filter(({ groups }) => groups.length > 0);
  const onModels = arms.filter(({ pool }) => !pool.includes(RULES));
  const pooled = onModels.length > 0 ? onModels : arms;
  const scope =
    pooled.length === 1
      ? `In the arm “${pooled[0]?.name}”`
      : `Over the ${pooled.length} arms${pooled.length < arms.length ? " on language models" : ""} together`;
  return {
    groups: pooled.flatMap(({ groups }) => groups),
    opening: (first) => (batch.snapshot.arms.length === 1 ? first : `${scope}, ${first.toLowerCase()}`),
  };
}

export function launchedIn({ snapshot }: VeilBatch): number {
  return snapshot.groups * snapshot.arms.length;
}

export function groupsHref({ facts }: VeilBatch, arm: Arm, outcome?: string): string {
  return runsHref(VEIL_NAMES, { batch: facts.id, arm: arm.name, outcome });
}

export function describeLanguages(arms: Arm[]): string {
  const spoken = distinct(arms.filter(({ pool }) => !pool.includes(RULES)).map(({ language }) => language));
  if (spoken.length === 0) return "Rule-based agents read no prompt.";
  return `Prompts in ${formatList(spoken.map((language) => LANGUAGES[language] + (language === "en" ? "" : " (a model-written translation)")))}.`;
}

export function describeBatchSource(batch: VeilBatch): string {
  const { arms, size, rounds, seed } = batch.snapshot;
  const agents = formatList(distinct(arms.flatMap(({ pool }) => pool.map(describeModel))));
  return `Agents: ${agents}. ${describeLanguages(arms)} Groups of ${size}, at most ${pluralise(rounds, "round")}, seed ${seed}. ${describeBatch(batch, VEIL_NAMES, launchedIn(batch))}`;
}

/** A share of groups, in percent. */
export function estimateShare(hits: number, of: number): Pick<FigurePoint, "value" | "interval" | "n"> {
  if (of === 0) return { value: null, interval: null, n: 0 };
  const [low, high] = wilsonInterval(hits / of, of);
  return { value: (100 * hits) / of, interval: [100 * low, 100 * high], n: of };
}

/** "29 of 33 groups (88%; 95% interval 73 to 95%)" */
export function shareWords(hits: number, of: number): string {
  const { value, interval } = estimateShare(hits, of);
  return `${formatCount(hits)} of ${pluralise(of, "group")}${interval ? ` (${formatNumber(value ?? 0, 0)}%; 95% interval ${formatInterval(interval, 0)}%)` : ""}`;
}

export function countCell(count: number, href?: string): Cell {
  return { text: formatCount(count), exact: count, href: count > 0 ? href : undefined };
}

export function figures(...labels: string[]): { figure: string }[] {
  return labels.map((figure) => ({ figure }));
}
