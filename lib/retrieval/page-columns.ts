// Most PDFs draw one column and then the next. Some draw across the page, and those lines are put in order here.
import { groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import type { Line } from "./page-layout";

/** A part of a line that a wide gap sets apart. */
export interface Fragment extends Line {
  right: number;
}

/** The fragments that were drawn as one line. */
type Row = Fragment[];

const FEWEST_LINES = 3;
/** In type sizes. */
const NARROWEST_COLUMN = 10;
/** In points: how far apart the starts of aligned lines may be. */
const SLACK = 2;
const MOST_GUTTERS = 8;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

function measureWidest(column: Fragment[]): number {
  return Math.max(...column.map(({ x, right }) => right - x));
}

/** The lines of prose fill their column and run on, unlike the cells of a table. */
function isProse(column: Fragment[]): boolean {
  if (column.length < FEWEST_LINES) return false;
  const width = measureWidest(column);
  const runningOn = column.filter(({ x, right, text }) => right - x > 0.7 * width && !/^[\p{Lu}\d•]/u.test(text));
  return width >= NARROWEST_COLUMN * itemAt(column, 0).size && runningOn.length >= 0.4 * column.length;
}

/** Rows that no line crosses at `gutter`, a column at a time if they are two columns of prose that were drawn in turns. */
function orderBlock(rows: Row[], gutter: number): Row[] {
  const isLeft = ({ x }: Fragment): boolean => x < gutter;
  const [left = [], right = []] = [true, false].map((side) =>
    rows.map((row) => row.filter((fragment) => isLeft(fragment) === side)).filter(({ length }) => length > 0),
  );
  const sides = rows.flat().map(isLeft);
  const turns = sides.filter((side, index) => side && sides[index + 1] === false).length;
  const [first = [], second = []] = [left, right].map((side) => side.map((row) => itemAt(row, 0)));
  const ratio = measureWidest(first) / measureWidest(second);
  if (turns < FEWEST_LINES - 1 || !isProse(first) || !isProse(second) || ratio < 0.6 || ratio > 1.6) return rows;
  const isRightToLeft = first.filter(({ text }) => RIGHT_TO_LEFT.test(text)).length > first.length / 2;
  return isRightToLeft ? [...right, ...left] : [...left, ...right];
}

function orderAt(rows: Row[], gutter: number): Row[] {
  const blocks: Row[][] = [[]];
  for (const row of rows) {
    if (row.some(({ x, right }) => x < gutter && right > gutter)) blocks.push([row], []);
    else blocks.at(-1)?.push(row);
  }
  return blocks.flatMap((block) => orderBlock(block, gutter));
}

/** A page's lines in reading order. A column may start wherever several fragments do. */
export function orderColumns(rows: Row[]): Line[] {
  const aligned = [...groupBy(rows.flat(), ({ x }) => Math.round(x / SLACK) * SLACK)];
  const commonest = sortedBy(aligned, ([, { length }]) => -length).slice(0, MOST_GUTTERS);
  const gutters = commonest.flatMap(([x, { length }]) => (length >= FEWEST_LINES ? x - 2 * SLACK : []));
  return sortedBy(gutters, (gutter) => gutter)
    .reduce(orderAt, rows)
    .map((row) => {
      const { y, size } = itemAt(
        sortedBy(row, ({ text }) => -text.length),
        0,
      );
      return { text: row.map(({ text }) => text).join(""), x: itemAt(row, 0).x, y, size };
    });
}
