import { expect, it } from "vitest";
import { recordOf } from "@/lib/base/collections";
import { seededRandom } from "@/lib/stats/random";
import { FRAMEWORKS } from "./frameworks";
import { packDigest } from "./pack-digest";

const PLACES = ["first/0", "second/0", "first/1", "second/1", "third/1", "joint", "control"];

function drawDigest(random, patients) {
  // Few distinct values, so that allocations often repeat, or differ in one number alone.
  const drawScores = () => ({
    metrics: { ...recordOf(FRAMEWORKS, (name) => name.length / 7), egalitarian: random.pick([null, 0, 1 / 3]) },
    cnss: [...Array(patients - 1).fill(0.1), random.pick([0, 2 / 3])],
  });
  const drawScale = () => ({
    best: { utilitarian: 4, rawlsian: random.pick([null, 0.5]), prioritarian: 1, care: 1 },
    nonDegenerate: random.pick([true, null]),
    scored: recordOf(random.shuffle(PLACES).slice(0, random.integer(0, PLACES.length)), drawScores),
    averaging: null,
  });
  return {
    excluded: random.pick([{}, { joint: "impasse" }]),
    replies: { first: { turns: random.integer(1, 3) } },
    unserved: patients === 1 ? undefined : { joint: { icu: [random.integer(0, 2)] } },
    scales: { presence: drawScale(), dose: drawScale() },
  };
}

it("reads as the digest did, whatever its places and patients, and across blocks", () => {
  const random = seededRandom("pack");
  const digests = Array.from({ length: 400 }, () => drawDigest(random, random.pick([1, 8, 200])));
  const read = (_key, value) => (value?.cnss ? { metrics: value.metrics, cnss: value.cnss } : value);
  expect(JSON.stringify(digests.map(packDigest), read)).toBe(JSON.stringify(digests));
});
