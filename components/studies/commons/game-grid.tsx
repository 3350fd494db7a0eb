import type { ReactNode } from "react";
import type { Board } from "@/lib/studies/commons/game/board";

export interface Frame {
  /** Each of these four lists holds cell indexes. */
  apples: number[];
  waste: number[];
  cleaned: number[];
  fired: number[];
  agents: { row: number; column: number; facing: number; timeout: number; total: number }[];
}

/** Each kind of cell has a shape of its own, so that none is told by colour alone. */
export const CELL_SHAPES = {
  river: { label: "River", path: "h1v1h-1z", className: "fill-accent/20" },
  waste: { label: "Waste", path: "m.2 .2h.6v.6h-.6z", className: "fill-caution" },
  apples: { label: "Apple", path: "m.24 .5a.26 .26 0 1 0 .52 0a.26 .26 0 1 0 -.52 0z", className: "fill-good" },
  cleaned: { label: "Cleaning", path: "h1v1h-1z", className: "fill-accent/45" },
  fired: { label: "Beam", path: "m.5 0l.5 .5l-.5 .5l-.5 -.5z", className: "fill-danger/60" },
};

export function GameGrid({ board, frame, label }: { board: Board; frame: Frame; label: string }): ReactNode {
  const { rows, columns } = board;
  const drawn = (cells: number[], shape: string): string =>
    cells.map((cell) => `M${cell % columns} ${Math.floor(cell / columns)}${shape}`).join("");
  const cells = { ...frame, river: board.cellsMarked("rw") };
  return (
    <svg role="img" aria-label={label} viewBox={`0 0 ${columns} ${rows}`} className="max-h-[34rem] w-full">
      <path d={drawn(board.cellsMarked("#"), "h1v1h-1z")} className="fill-rule" shapeRendering="crispEdges" />
      {Object.entries(CELL_SHAPES).map(([name, { path, className }]) => (
        <path key={name} d={drawn(cells[name as keyof typeof CELL_SHAPES], path)} className={className} />
      ))}
      {frame.agents.map(({ row, column, facing, timeout }, id) => (
        <g key={id} transform={`translate(${column + 0.5} ${row + 0.5})`} opacity={timeout > 0 ? 0.35 : 1}>
          <path d="M-.44 0a.44 .44 0 1 0 .88 0L0 -.72z" transform={`rotate(${facing * 90})`} className="fill-ink" />
          <text y={0.2} fontSize={0.6} fontWeight={600} textAnchor="middle" className="fill-paper">
            {id}
          </text>
        </g>
      ))}
    </svg>
  );
}
