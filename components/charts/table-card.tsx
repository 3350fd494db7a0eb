"use client";

import type { ReactNode } from "react";
import { BidiText } from "@/components/ui/bidi";
import { Link } from "@/components/ui/link";
import { Menu } from "@/components/ui/menu";
import { HeadRow, Scrollable } from "@/components/ui/table";
import type { TableFormat } from "@/lib/figures/table-formats";
import { cellParts, type Cell, type DataTable } from "@/lib/figures/view";
import { CaptionedCard } from "./captioned-card";
import { downloadTable } from "./downloads";

const FORMATS: Record<TableFormat, string> = { tex: "LaTeX", md: "Markdown", csv: "CSV" };

function CellContent({ cell }: { cell: Cell }): ReactNode {
  const { text, detail, href, strong } = cellParts(cell);
  const words = <BidiText>{text}</BidiText>;
  const main = strong ? <strong>{words}</strong> : words;
  return (
    <>
      {href ? (
        <Link href={href} className="link">
          {main}
        </Link>
      ) : (
        main
      )}
      {detail && (
        <span className="block text-xs text-muted">
          <BidiText>{detail}</BidiText>
        </span>
      )}
    </>
  );
}

export function TableBody({ table: { title, columns, groups } }: { table: DataTable }): ReactNode {
  return (
    <Scrollable label={`${title}, as a table`}>
      <table className="data-table [&_td]:py-1.5">
        <thead>
          <HeadRow head={columns} />
        </thead>
        {groups.map((group, index) => (
          <tbody key={index}>
            {group.title && (
              <tr>
                <th scope="rowgroup" colSpan={columns.length} className="bg-wash font-semibold!">
                  <BidiText>{group.title}</BidiText>
                </th>
              </tr>
            )}
            {group.rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column} className={typeof columns[column] === "string" ? "min-w-28" : "figure"}>
                    <CellContent cell={cell} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </Scrollable>
  );
}

export function TableCard({ table, filePrefix }: { table: DataTable; filePrefix: string }): ReactNode {
  const items = Object.entries(FORMATS).map(([format, label]) => ({
    label,
    onSelect: () => downloadTable(table, format as TableFormat, filePrefix),
  }));
  return (
    <CaptionedCard caption={table} actions={<Menu small label="Export" subject={table.title} items={items} />}>
      <TableBody table={table} />
    </CaptionedCard>
  );
}
