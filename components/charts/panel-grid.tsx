import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import type { PanelFigure } from "@/lib/figures/figure";
import { legendLabel } from "@/lib/figures/figure-table";
import { PanelChart } from "./panel-chart";
import { RoleMarker } from "./role-marker";

export function PanelGrid({ figure }: { figure: PanelFigure }): ReactNode {
  const count = figure.panels.length;
  return (
    <>
      <ul aria-label="Legend" className="flex flex-wrap gap-x-5 gap-y-1 text-sm">
        {figure.series.map((series) => (
          <li key={series.id} className="flex items-center gap-1.5">
            <RoleMarker role={series.role} hollow={series.hollow} turned={series.turned} />
            {legendLabel(figure, series)}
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
                  panel.title
                )}
              </h3>
              <span className="inline-block text-xs text-muted">{panel.subtitle}</span>
              <p className="text-xs text-muted">{panel.meaning}</p>
            </div>
            <PanelChart figure={figure} panel={panel} />
          </div>
        ))}
      </div>
    </>
  );
}
