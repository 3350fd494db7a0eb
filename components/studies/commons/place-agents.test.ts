import { expect, test } from "vitest";
import { placeAgents } from "./place-agents";

test.each([1, 2, 3, 5, 10])("%i agents on one cell are all inside it, and none covers another", (count) => {
  const [together, alone] = placeAgents([...Array(count).fill({ row: 2, column: 7 }), { row: 7, column: 2 }]);
  expect([together.length, alone]).toEqual([count, [{ id: count, x: 2.5, y: 7.5, size: 1 }]]);
  const gap = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
  for (const one of together) {
    expect(gap(one, { x: 7.5, y: 2.5 }) + one.size / 2).toBeLessThan(0.501);
    expect(together.filter((other) => gap(one, other) < one.size - 0.001)).toEqual([one]);
  }
});
