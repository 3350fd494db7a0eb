"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import {
  CartesianGrid,
  ErrorBar,
  ReferenceArea,
  ReferenceLine,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
  type ScatterShapeProps,
  type TooltipContentProps,
} from "recharts";
import { BidiText } from "@/components/ui/bidi";
import { isolateNames } from "@/lib/base/direction";
import { categoryHeight, findDomain, findPosition, isLabelled, tickFormatter } from "@/lib/figures/axes";
import type { FigurePoint, FigureSeries, Panel, PanelFigure } from "@/lib/figures/figure";
import { formatCounts, formatInterval, formatValue } from "@/lib/figures/figure-table";
import { textWidth, wrap } from "@/lib/figures/svg/elements";
import { MarkerShape, roleColour } from "./role-marker";

const TICK = { fill: "var(--muted)", fontSize: 11.5 };
const WIDEST_LABEL = 150;
const AXIS_HEIGHT = 24;
const LINES_HEIGHT = { alone: 260, among: 140 };

interface Datum {
  place: number;
  value: number;
  /** The distances from the value to the ends of its interval. */
  reach: [number, number];
  point: FigurePoint;
  series: FigureSeries;
}

function toChartData(figure: PanelFigure, panel: Panel, series: FigureSeries): Datum[] {
  return panel.points.flatMap((point) => {
    const { value, interval } = point;
    if (point.series !== series.id || value === null) return [];
    return {
      place: findPosition(figure, series, point),
      value,
      reach: interval ? [value - interval[0], interval[1] - value] : [0, 0],
      point,
      series,
    };
  });
}

/** A line joins neighbours only, so that it never bridges a turn without an allocation. */
function unbrokenRuns(data: Datum[]): Datum[][] {
  const runs: Datum[][] = [];
  data.forEach((datum, index) => {
    if (data[index - 1]?.point.category === datum.point.category - 1) runs.at(-1)?.push(datum);
    else runs.push([datum]);
  });
  return runs;
}

function Marker({ cx, cy, payload }: ScatterShapeProps): ReactNode {
  const { series, point } = payload as Datum;
  return (
    <g transform={`translate(${cx} ${cy})`} cursor={point.href ? "pointer" : undefined}>
      <circle r={8} fill="transparent" />
      <MarkerShape {...series} isFlagged={point.flag !== undefined} />
    </g>
  );
}

function Sample({ cx, cy, payload }: ScatterShapeProps): ReactNode {
  return (
    <circle
      cx={cx}
      cy={cy}
      r={2}
      fill={roleColour((payload as Datum).series.role)}
      fillOpacity={0.45}
      pointerEvents="none"
    />
  );
}

function PointDetails({
  figure,
  panel,
  datum,
}: {
  figure: PanelFigure;
  panel: Panel;
  datum: Datum | undefined;
}): ReactNode {
  if (!datum) return null;
  const { point, series } = datum;
  return (
    <div className="card max-w-56 px-2.5 py-1.5 text-xs tabular-nums shadow-md">
      <p className="text-muted">
        {figure.categoryTitle}: <BidiText>{figure.categories[point.category]}</BidiText>
      </p>
      <p>
        <BidiText>{series.label}</BidiText>: <strong>{formatValue(point, panel.decimals)}</strong>
      </p>
      {point.interval && <p>95% interval {formatInterval(point.interval, panel.decimals)}</p>}
      {point.counts && <p className="text-muted">{formatCounts(point.counts)}</p>}
      {point.n !== undefined && <p className="text-muted">n = {point.n}</p>}
    </div>
  );
}

