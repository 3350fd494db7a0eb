import { distinct, getOrCreate, itemAt } from "@/lib/base/collections";
import { judge, type Claim } from "@/lib/stats/claim";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { difference, hasScore, scoreResult, type Measure } from "@/lib/studies/triage/analysis/measures";
import type { Factor, Level } from "@/lib/studies/triage/protocol/factors";
import { SEATS } from "@/lib/studies/triage/protocol/seats";
import { listTestedScores } from "./fairness";
import { collectValues, weighMatched, type Values } from "./matched";

export function listLevels({ snapshot }: BatchResults): Level[] {
  return snapshot.arm?.levels ?? [];
}

export function getArmName({ snapshot }: BatchResults): string {
  return snapshot.arm?.name ?? "";
}

export function findLevel(arm: BatchResults, factor: Factor): string | undefined {
  return listLevels(arm).find((level) => level.factor === factor)?.level;
}

/** What an experiment varies. A factor's first level is its reference. */
export function listFactors(arms: BatchResults[]): { factor: Factor; levels: string[] }[] {
  return listLevels(itemAt(arms, 0)).map(({ factor }) => ({
    factor,
    levels: distinct(arms.flatMap((arm) => findLevel(arm, factor) ?? [])),
  }));
}

/** Asks one question of every arm, with Holm's adjustment over them all. */
export function claimInEachArm(arms: BatchResults[], ask: (arm: BatchResults) => Claim[]): Claim[] {
  if (arms.length === 1) return arms.flatMap((arm) => ask(arm));
  const claims = arms.flatMap((arm) => ask(arm).map((claim): Claim => ({ ...claim, arm: getArmName(arm) })));
  if (claims.every(({ verdict }) => verdict === "not-tested")) return claims;
  const agreedOnly = judge(claims.flatMap((claim) => claim.agreedOnly ?? []));
  return judge(claims).map((claim) => (claim.agreedOnly ? { ...claim, agreedOnly: agreedOnly.shift() } : claim));
}

/** Each arm at `level`, with the arm that differs from it only in being at `reference`. */
function pairArms(arms: BatchResults[], factor: Factor, level: string, reference: string): BatchResults[][] {
  const [ours, theirs] = [level, reference].map((one) => arms.filter((arm) => findLevel(arm, factor) === one));
  // The arms are a full crossing in one order, so the two lists match place by place.
  return (ours ?? []).map((arm, index) => [arm, itemAt(theirs ?? [], index)]);
}

/**
 * Does a factor change the result (`factor`), or what debate adds to it (`factor-effect`)? All are one family, so an
 * experiment in which nothing matters finds something one time in twenty.
 */
export function claimFactors(arms: BatchResults[]): Claim[] {
  const first = itemAt(arms, 0);
  const questions = first.snapshot.protocol.noDebate ? ["factor", "factor-effect"] : ["factor"];
  return judge(
    questions.flatMap((question) =>
      listTestedScores(first).flatMap((score) => {
        const result = scoreResult("joint", score);
        const measure: Measure = question === "factor" ? result : difference(result, scoreResult("control", score));
        const collected = new Map<string, Values>();
        // Committees have different profiles, so their pairings cannot be matched.
        const collect = (arm: BatchResults, byPairing: boolean): Values =>
          getOrCreate(collected, `${getArmName(arm)} ${byPairing}`, () =>
            collectValues(
              arm,
              arm.debates.filter((debate) => hasScore(debate, score)),
              measure,
              ({ input }) => [input.cohort, byPairing ? SEATS.map((seat) => input[seat]).join() : ""],
            ),
          );
        return listFactors(arms).flatMap(({ factor, levels: [against = "", ...levels] }) =>
          levels.map((level) => ({
            ...{ question, outcome: score, factor, level, against },
            ...weighMatched(
              pairArms(arms, factor, level, against).map(
                (pair) => pair.map((arm) => collect(arm, factor !== "seats")) as [Values, Values],
              ),
              question === "factor" ? [-1, 1] : [-2, 2],
            ),
          })),
        );
      }),
    ),
  );
}
