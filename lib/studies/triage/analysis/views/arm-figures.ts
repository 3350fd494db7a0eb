import { distinct, groupBy } from "@/lib/base/collections";
import { capitalise, formatList } from "@/lib/base/wording";
import { makePanel, withOneAxis } from "@/lib/figures/axes";
import type { FigurePoint, PanelFigure } from "@/lib/figures/figure";
import { findDirection, isTested, type Claim } from "@/lib/stats/claim";
import { findNarrowing, type BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { getArmName, listFactors, listLevels } from "@/lib/studies/triage/analysis/claims/experiment";
import { toSeatFilters } from "@/lib/studies/triage/links";
import { nameArm, nameFactor } from "@/lib/studies/triage/protocol/factors";
import { withQuery } from "@/lib/transcripts/links";
import { batchSource } from "./captions";
import { meanNotes } from "./cells";

type ArmPoint = Omit<FigurePoint, "category">;

export interface ArmFigure extends Pick<PanelFigure, "id" | "title" | "summary" | "series" | "unit"> {
  axisTitle: string;
  subtitle: string;
  reference?: number;
  /** The tab that a point leads to. */
  slug?: string;
}

export interface ArmPanel {
  title: string;
  rows: { label: string; arm: BatchResults; points: ArmPoint[] }[];
}

function linkArm(arm: BatchResults, slug: string | undefined): string {
  const scale = arm.scale === arm.snapshot.protocol.scale ? undefined : arm.scale;
  return withQuery(`/batches/${arm.batch.id}${slug ? `/${slug}` : ""}`, {
    arm: getArmName(arm),
    ...toSeatFilters((seat) => findNarrowing(arm, seat)),
    scale,
  });
}

export function drawArms(
  arms: BatchResults[],
  { axisTitle, subtitle, reference, slug, ...frame }: ArmFigure,
  panels: ArmPanel[],
  categoryTitle: string = "Arm",
): PanelFigure {
  const categories = distinct(panels.flatMap(({ rows }) => rows.map(({ label }) => label)));
  const drawn = panels.map(({ title, rows }, index) =>
    makePanel({
      ...{ id: `${frame.id}-${index + 1}`, title, subtitle, meaning: "", axisTitle, decimals: 1, reference },
      points: rows.flatMap(({ label, arm, points }) =>
        points.map((point) => ({ ...point, category: categories.indexOf(label), href: linkArm(arm, slug) })),
      ),
    }),
  );
  return {
    ...{ kind: "dots", ...frame, categoryTitle, categories, panels: withOneAxis(drawn) },
    notes: meanNotes(drawn.flatMap(({ points }) => points)),
    source: batchSource(...arms),
  };
}

/** With several factors, the first makes the panels and the others the rows, so that an interaction shows. */
export function crossArms(
  arms: BatchResults[],
  figure: ArmFigure,
  plot: (arm: BatchResults) => ArmPoint[],
): PanelFigure {
  const factors = listFactors(arms);
  const split = Number(factors.length > 1);
  const panels = [...groupBy(arms, (arm) => nameArm(listLevels(arm).slice(0, split)))].map(([level, same]) => ({
    title: level ? `With ${level}` : "Every arm",
    rows: same.map((arm) => ({ label: nameArm(listLevels(arm).slice(split)), arm, points: plot(arm) })),
  }));
  const rowFactors = formatList(factors.slice(split).map(({ factor }) => nameFactor(factor)));
  return drawArms(arms, figure, panels, capitalise(rowFactors));
}

/** "in 2 of 4 arms", with the arms' names if they are few. */
export function countArmsWhere(claims: Claim[], direction: number, arms: number = claims.length): string {
  const names = distinct(claims.filter((claim) => findDirection(claim) === direction).map(({ arm }) => `“${arm}”`));
  if (names.length === 0) return "in no arm";
  if (names.length === arms) return "in every arm";
  return `in ${names.length} of ${arms} arms${names.length <= 3 ? ` (${formatList(names)})` : ""}`;
}

/** Without this, an arm that could show nothing would pass for one with no effect. */
export function describeUntested(claims: Claim[]): string {
  const names = distinct(claims.filter((claim) => !isTested(claim)).map(({ arm }) => `“${arm}”`));
  if (names.length === 0) return "";
  return ` With too many values missing, ${names.length <= 2 ? formatList(names) : `${names.length} arms`} could not be tested.`;
}
