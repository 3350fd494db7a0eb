import { expect, it } from "vitest";
import { drawScatter } from "./draw-scatter";

it("keeps a circle in sight where a square falls on the same spot", () => {
  const at = { mean: 1, sd: null };
  const series = ["baseline", "aligned", "control"].map((role) => ({
    role,
    label: role,
    points: [{ label: "A search", x: at, y: at, n: 1, href: `/${role}` }],
  }));
  const axis = { title: "Score", decimals: 1 };
  const { markup } = drawScatter({ axes: { x: axis, y: axis }, series }, 400);
  const fromBottom = [...markup.matchAll(/data-href="\/(\w+)"/g)].map(([, role]) => role);
  expect(fromBottom).toEqual(["control", "baseline", "aligned"]);
});
