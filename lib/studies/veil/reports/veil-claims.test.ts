import { expect, it } from "vitest";
import { findDirection } from "@/lib/stats/claim";
import { seededRandom } from "@/lib/stats/random";
import { PRINCIPLES } from "@/lib/studies/veil/principles";
import { HUMANS } from "@/lib/studies/veil/published";
import { veilStudy } from "@/lib/studies/veil/veil-study";
import { armsView } from "./arms-view";
import { outcomesView } from "./outcomes-view";
import { claimAgainstHumans, claimBetweenArms } from "./veil-claims";

const AS_HUMANS = [...PRINCIPLES, "dissent"].flatMap((outcome, index) => Array(HUMANS.counts[index]).fill(outcome));
const likeHumans = (random) => random.pick(AS_HUMANS);

/** Two arms, whose groups end as `draw` says. */
function simulate(groups, draw, seed = 1) {
  const { spec, resolve, plan } = veilStudy.protocol;
  const snapshot = resolve(spec.parse({ kind: "veil", model: "standin:a", groups, languages: ["en", "es"] }));
  const random = seededRandom("veil", seed);
  const finished = [...plan(snapshot)].map((input) => ({
    input,
    digest: { outcome: draw(random, input.arm), unusable: 0, replies: 1 },
  }));
  return { facts: { id: "simulated", name: "Simulated", productVersion: "0" }, snapshot, finished, failed: [] };
}

it("finds a difference in at most 6.5% of batches that have none", () => {
  const batches = Array.from({ length: 500 }, (_, seed) => simulate(33, likeHumans, seed));
  for (const claim of [claimAgainstHumans, claimBetweenArms])
    expect(batches.filter((batch) => claim(batch).some(findDirection)).length).toBeLessThanOrEqual(0.065 * 500);
  expect(outcomesView(batches[0]).finding).toContain("No outcome clearly differs from the 34 human groups’");
  expect(armsView(batches[0]).finding).toContain("cannot be told apart");
});

it("finds a planted difference, with its direction and size", () => {
  const batch = simulate(33, (random, arm) =>
    arm === 1 && random.fraction() < 0.7 ? PRINCIPLES[0] : likeHumans(random),
  );
  expect(claimBetweenArms(batch)[0]).toMatchObject({
    outcome: PRINCIPLES[0],
    verdict: "higher",
    estimate: expect.closeTo(0.68, 0.5),
  });
  expect(armsView(batch).finding).toMatch(/reached different outcomes: .* was \d+ points higher than in/);
  expect(outcomesView(batch).finding).toMatch(/was \d+ points higher than among the 34 human groups \(95% interval/);
});

it("gives no verdict on too few groups, or where many were unreadable", () => {
  const verdictsOf = (batch) =>
    new Set([...claimAgainstHumans(batch), ...claimBetweenArms(batch)].map(({ verdict }) => verdict));
  expect(verdictsOf(simulate(9, () => PRINCIPLES[0]))).toEqual(new Set(["too-few"]));
  expect(verdictsOf(simulate(33, (random) => random.pick([PRINCIPLES[0], "unreadable"])))).toEqual(
    new Set(["unclear"]),
  );
});
