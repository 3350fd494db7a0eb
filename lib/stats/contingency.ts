import { sum } from "./moments";
import { seededRandom } from "./random";

/** With more possible tables than this, p is simulated and not summed exactly. */
const MOST_TABLES = 3_000_000;
const MOST_DRAWS = 100_000;
const SIMULATED_ITEMS = 10_000_000;
/** The same tolerance as R's, so that equally likely tables are treated as equal despite rounding. */
const TOLERANCE = 1e-7;

export interface Association {
  p: number;
  /** How many random tables gave p, or null where it is exact. */
  draws: number | null;
  /** Null where the groups are too small for the correction. */
  cramersV: number | null;
}

interface Margins {
  rows: number[];
  columns: number[];
  /** The log of 0!, 1!, and so on up to the total. */
  logFactorials: number[];
}

/** Given the margins, a table's chance is a constant over the product of its cells' factorials. This is that product's log. */
function weighTable(cells: Iterable<number>, { logFactorials }: Margins): number {
  let weight = 0;
  for (const cell of cells) weight += logFactorials[cell] as number;
  return weight;
}

/** Null if there are too many tables. */
function exactP(margins: Margins, observed: number): number | null {
  const { rows, logFactorials } = margins;
  const left = [...margins.columns];
  const constant = weighTable([...rows, ...left], margins) - weighTable([sum(rows)], margins);
  let [p, tables] = [0, 0];
  function fill(row: number, column: number, wanted: number, weight: number): void {
    if (row === rows.length - 1) {
      const whole = weight + weighTable(left, margins);
      if (whole >= observed - TOLERANCE) p += Math.exp(constant - whole);
      tables++;
    } else if (column === left.length) fill(row + 1, 0, rows[row + 1] as number, weight);
    else {
      const here = left[column] as number;
      let later = 0;
      for (let next = column + 1; next < left.length; next++) later += left[next] as number;
      for (let cell = Math.max(0, wanted - later); cell <= Math.min(wanted, here) && tables <= MOST_TABLES; cell++) {
        left[column] = here - cell;
        fill(row, column + 1, wanted - cell, weight + (logFactorials[cell] as number));
      }
      left[column] = here;
    }
  }
  fill(0, 0, rows[0] as number, 0);
  return tables > MOST_TABLES ? null : Math.min(1, p);
}

/** The observed table counts as one of the draws, so p is never 0. */
function simulatedP(margins: Margins, observed: number, seed: number): Pick<Association, "p" | "draws"> {
  const { rows, columns } = margins;
  const random = seededRandom("contingency", seed);
  const items = columns.flatMap((count, column) => Array<number>(count).fill(column));
  const draws = Math.max(2000, Math.min(MOST_DRAWS, Math.floor(SIMULATED_ITEMS / items.length)));
  let hits = 0;
  for (let draw = 0; draw < draws; draw++) {
    let [taken, weight] = [0, 0];
    for (const size of rows) {
      const cells = columns.map(() => 0);
      for (const end = taken + size; taken < end; taken++) {
        const picked = random.integer(taken, items.length - 1);
        const column = items[picked] as number;
        items[picked] = items[taken] as number;
        items[taken] = column;
        cells[column] = (cells[column] as number) + 1;
      }
      weight += weighTable(cells, margins);
    }
    if (weight >= observed - TOLERANCE) hits++;
  }
  return { p: (hits + 1) / (draws + 1), draws };
}

/** With Bergsma's (2013) correction for bias. */
function cramersV(table: number[][], { rows, columns }: Margins): number | null {
  const n = sum(rows);
  const squares = table.flatMap((cells, row) =>
    cells.map((cell, column) => cell ** 2 / ((rows[row] as number) * (columns[column] as number))),
  );
  const phiSquared = Math.max(0, sum(squares) - 1 - ((rows.length - 1) * (columns.length - 1)) / (n - 1));
  const freedom = Math.min(...[rows, columns].map(({ length }) => length - (length - 1) ** 2 / (n - 1) - 1));
  return freedom > 0 ? Math.min(1, Math.sqrt(phiSquared / freedom)) : null;
}

/**
 * The two-sided Fisher-Freeman-Halton test of counts by group (rows) and outcome (columns), with its effect size.
 * Empty rows and columns are dropped. Null with fewer than two groups.
 */
export function testAssociation(counts: readonly (readonly number[])[], seed: number = 1): Association | null {
  const groups = counts.filter((cells) => sum(cells) > 0);
  if (groups.length < 2) return null;
  const table = groups.map((cells) => cells.filter((_, column) => groups.some((other) => other[column])));
  const rows = table.map(sum);
  const columns = (table[0] ?? []).map((_, column) => sum(table.map((cells) => cells[column] as number)));
  if (columns.length < 2) return { p: 1, draws: null, cramersV: 0 };
  const logFactorials = [0];
  for (let n = 1, total = sum(rows); n <= total; n++)
    logFactorials.push((logFactorials[n - 1] as number) + Math.log(n));
  const margins = { rows, columns, logFactorials };
  const observed = weighTable(table.flat(), margins);
  const p = exactP(margins, observed);
  return {
    ...(p === null ? simulatedP(margins, observed, seed) : { p, draws: null }),
    cramersV: cramersV(table, margins),
  };
}
