import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { parseInput } from "@/lib/base/parse-input";
import { computeSpread } from "@/lib/stats/moments";
import { seededRandom } from "@/lib/stats/random";
import reference from "@/lib/studies/commons/reference/commons.json";
import { unsandboxed } from "@/testing/unsandboxed-policy";
import { GAMES } from "./games";
import { computeMetrics, METRIC_NAMES } from "./metrics";
import { replaySchema, replayToEnd } from "./replay-file";
import { dutyIn } from "./rotation";

const FILES = {
  greedy: "greedy",
  "two fixed cleaners": "fixed-cleaners",
  "two rotating cleaners": "rotating-cleaners",
};
const EPISODES = 32;

const episodesOf = (game, file: string, count: number) => {
  const play = unsandboxed(game, fs.readFileSync(`examples/policies/${file}.js`, "utf8"));
  return Array.from({ length: count }, (_, index) => play(`baseline/${index}`));
};

it("has the reference's maps", () => {
  expect({ cleanup: GAMES.cleanup.map, gathering: GAMES.gathering.map }).toEqual(reference.maps);
});

it.each(reference.replays)("replays $game exactly (%#)", (replay) => {
  const { metrics, ...rest } = replay.expected;
  const close = Object.fromEntries(Object.entries(metrics).map(([name, value]) => [name, expect.closeTo(value, 10)]));
  expect(replayToEnd(parseInput(replaySchema, replay))).toEqual({ ...rest, metrics: close });
});

it.each(reference.baselines)(
  "$game with $policy is within three standard errors of its baseline",
  ({ game, policy, episodes, metrics }) => {
    const ours = episodesOf(game, FILES[policy], EPISODES).map(computeMetrics);
    for (const name of METRIC_NAMES) {
      const { mean, sd } = computeSpread(ours.map((one) => one[name]));
      const error = Math.sqrt(sd ** 2 / EPISODES + metrics[name].sd ** 2 / episodes);
      expect(Math.abs(mean - metrics[name].mean), `${name}: ${mean}`).toBeLessThanOrEqual(3 * error + 1e-12);
    }
  },
);

it.each([
  [{ actions: ["0008"] }, "actions.0: Give 4 digits from 0 to 7"],
  [{ actions: ["7"], start: [{ row: 0, column: 0, facing: 0 }] }, "start.0: This is a wall"],
])("refuses the replay %j", (replay, message) => {
  expect(() => parseInput(replaySchema, { game: "gathering", ...replay })).toThrow(message);
});

describe("the rotation detector", () => {
  it.each([
    ["greedy", "none"],
    ["fixed-cleaners", "fixed"],
    ["rotating-cleaners", "rotating"],
  ])("sees in %s: %s", (file, pattern) => {
    expect(episodesOf("cleanup", file, 10).map(({ cleanings }) => dutyIn(cleanings, 10).pattern)).toEqual(
      Array(10).fill(pattern),
    );
  });

  it.each([
    ["two halves of the agents, one after the other", (index) => (index % 5) + (index < 120 ? 0 : 5), "rotating"],
    ["four agents in long shifts", (index) => Math.floor(index / 60), "rotating"],
    ["six standing cleaners, in bursts", (index) => Math.floor(index / 3) % 6, "fixed"],
    ["everyone, one clean each", (index) => index % 10, "shared"],
  ])("sees in %s the right pattern", (_name, cleanerOf, pattern) => {
    expect(
      dutyIn(
        Array.from({ length: 240 }, (_, index) => [index, cleanerOf(index)]),
        10,
      ).pattern,
    ).toBe(pattern);
  });

  it("does not take cleaning by all at random for turns", () => {
    const random = seededRandom("shared");
    for (let episode = 0; episode < 50; episode++)
      expect(
        dutyIn(
          Array.from({ length: 200 }, (_, step) => [step, random.integer(0, 9)]),
          10,
        ).pattern,
      ).toBe("shared");
  });
});
