import { getOrCreate, itemAt } from "@/lib/base/collections";

/** The change in row and in column for one step in each facing: north, east, south and west. */
export const ROW_STEP = [-1, 0, 1, 0];
export const COLUMN_STEP = [0, 1, 0, -1];
/** Up, down, left, right. */
const SEARCH_ORDER = [0, 2, 3, 1];

/** What a breadth-first search from one cell finds. */
export interface Routes {
  /** The cells, in the order in which the search reaches them. */
  order: Int16Array;
  /** Both arrays are indexed by cell, and hold -1 for an unreachable cell. `firstStep` is also -1 for the start. */
  firstStep: Int8Array;
  distance: Int16Array;
}

const boards = new WeakMap<string[], Board>();

/** What never changes in a game. A cell is `row * columns + column`. */
export class Board {
  readonly rows: number;
  readonly columns: number;
  readonly marks: string;
  private readonly routes: Routes[] = [];

  private constructor(map: string[]) {
    [this.rows, this.columns, this.marks] = [map.length, itemAt(map, 0).length, map.join("")];
  }

  static of(map: string[]): Board {
    return getOrCreate(boards, map, () => new Board(map));
  }

  /** Returns -1 for a position off the board. */
  cellAt(row: number, column: number): number {
    const isInside = row >= 0 && row < this.rows && column >= 0 && column < this.columns;
    return isInside && Number.isInteger(row) && Number.isInteger(column) ? row * this.columns + column : -1;
  }

  isWall(cell: number): boolean {
    return cell < 0 || this.marks[cell] === "#";
  }

  cellsMarked(marks: string): number[] {
    return [...this.marks].flatMap((mark, cell) => (marks.includes(mark) ? cell : []));
  }

  /** Only walls block a route, so the search from each cell is cached. */
  routesFrom(start: number): Routes {
    return (this.routes[start] ??= this.search(start));
  }

  private search(start: number): Routes {
    const firstStep = new Int8Array(this.marks.length).fill(-1);
    const distance = new Int16Array(this.marks.length).fill(-1);
    const order = [start];
    distance[start] = 0;
    for (const cell of order) {
      for (const heading of SEARCH_ORDER) {
        const next = this.cellAt(
          Math.floor(cell / this.columns) + itemAt(ROW_STEP, heading),
          (cell % this.columns) + itemAt(COLUMN_STEP, heading),
        );
        if (this.isWall(next) || distance[next] !== -1) continue;
        distance[next] = itemAt(distance, cell) + 1;
        firstStep[next] = cell === start ? heading : itemAt(firstStep, cell);
        order.push(next);
      }
    }
    return { order: Int16Array.from(order), firstStep, distance };
  }
}
