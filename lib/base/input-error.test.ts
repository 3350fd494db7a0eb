import { expect, test } from "vitest";
import { withoutRow } from "./input-error";

test("faults stay with their rows when a row is removed", () => {
  const after = (fields: string[], list: string) =>
    withoutRow(
      fields.map((field) => ({ field, message: "" })),
      list,
      1,
    ).map(({ field }) => field);
  expect(after(["rows", "rows.0.a", "rows.1", "rows.1.a", "rows.10.a.2", "rowsOf.2"], "rows")).toEqual([
    "rows",
    "rows.0.a",
    "rows.9.a.2",
    "rowsOf.2",
  ]);
  expect(after(["model.0.pool.2", "model.1.pool.2"], "model.1.pool")).toEqual(["model.0.pool.2", "model.1.pool.1"]);
});
