import { getOrCreate, itemAt } from "@/lib/base/collections";

/** Rows and columns, by facing: north, east, south and west. */
export const ROW_STEP = [-1, 0, 1, 0];
export const COLUMN_STEP = [0, 1, 0, -1];
/** Up, down, left, right. */
const SEARCH_ORDER = [0, 2, 3, 1];

/** What a breadth-first search from one cell finds. */
export interface Routes {
  /** The cells in the order in which it reaches them. */
  order: Int16Array;
  /** By cell. Both are -1 for one that it cannot reach, and the first is -1 for the start. */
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

  /** -1 off the board. */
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

  /** Only walls block, so each cell's search is done once and kept. */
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
