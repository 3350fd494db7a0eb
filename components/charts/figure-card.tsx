"use client";

import { useSearchParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { BidiText } from "@/components/ui/bidi";
import { toggled } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { Menu } from "@/components/ui/menu";
import type { Figure, PanelFigure } from "@/lib/figures/figure";
import { figureTable, legendLabel } from "@/lib/figures/figure-table";
import { CaptionedCard } from "./captioned-card";
import { downloadFigure, type FigureFormat } from "./downloads";
import { DrawnChart } from "./drawn-chart";
import { ExportEditor, loadEdits } from "./export-editor";
import { PanelChart } from "./panel-chart";
import { PanelTable } from "./panel-table";
import { RoleMarker } from "./role-marker";
import { ShadedGrid } from "./shaded-grid";
import { TableBody } from "./table-card";

function PanelGrid({ figure }: { figure: PanelFigure }): ReactNode {
  const count = figure.panels.length;
  return (
    <>
      <ul aria-label="Legend" className="flex flex-wrap gap-x-5 gap-y-1 text-sm">
        {figure.series.map((series) => (
          <li key={series.id} className="flex items-center gap-1.5">
            <RoleMarker {...series} />
            <BidiText>{legendLabel(figure, series)}</BidiText>
          </li>
        ))}
      </ul>
      <div
        className={`grid grid-cols-1 gap-x-8 gap-y-3 ${count > 1 ? "sm:grid-cols-2" : "max-w-3xl"} ${count > 2 ? "lg:grid-cols-3" : ""}`}
      >
        {figure.panels.map((panel) => (
          <div key={panel.id} className="flex min-w-0 flex-col justify-between gap-1">
            <div>
              <h3 className="mr-2 inline text-sm font-semibold">
                {panel.href ? (
                  <Link href={panel.href} className="quiet-link">
                    {panel.title}
                  </Link>
                ) : (
                  <BidiText>{panel.title}</BidiText>
                )}
              </h3>
              <span className="inline-block text-xs text-muted">
                <BidiText>{panel.subtitle}</BidiText>
              </span>
              <p className="text-xs text-muted">{panel.meaning}</p>
            </div>
            <PanelChart figure={figure} panel={panel} />
          </div>
        ))}
      </div>
    </>
  );
}

const FORMATS: { format: FigureFormat; label: string; hint?: string }[] = [
  { format: "svg", label: "SVG", hint: "A vector drawing" },
  { format: "png", label: "PNG", hint: "An image at print resolution" },
  { format: "one-column", label: "PDF, one column", hint: "Vector, 88 mm wide" },
  { format: "two-column", label: "PDF, two columns", hint: "Vector, 180 mm wide" },
  { format: "csv", label: "CSV", hint: "The numbers behind it" },
  { format: "txt", label: "Caption, as text" },
  { format: "tex", label: "Caption, as LaTeX" },
];

function toggleTable(id: string): void {
  const url = new URL(location.href);
  const shown = toggled(url.searchParams.getAll("table"), id);
  url.searchParams.delete("table");
  for (const figureId of shown) url.searchParams.append("table", figureId);
  history.replaceState(null, "", url);
}

function FigureBody({ figure, showsTable }: { figure: Figure; showsTable: boolean }): ReactNode {
  if (figure.kind === "grid") return <ShadedGrid figure={figure} />;
  if (figure.kind === "flow" || figure.kind === "scatter")
    return showsTable ? <TableBody table={figureTable(figure)} /> : <DrawnChart figure={figure} />;
  return showsTable ? <PanelTable figure={figure} /> : <PanelGrid figure={figure} />;
}

export function FigureCard({ figure, filePrefix }: { figure: Figure; filePrefix: string }): ReactNode {
  const showsTable = useSearchParams().getAll("table").includes(figure.id);
  const [isEditing, setEditing] = useState(false);
  const storageKey = `${filePrefix}-${figure.id}`;

  return (
    <CaptionedCard
      caption={figure}
      actions={
        <>
          {figure.kind !== "grid" && (
            <button type="button" className="button button-small" onClick={() => toggleTable(figure.id)}>
              {showsTable ? "Show chart" : "Show table"}
            </button>
          )}
          <Menu
            small
            label="Export"
            subject={figure.title}
            items={[
              ...FORMATS.map(({ format, ...item }) => ({
                ...item,
                onSelect: () => downloadFigure(figure, loadEdits(storageKey), format, filePrefix),
              })),
              {
                label: "Edit for export…",
                hint: "Names, panels, and a title for slides",
                onSelect: () => setEditing(true),
              },
            ]}
          />
        </>
      }
    >
      {isEditing ? (
        <ExportEditor figure={figure} storageKey={storageKey} onClose={() => setEditing(false)} />
      ) : (
        <FigureBody figure={figure} showsTable={showsTable} />
      )}
    </CaptionedCard>
  );
}
