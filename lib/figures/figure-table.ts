import { csvLines } from "@/lib/base/csv";
import { capitalise, formatCount, pluralise } from "@/lib/base/wording";
import type { Figure, FigurePoint, FigureSeries, FlowFigure, GridFigure, PanelFigure, ScatterFigure } from "./figure";
import type { DataTable } from "./view";

export function formatNumber(value: number, decimals: number): string {
  return value
    .toFixed(decimals)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−");
}

export function formatSigned(value: number, decimals: number): string {
  const text = formatNumber(value, decimals);
  return value > 0 && Number(text) !== 0 ? `+${text}` : text;
}

export function formatValue({ value, flag, counts, n }: FigurePoint, decimals: number): string {
  if (value === null) return flag ?? ((counts ?? n !== undefined) ? "not enough data" : "undefined");
  return formatNumber(value, decimals) + (flag ? ` (${flag})` : "");
}

export function formatInterval(interval: [number, number], decimals: number): string {
  return interval.map((end) => formatNumber(end, decimals)).join(" to ");
}

export function formatCounts({ cohorts, debates, leftOut }: NonNullable<FigurePoint["counts"]>): string {
  return `n = ${pluralise(cohorts, "cohort")}, ${pluralise(debates, "debate")}${leftOut > 0 ? `, ${leftOut} left out` : ""}`;
}

/** A series' name with the range of its n. */
export function legendLabel(figure: PanelFigure, series: FigureSeries): string {
  const sizes = figure.panels.flatMap(({ points }) =>
    points.flatMap((point) =>
      point.series === series.id && (point.counts ?? point.n !== undefined)
        ? [point.counts?.cohorts ?? point.n ?? 0]
        : [],
    ),
  );
  if (sizes.length === 0) return series.label;
  const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
  return `${series.label} (n = ${fewest === most ? "" : `${fewest} to `}${figure.unit ? `${formatCount(most)}${most === 1 ? "" : ` ${figure.unit}`}` : pluralise(most, "cohort")})`;
}

type Row = (string | number | null)[];

function panelRows(figure: PanelFigure): Row[] {
  const labels = new Map(figure.series.map(({ id, label }) => [id, label]));
  const header = [
    "panel",
    "measure",
    figure.categoryTitle.toLowerCase(),
    "series",
    "value",
    "low95",
    "high95",
    ...(figure.unit ? [figure.unit] : ["cohorts", "debates", "leftOut"]),
    "flag",
    "source",
  ];
  const rows = figure.panels.flatMap((panel) =>
    panel.points.map(({ category, series, value, interval, counts, n, flag }): Row => [
      panel.id,
      panel.axisTitle,
      figure.categories[category] ?? null,
      labels.get(series) ?? series,
      value,
      ...(interval ?? [null, null]),
      ...(figure.unit ? [n ?? null] : counts ? [counts.cohorts, counts.debates, counts.leftOut] : [null, null, null]),
      flag ?? null,
      figure.source,
    ]),
  );
  return [header, ...rows];
}

function gridRows(figure: GridFigure): Row[] {
  const rows = figure.blocks.flatMap((block) =>
    block.columns.flatMap(({ label, values, flag, warnings }) =>
      figure.rows.map((row, index): Row => [
        row.label,
        block.label,
        label,
        values[index] ?? null,
        flag ?? warnings?.[index] ?? null,
        figure.source,
      ]),
    ),
  );
  return [[figure.rowTitle.toLowerCase(), "series", "stage", "value", "flag", "source"], ...rows];
}

function flowRows({ stages, classes, flows, source }: FlowFigure): Row[] {
  const rows = flows.map(({ stage, from, to, count }) =>
    [stages[stage], classes[from]?.label, stages[stage + 1], classes[to]?.label, count, source].map(
      (cell) => cell ?? null,
    ),
  );
  return [["from stage", "from", "to stage", "to", "count", "source"], ...rows];
}

function scatterRows({ axes, series, source }: ScatterFigure): Row[] {
  const rows = series.flatMap(({ label, points }) =>
    points.map((point) => [label, point.label, point.x.mean, point.x.sd, point.y.mean, point.y.sd, point.n, source]),
  );
  return [
    [
      "series",
      "point",
      ...[axes.x, axes.y].flatMap(({ title }) => [title, `SD of ${title.toLowerCase()}`]),
      "n",
      "source",
    ],
    ...rows,
  ];
}

function listRows(figure: Figure): Row[] {
  if (figure.kind === "flow") return flowRows(figure);
  if (figure.kind === "scatter") return scatterRows(figure);
  return figure.kind === "grid" ? gridRows(figure) : panelRows(figure);
}

/** One row for each point, with every digit. */
export function figureCsv(figure: Figure): string {
  return csvLines(listRows(figure));
}

function wideGridRows({ rowTitle, rows, blocks }: GridFigure): Row[] {
  const columns = blocks.flatMap((block) => block.columns);
  return [
    [rowTitle, ...columns.map(({ label }) => label)],
    ...rows.map(({ label }, row) => [label, ...columns.map(({ values }) => values[row] ?? null)]),
  ];
}

/** The CSV's rows as a table for reading: rounded, and without empty or redundant columns. */
export function figureTable(figure: Figure): DataTable {
  const [head = [], ...rows] = figure.kind === "grid" ? wideGridRows(figure) : listRows(figure);
  const kept = [...head.keys()].filter(
    (column) => !["source", "panel"].includes(String(head[column])) && rows.some((row) => row[column] !== null),
  );
  const cellOf = (cell: Row[number] = null): string =>
    typeof cell === "number"
      ? formatNumber(cell, Number.isInteger(cell) ? 0 : Math.abs(cell) < 10 ? 3 : 1)
      : (cell ?? "");
  const { id, title, notes, source } = figure;
  return {
    ...{ kind: "table", id, title, notes, source },
    columns: kept.map((column) => {
      const label = capitalise(String(head[column]));
      return rows.some((row) => typeof row[column] === "number") ? { figure: label } : label;
    }),
    groups: [{ rows: rows.map((row) => kept.map((column) => cellOf(row[column]))) }],
  };
}
