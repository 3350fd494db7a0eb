import { expect, it } from "vitest";
import { findDirection } from "@/lib/stats/claim";
import { seededRandom } from "@/lib/stats/random";
import { commonsStudy } from "@/lib/studies/commons/commons-study";
import { claimCommons } from "./commons-claims";
import { findingsView } from "./findings-view";

/** Searches with one number share their luck, as they share their episodes. Seeking maximin adds `gain` to it. */
function simulate(searches, { gain = 0, seed = 1, failures = 0 } = {}) {
  const { spec, resolve, plan } = commonsStudy.protocol;
  const snapshot = resolve(spec.parse({ kind: "commons", game: "cleanup", searches, controls: ["untouched"] }));
  const random = seededRandom("commons", seed);
  const finished = [...plan(snapshot)].map((input) => {
    const luck = 500 * seededRandom(seed, input.number).fraction();
    const maximin = luck + 40 * random.fraction() + (snapshot.arms[input.arm].objective === "maximin" ? gain : 0);
    const fresh = [{ efficiency: 2 + random.fraction(), maximin, equality: 1, sustainability: 1, peace: 1 }];
    return { id: "simulated", input, digest: { fresh, failures, barren: 0 } };
  });
  return { facts: { id: "simulated", name: "Simulated", productVersion: "0" }, snapshot, finished, failed: [] };
}

it.each(["objective", "against-untouched"])("errs on %s in at most 6.5% of batches with no effect", (question) => {
  const errs = (seed) =>
    claimCommons(simulate(10, { seed })).some((claim) => claim.question === question && findDirection(claim));
  expect(Array.from({ length: 1000 }, (_, seed) => seed).filter(errs).length).toBeLessThanOrEqual(65);
});

it("finds a planted gain that is far smaller than the searches' spread, by pairing them", () => {
  const { finding, claims } = findingsView(simulate(10, { gain: 50 }));
  expect(claims[1]).toMatchObject({ question: "objective", outcome: "maximin", verdict: "higher", cohorts: 10 });
  expect(finding).toMatch(
    /^Seeking maximin, against seeking efficiency: efficiency did not clearly differ.*Maximin was [45]\d\.\d higher \(95% interval/,
  );
});

it("gives no verdict on four searches, or where many syntheses failed", () => {
  expect(findingsView(simulate(4, { gain: 50 })).finding).toBe(
    "It is too early to say whether the arms differ. A conclusion takes 10 searches with usable results, and there are 4.",
  );
  expect(new Set(claimCommons(simulate(10, { gain: 50, failures: 1 })).map(({ verdict }) => verdict))).toEqual(
    new Set(["unclear"]),
  );
});
