import { groupBy } from "@/lib/base/collections";

export interface PlacedAgent {
  id: number;
  /** The centre and the width of the agent's marker, in cells. */
  x: number;
  y: number;
  size: number;
}

/** The agents of each occupied cell. Those on one cell divide it, so that none hides another. */
export function placeAgents(agents: { row: number; column: number }[]): PlacedAgent[][] {
  const cells = groupBy(agents.entries(), ([, { row, column }]) => `${row} ${column}`);
  return [...cells.values()].map((together) => {
    const side = Math.ceil(Math.sqrt(together.length));
    const rows = Math.ceil(together.length / side);
    return together.map(([id, { row, column }], index) => ({
      id,
      x: column + ((index % side) + 0.5) / side,
      y: row + (Math.floor(index / side) + 0.5) / rows,
      size: 1 / side,
    }));
  });
}
