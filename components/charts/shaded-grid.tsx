import type { ReactNode } from "react";
import { BidiText } from "@/components/ui/bidi";
import { Scrollable } from "@/components/ui/table";
import type { GridFigure } from "@/lib/figures/figure";
import { formatShare, pickShade, WARNING_SHADE } from "@/lib/figures/shade";
import { RoleMarker } from "./role-marker";

const BLOCK_START = "border-l-10 border-l-surface";

/** A grid figure, drawn as a shaded table, so it needs no separate table view. */
export function ShadedGrid({ figure }: { figure: GridFigure }): ReactNode {
  return (
    <Scrollable label={figure.title}>
      <table className="w-full border-collapse text-[0.8125rem]">
        <thead>
          <tr>
            <th scope="col" rowSpan={2} className="pb-1 text-left align-bottom font-medium text-muted">
              {figure.rowTitle}
            </th>
            {figure.blocks.map(({ label, role, hollow, letter, columns }) => (
              <th
                key={label}
                scope="colgroup"
                colSpan={columns.length}
                className={`text-left font-semibold whitespace-nowrap ${BLOCK_START}`}
              >
                <RoleMarker role={role} hollow={hollow} letter={letter} /> <BidiText>{label}</BidiText>
              </th>
            ))}
          </tr>
          <tr>
            {figure.blocks.flatMap((block) =>
              block.columns.map(({ label, flag, href }, index) => (
                <th
                  key={`${block.label} ${label}`}
                  scope="col"
                  className={`font-normal text-muted ${index === 0 ? BLOCK_START : ""}`}
                >
                  <a href={href} title={flag} className={`block py-1 ${href ? "quiet-link" : ""}`}>
                    {label}
                    {flag && "*"}
                  </a>
                </th>
              )),
            )}
          </tr>
        </thead>
        <tbody>
          {figure.rows.map(({ label, detail }, row) => (
            <tr key={label}>
              <th scope="row" className="w-px pr-4 text-left font-medium whitespace-nowrap">
                {label}{" "}
                <span className="ml-1 hidden font-normal text-muted md:inline">
                  <BidiText>{detail}</BidiText>
                </span>
              </th>
              {figure.blocks.flatMap((block) =>
                block.columns.map((column, index) => {
                  const share = column.values[row] ?? null;
                  const warning = column.warnings?.[row] ?? undefined;
                  const shade = share === null ? undefined : warning ? WARNING_SHADE : pickShade(share);
                  return (
                    <td
                      key={`${block.label} ${column.label}`}
                      title={warning}
                      style={{ background: shade?.fill, color: shade?.ink }}
                      className={`min-w-13 border-2 border-surface bg-wash py-1 text-center tabular-nums ${index === 0 ? BLOCK_START : ""}`}
                    >
                      {formatShare(share)}
                      {warning && <span aria-hidden>‡</span>}
                      {warning && <span className="sr-only">, {warning}</span>}
                    </td>
                  );
                }),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrollable>
  );
}