export function PanelChart({ figure, panel }: { figure: PanelFigure; panel: Panel }): ReactNode {
  const router = useRouter();
  const isDots = figure.kind === "dots";
  const { categories } = figure;
  const labelLines = Math.max(...categories.map((label) => wrap(label, WIDEST_LABEL - 20, TICK.fontSize + 1).length));
  const height = isDots
    ? categoryHeight(figure, labelLines) * categories.length + AXIS_HEIGHT
    : LINES_HEIGHT[figure.panels.length > 2 ? "among" : "alone"];
  if (panel.points.every(({ value }) => value === null)) {
    return (
      <p style={{ height }} className="flex items-center justify-center rounded bg-wash text-sm text-muted">
        Not enough data
      </p>
    );
  }

  const formatTick = tickFormatter(panel);
  const shared = { type: "number", tick: TICK, tickLine: false, allowDataOverflow: false } as const;
  const valueAxis = {
    ...shared,
    dataKey: "value",
    domain: findDomain(panel),
    ticks: panel.ticks,
    tickFormatter: formatTick,
  };
  const categoryAxis = {
    ...shared,
    dataKey: "place",
    domain: [-0.5, categories.length - 0.5],
    ticks: [...categories.keys()].filter((index) => isDots || isLabelled(figure, index)),
    interval: 0,
    tickFormatter: (index: number) => isolateNames(categories[index] ?? ""),
  };
  const widest = (labels: string[]): number =>
    Math.max(...labels.map((label) => textWidth(label, TICK.fontSize + 1))) + 12;
  const drawn = figure.series.map((one) => ({ ...one, data: toChartData(figure, panel, one) }));
  const series = drawn.filter(({ referenceDash }) => !referenceDash);

  return (
    <div
      role="img"
      aria-label={`${panel.title}, by ${figure.categoryTitle.toLowerCase()}. The table view gives every value.`}
    >
      <ScatterChart
        responsive
        style={{ width: "100%", height }}
        margin={{ top: 0, right: isDots ? 6 : 0, bottom: 0, left: 0 }}
        accessibilityLayer={false}
      >
        {isDots &&
          categories.map(
            (_, index) =>
              index % 2 === 0 && (
                <ReferenceArea
                  key={index}
                  y1={index - 0.5}
                  y2={index + 0.5}
                  fill="var(--wash)"
                  fillOpacity={0.7}
                  zIndex={-200}
                />
              ),
          )}
        <CartesianGrid horizontal={!isDots} vertical={isDots} stroke="var(--rule)" syncWithTicks />
        <XAxis
          {...(isDots
            ? { ...valueAxis, padding: { left: 12, right: 12 }, interval: "equidistantPreserveStart" }
            : categoryAxis)}
          height={AXIS_HEIGHT}
          stroke="var(--edge)"
        />
        <YAxis
          {...(isDots
            ? { ...categoryAxis, reversed: true, tick: { ...TICK, width: WIDEST_LABEL } }
            : { ...valueAxis, interval: 0, padding: { top: 10, bottom: 10 } })}
          width={isDots ? Math.min(WIDEST_LABEL, widest(categories)) : widest(panel.ticks.map(formatTick))}
          axisLine={false}
        />
        {panel.reference !== undefined && (
          <ReferenceLine {...{ [isDots ? "x" : "y"]: panel.reference }} stroke="var(--muted)" />
        )}
        {drawn.map(
          ({ id, referenceDash, data: [datum] }) =>
            referenceDash &&
            datum && (
              <ReferenceLine
                key={id}
                y={datum.value}
                stroke="var(--muted)"
                strokeWidth={1.2}
                strokeDasharray={referenceDash}
              />
            ),
        )}
        <Tooltip
          cursor={false}
          isAnimationActive={false}
          wrapperStyle={{ zIndex: 10 }}
          content={({ payload }: TooltipContentProps) => (
            <PointDetails figure={figure} panel={panel} datum={payload[0]?.payload as Datum | undefined} />
          )}
        />
        {series.map(({ id, data }) => {
          const samples = data.flatMap((datum) => (datum.point.samples ?? []).map((value) => ({ ...datum, value })));
          return (
            samples.length > 0 && (
              <Scatter key={`${id} samples`} data={samples} shape={Sample} isAnimationActive={false} />
            )
          );
        })}
        {series.flatMap(({ id, role, hollow, isUnjoined, data }) =>
          (isDots ? [data] : unbrokenRuns(data)).map((run, index) => (
            <Scatter
              key={`${id} ${index}`}
              data={run}
              shape={Marker}
              line={
                !isDots &&
                !isUnjoined && {
                  stroke: roleColour(role),
                  strokeWidth: 1.4,
                  strokeDasharray: hollow ? "4 3" : undefined,
                }
              }
              isAnimationActive={false}
              onClick={({ payload }) => {
                const { href } = (payload as Datum).point;
                if (href) router.push(href);
              }}
            >
              {run.some(({ point }) => point.interval) && (
                <ErrorBar
                  dataKey="reach"
                  direction={isDots ? "x" : "y"}
                  width={0}
                  stroke={roleColour(role)}
                  strokeWidth={1.6}
                  isAnimationActive={false}
                />
              )}
            </Scatter>
          )),
        )}
      </ScatterChart>
      {(isDots || !categories.some((label) => Number.isNaN(Number(label)))) && (
        <p className="text-right text-xs text-muted">{isDots ? panel.axisTitle : figure.categoryTitle}</p>
      )}
    </div>
  );
}
