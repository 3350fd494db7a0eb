"use client";

import { useEffect, useState, type ReactNode } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";
import { itemAt } from "@/lib/base/collections";
import { formatList, pluralise } from "@/lib/base/wording";
import { formatNumber } from "@/lib/figures/figure-table";
import { Board } from "@/lib/studies/commons/game/board";
import type { Game } from "@/lib/studies/commons/game/game";
import { BEAM, CLEAN, GAMES } from "@/lib/studies/commons/game/games";
import { replaySteps, type Replay } from "@/lib/studies/commons/game/replay-file";
import { placeAgents } from "./place-agents";

export interface Frame {
  /** Each of these four lists holds cell indexes. */
  apples: number[];
  waste: number[];
  cleaned: number[];
  fired: number[];
  agents: { row: number; column: number; facing: number; timeout: number; total: number }[];
}

/** Each kind of cell has a shape of its own, so that none is told by colour alone. */
const CELL_SHAPES = {
  river: { label: "River", path: "h1v1h-1z", className: "fill-accent/20" },
  waste: { label: "Waste", path: "m.2 .2h.6v.6h-.6z", className: "fill-caution" },
  apples: { label: "Apple", path: "m.24 .5a.26 .26 0 1 0 .52 0a.26 .26 0 1 0 -.52 0z", className: "fill-good" },
  cleaned: { label: "Cleaning", path: "h1v1h-1z", className: "fill-accent/45" },
  fired: { label: "Beam", path: "m.5 0l.5 .5l-.5 .5l-.5 -.5z", className: "fill-danger/60" },
};

function GameGrid({ board, frame, label }: { board: Board; frame: Frame; label: string }): ReactNode {
  const { rows, columns } = board;
  const drawn = (cells: number[], shape: string): string =>
    cells.map((cell) => `M${cell % columns} ${Math.floor(cell / columns)}${shape}`).join("");
  const cells = { ...frame, river: board.cellsMarked("rw") };
  const placed = placeAgents(frame.agents);
  const crowds = placed.filter(({ length }) => length > 1).map((crowd) => formatList(crowd.map(({ id }) => `${id}`)));
  return (
    <div className="space-y-1">
      <svg role="img" aria-label={label} viewBox={`0 0 ${columns} ${rows}`} className="max-h-[34rem] w-full">
        <path d={drawn(board.cellsMarked("#"), "h1v1h-1z")} className="fill-rule" shapeRendering="crispEdges" />
        {Object.entries(CELL_SHAPES).map(([name, { path, className }]) => (
          <path key={name} d={drawn(cells[name as keyof typeof CELL_SHAPES], path)} className={className} />
        ))}
        {placed.flat().map(({ id, x, y, size }) => {
          const { facing, timeout } = itemAt(frame.agents, id);
          return (
            <g key={id} transform={`translate(${x} ${y}) scale(${size})`} opacity={timeout > 0 ? 0.35 : 1}>
              <path d="M-.44 0a.44 .44 0 1 0 .88 0L0 -.72z" transform={`rotate(${facing * 90})`} className="fill-ink" />
              <text y={0.2} fontSize={0.6} fontWeight={600} textAnchor="middle" className="fill-paper">
                {id}
              </text>
            </g>
          );
        })}
      </svg>
      {/* The numbers on a shared cell can be too small to read. */}
      <p className="min-h-10 text-sm text-muted sm:min-h-5">
        {crowds.length > 0 && `On one cell: ${crowds.join("; ")}.`}
      </p>
    </div>
  );
}

const STEP_MS = 60;

function makeFrame(game: Game): Frame {
  const marked = (cells: Uint8Array): number[] => [...cells.keys()].filter((cell) => cells[cell]);
  const beamsOf = (action: number): number[] =>
    game.players.flatMap((player) => (player.action === action ? game.beamCells(player) : []));
  return {
    apples: marked(game.apples),
    waste: marked(game.waste),
    cleaned: beamsOf(CLEAN),
    fired: beamsOf(BEAM),
    agents: game.players.map((player) => ({ ...player })),
  };
}

function Returns({ frame, last }: Record<"frame" | "last", Frame>): ReactNode {
  const reach = Math.max(1, ...[frame, last].flatMap(({ agents }) => agents.map(({ total }) => Math.abs(total))));
  return (
    <table className="data-table data-table-tight self-start">
      <caption className="sr-only">Each agent’s return</caption>
      <thead>
        <tr>
          <th scope="col">Agent</th>
          <th scope="col" colSpan={2} className="figure">
            Return so far
          </th>
          <th scope="col" className="figure">
            At the end
          </th>
        </tr>
      </thead>
      <tbody>
        {frame.agents.map(({ total, timeout }, id) => (
          <tr key={id}>
            <th scope="row" className="w-24 whitespace-nowrap">
              {id} {timeout > 0 && <span className="text-muted">(out)</span>}
            </th>
            <td aria-hidden className="w-1/3 align-middle!">
              <div
                className={`h-2 ${total < 0 ? "bg-danger" : "bg-accent"}`}
                style={{
                  width: `${(50 * Math.abs(total)) / reach}%`,
                  marginLeft: `${50 + (50 * Math.min(0, total)) / reach}%`,
                }}
              />
            </td>
            <td className="figure w-14">{formatNumber(total, 0)}</td>
            <td className="figure">{formatNumber(itemAt(last.agents, id).total, 0)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ReplayPlayer({ replay }: { replay: Replay }): ReactNode {
  const [frames] = useState(() => Array.from(replaySteps(replay), makeFrame));
  const [step, setStep] = useState(0);
  const [wantsToPlay, setWantsToPlay] = useState(false);
  const end = frames.length - 1;
  const isPlaying = wantsToPlay && step < end;
  const frame = itemAt(frames, step);

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(() => setStep((before) => Math.min(end, before + 1)), STEP_MS);
    return () => clearInterval(timer);
  }, [isPlaying, end]);

  function toggle(): void {
    if (step === end) setStep(0);
    setWantsToPlay(!isPlaying);
  }

  const shown = Object.entries(CELL_SHAPES).filter(
    ([name]) => replay.game === "cleanup" || name === "apples" || name === "fired",
  );
  return (
    <div className="card space-y-4 p-4 sm:p-6">
      <fieldset disabled={!useHydrated()} className="flex min-w-0 items-center gap-3">
        <button type="button" className="button button-primary w-20 shrink-0" onClick={toggle}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        <input
          type="range"
          aria-label="Step"
          min={0}
          max={end}
          value={step}
          className="h-6 min-w-0 grow accent-accent"
          onChange={({ target }) => {
            setWantsToPlay(false);
            setStep(target.valueAsNumber);
          }}
        />
        <span className="w-20 shrink-0 text-right text-sm tabular-nums">Step {step}</span>
      </fieldset>
      <div className="grid grid-cols-1 gap-6 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <GameGrid
          board={Board.of(GAMES[replay.game].map)}
          frame={frame}
          label={`The grid after step ${step}, with ${pluralise(frame.apples.length, "apple")} and ${pluralise(frame.waste.length, "cell")} of waste`}
        />
        <Returns frame={frame} last={itemAt(frames, end)} />
      </div>
      <ul aria-label="Legend" className="flex flex-wrap gap-x-5 text-sm">
        {shown.map(([name, { label, path, className }]) => (
          <li key={name} className="flex items-center gap-1.5">
            <svg aria-hidden viewBox="0 0 1 1" className="size-4">
              <path d={`M0 0${path}`} className={className} />
            </svg>
            {label}
          </li>
        ))}
      </ul>
    </div>
  );
}
