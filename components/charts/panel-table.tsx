import type { ReactNode } from "react";
import { BidiText } from "@/components/ui/bidi";
import { Link } from "@/components/ui/link";
import { HeadRow, Scrollable } from "@/components/ui/table";
import { groupBy } from "@/lib/base/collections";
import type { FigurePoint, PanelFigure } from "@/lib/figures/figure";
import { formatInterval, formatValue } from "@/lib/figures/figure-table";
import { RoleMarker } from "./role-marker";

function PointCell({ point, decimals }: { point: FigurePoint | undefined; decimals: number }): ReactNode {
  if (!point) return <td />;
  const { interval, counts, href } = point;
  const value = formatValue(point, decimals);
  return (
    <td className="figure">
      {href ? (
        <Link href={href} className="quiet-link">
          {value}
        </Link>
      ) : (
        value
      )}
      {interval && <span className="block text-xs text-muted">{formatInterval(interval, decimals)}</span>}
      {point.n !== undefined && <span className="block text-xs text-muted">n = {point.n}</span>}
      {counts && (
        <span className="block text-xs text-muted">
          n = {counts.cohorts}
          {counts.leftOut > 0 && `, ${counts.leftOut} left out`}
        </span>
      )}
    </td>
  );
}

export function PanelTable({ figure }: { figure: PanelFigure }): ReactNode {
  const { panels, categories } = figure;
  const keyOf = ({ category, series }: FigurePoint): string => `${category} ${series}`;
  const pointsByPanel = panels.map(({ points }) => groupBy(points, keyOf));
  const rows = new Map(panels.flatMap(({ points }) => points).map((point) => [keyOf(point), point]));
  const head = panels.map(({ title, subtitle }) => ({
    figure: (
      <>
        <span className="text-ink">
          <BidiText>{title}</BidiText>
        </span>
        <span className="block font-normal">{subtitle}</span>
      </>
    ),
  }));
  return (
    <Scrollable label={figure.title}>
      <table className="data-table">
        <thead>
          <HeadRow head={[figure.categoryTitle, "Series", ...head]} />
        </thead>
        <tbody>
          {[...rows].map(([key, point]) => {
            const series = figure.series.find(({ id }) => id === point.series);
            return (
              <tr key={key}>
                <th scope="row">
                  <BidiText>{categories[point.category]}</BidiText>
                </th>
                <td className="whitespace-nowrap">
                  {series && <RoleMarker {...series} />} <BidiText>{series?.label}</BidiText>
                </td>
                {panels.map((panel, index) => (
                  <PointCell key={panel.id} point={pointsByPanel[index]?.get(key)?.[0]} decimals={panel.decimals} />
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </Scrollable>
  );
}
