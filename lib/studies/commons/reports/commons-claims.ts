import { groupBy } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import { makePanel } from "@/lib/figures/axes";
import {
  claimCells,
  claimColumns,
  claimPoint,
  describeEstimate,
  describeSize,
  explainDoubt,
  type ClaimUnits,
} from "@/lib/figures/claim-words";
import type { Block } from "@/lib/figures/view";
import { findDirection, judge, lacksTooMuch, weighDifferences, type Claim } from "@/lib/stats/claim";
import { meanMetrics, METRICS, type Metric } from "@/lib/studies/commons/game/metrics";
import { findFailedShare } from "@/lib/study-kit/presentation";
import { groupByArm, type ArmResults } from "./arm-results";
import { describeBatchSource, type CommonsBatch } from "./captions";

/** The two objectives, which are what a search can seek. */
const CLAIMED: Metric[] = ["efficiency", "maximin"];

function findUnits(metric: string): ClaimUnits {
  return { unit: ["search", "searches"], factor: 1, decimals: METRICS[metric as Metric].decimals, suffix: "" };
}

/** Each search's mean on fresh seeds, by its number, and the share of the arm's fresh syntheses that gave no score. */
function collectScores({ searches }: ArmResults, metric: Metric): { scores: Map<number, number>; missing: number } {
  const scored = searches.filter(({ digest }) => digest.fresh.length > 0);
  const [played, failed] = [
    searches.reduce((count, { digest }) => count + digest.fresh.length, 0),
    searches.reduce((count, { digest }) => count + digest.failures, 0),
  ];
  return {
    scores: new Map(scored.map(({ input, digest }) => [input.number, meanMetrics(digest.fresh)[metric]])),
    missing: failed / Math.max(1, played + failed),
  };
}

/** Searches with the same number play the same episodes, so they are paired. */
function claimPairs(batch: CommonsBatch, question: string, pairs: [ArmResults, ArmResults][]): Claim[] {
  const findFailed = ({ name }: ArmResults): number =>
    findFailedShare(batch, ({ arm }) => batch.snapshot.arms[arm]?.name === name);
  return judge(
    pairs.flatMap(([arm, other]) =>
      CLAIMED.map((metric) => {
        const [ours, theirs] = [collectScores(arm, metric), collectScores(other, metric)];
        const differences = [...ours.scores].flatMap(([number, score]) =>
          theirs.scores.has(number) ? score - (theirs.scores.get(number) ?? 0) : [],
        );
        const missing =
          1 - Math.min((1 - findFailed(arm)) * (1 - ours.missing), (1 - findFailed(other)) * (1 - theirs.missing));
        return {
          question,
          outcome: metric,
          arm: arm.name,
          against: other.name,
          ...weighDifferences(differences, missing),
        };
      }),
    ),
  );
}

/** Does the objective matter, and does a search beat the untouched pipeline? */
export function claimCommons(batch: CommonsBatch): Claim[] {
  const arms = groupByArm(batch);
  const findFull = (objective: string): ArmResults | undefined =>
    arms.find((arm) => arm.reach === "all" && arm.objective === objective);
  const [fair, efficient, untouched] = [
    findFull("maximin"),
    findFull("efficiency"),
    arms.find(({ reach }) => reach === "nothing"),
  ];
  const searching = arms.filter(({ objective }) => objective);
  return [
    ...claimPairs(batch, "objective", fair && efficient ? [[fair, efficient]] : []),
    ...claimPairs(batch, "against-untouched", untouched ? searching.map((arm) => [arm, untouched]) : []),
  ];
}

function groupByComparison(claims: Claim[]): [string, Claim[]][] {
  return [...groupBy(claims, ({ arm, against }) => `${arm}, against ${against?.toLowerCase()}`)];
}

/** A sentence for each pair of arms, the headline first. */
export function describeClaims(claims: Claim[]): string[] {
  const [first] = claims;
  if (first && claims.every(({ verdict }) => verdict === "too-few"))
    return [`It is too early to say whether the arms differ. ${explainDoubt(first, findUnits(first.outcome))}`];
  return groupByComparison(claims).map(([title, same]) => {
    const clauses = same.map((claim) => {
      const units = findUnits(claim.outcome);
      if (findDirection(claim) !== 0) return `${claim.outcome} was ${describeSize(claim, claim.verdict, units)}.`;
      if (claim.verdict === "same") return `${claim.outcome} was the same.`;
      const estimate = claim.interval ? `, at ${describeEstimate(claim, units)}` : "";
      return `${claim.outcome} ${lacksTooMuch(claim) ? "gets no verdict" : "did not clearly differ"}${estimate}. ${explainDoubt(claim, units)}`;
    });
    return `${title}: ${clauses.map((clause, index) => (index > 0 ? capitalise(clause) : clause)).join(" ")}`;
  });
}

export function claimBlocks(batch: CommonsBatch, claims: Claim[]): Block[] {
  const comparisons = groupByComparison(claims);
  if (claims.every(({ estimate }) => estimate === null)) return [];
  const source = describeBatchSource(batch);
  const method = "Searches are paired by their seeds. From ten searches, a difference has its 95% t interval.";
  return [
    {
      ...{ kind: "dots", id: "differences", title: "How the arms differ, on fresh seeds", notes: [method], source },
      ...{ categoryTitle: "Comparison", categories: comparisons.map(([title]) => title), unit: "searches" },
      series: [{ id: "difference", label: "Difference", role: "joint", hollow: false, lane: 0 }],
      panels: CLAIMED.map((metric) =>
        makePanel({
          ...{ id: metric, ...METRICS[metric], subtitle: "Above 0 is better", axisTitle: "Difference", reference: 0 },
          points: comparisons.flatMap(([, same], category) =>
            same
              .filter(({ outcome }) => outcome === metric)
              .map((claim) => ({ series: "difference", category, ...claimPoint(claim, findUnits(metric)) })),
          ),
        }),
      ),
    },
    {
      ...{ kind: "table", id: "claims", title: "The differences, tested", source },
      columns: ["Metric", ...claimColumns(findUnits("maximin"))],
      groups: comparisons.map(([title, same]) => ({
        title,
        rows: same.map((claim) => [capitalise(claim.outcome), ...claimCells(claim, findUnits(claim.outcome))]),
      })),
      notes: [
        "Holm’s adjustment covers the objectives against each other, and apart from that, the arms against the untouched pipeline.",
      ],
    },
  ];
}
