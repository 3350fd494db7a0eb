import type { Role } from "./roles";

/** What a chart shows, as plain data. The page, the table view and every export are drawn from this one object. */
export type Figure = PanelFigure | GridFigure | FlowFigure | ScatterFigure;

export interface Captioned {
  /** Unique on the page. Also used in the names of exported files. */
  id: string;
  title: string;
  /** What it shows, in sentences that stand above it. */
  summary?: string[];
  /** How to read the figure. */
  notes: string[];
  /** Where the figure's data came from. */
  source: string;
}

export interface Mark {
  role: Role;
  /** Distinguishes a second series of the same role. */
  hollow: boolean;
  /** Rotates the marker, to distinguish a third series of the same role. */
  turned?: boolean;
  /** Written inside a larger marker, where a role has too many series for `hollow` and `turned`. */
  letter?: string;
  /** Draws the series as a line across each panel, with this dash pattern, in place of markers. */
  referenceDash?: string;
}

export interface FigureSeries extends Mark {
  id: string;
  label: string;
  /** Series in different lanes are drawn side by side within a category. */
  lane: number;
  /** In a `lines` figure, no line joins this series' points. */
  isUnjoined?: boolean;
}

export interface FigurePoint {
  series: string;
  /** A position in the figure's categories. */
  category: number;
  value: number | null;
  interval: [low: number, high: number] | null;
  /** For a mean: the cohorts it rests on, the debates it includes and those left out. */
  counts?: { cohorts: number; debates: number; leftOut: number };
  /** In place of `counts`, for a figure that names its `unit`. */
  n?: number;
  /** The cohorts' own values, shown where they are too few for an interval. */
  samples?: number[];
  /** Why a value is missing, or stays out of every mean. */
  flag?: string;
  href?: string;
}

export interface Panel {
  id: string;
  title: string;
  subtitle: string;
  meaning: string;
  axisTitle: string;
  decimals: number;
  /** The axis runs from the first tick to the last. */
  ticks: number[];
  /** A value to draw a line at. */
  reference?: number;
  href?: string;
  points: FigurePoint[];
}

/** Small multiples. `dots` has categories down the side; `lines` has them along the bottom, in order. */
export interface PanelFigure extends Captioned {
  kind: "dots" | "lines";
  categoryTitle: string;
  /** What a point's `n` counts, in the plural. */
  unit?: string;
  categories: string[];
  series: FigureSeries[];
  panels: Panel[];
}

export interface GridColumn {
  label: string;
  flag?: string;
  href?: string;
  /** One share from 0 to 1 for each row, or null where there is none. */
  values: (number | null)[];
  /** For each row, a warning that the share alone would hide. Such a cell is marked ‡, and drawn in red. */
  warnings?: (string | null)[];
}

/** Shares as a shaded table, with a block of columns for each series. */
export interface GridFigure extends Captioned {
  kind: "grid";
  rowTitle: string;
  valueTitle: string;
  rows: { label: string; detail: string }[];
  blocks: (Mark & { label: string; columns: GridColumn[] })[];
}

/** How many items moved between each pair of classes, from one stage to the next. */
export interface FlowFigure extends Captioned {
  kind: "flow";
  stages: string[];
  classes: (Mark & { label: string })[];
  /** `from` is a class at this stage, and `to` a class at the next. */
  flows: { stage: number; from: number; to: number; count: number }[];
}

export interface Spread {
  mean: number;
  /** The standard deviation, or null for a single value. */
  sd: number | null;
}

/** Two measures against each other. */
export interface ScatterFigure extends Captioned {
  kind: "scatter";
  axes: Record<"x" | "y", { title: string; decimals: number }>;
  series: (Mark & {
    label: string;
    points: { label: string; x: Spread; y: Spread; n: number | null; href?: string; isLabelled?: boolean }[];
  })[];
}
