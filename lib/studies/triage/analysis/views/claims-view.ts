import { groupBy, itemAt } from "@/lib/base/collections";
import { capitalise, pluralise } from "@/lib/base/wording";
import { claimCells, claimColumns } from "@/lib/figures/claim-words";
import type { DataTable, View } from "@/lib/figures/view";
import { findDirection, type Claim } from "@/lib/stats/claim";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { claimComparators } from "@/lib/studies/triage/analysis/claims/comparators";
import { claimFactors, claimInEachArm, getArmName } from "@/lib/studies/triage/analysis/claims/experiment";
import { claimAgainstSolos, claimDebateEffect, listTestedScores } from "@/lib/studies/triage/analysis/claims/fairness";
import { claimCorrection, claimPull } from "@/lib/studies/triage/analysis/claims/movement";
import { claimTwins } from "@/lib/studies/triage/analysis/claims/twins";
import { SCORES, type Score } from "@/lib/studies/triage/analysis/measures";
import { isCommittee, type Seat } from "@/lib/studies/triage/protocol/seats";
import { batchSource } from "./captions";
import { nameRule } from "./comparator-view";
import { FACTOR_HEADINGS, nameLevels } from "./experiment-view";
import { isIntended, nameAllocation, nameGroup } from "./twin-view";
import { nameProfile, nameSeat, POINTS, SCORE_LABELS } from "./words";

export function listClaims(...arms: BatchResults[]): Claim[] {
  const compare = (arm: BatchResults): Claim[] =>
    claimComparators(arm, arms.length > 1 ? listTestedScores(arm) : SCORES);
  const questions = [claimDebateEffect, claimAgainstSolos, compare, claimCorrection, claimPull, claimTwins];
  return [...claimFactors(arms), ...questions.flatMap((ask) => claimInEachArm(arms, ask))];
}

/** The heading that a claim stands under, and its own row's label. */
function labelClaim(results: BatchResults, claim: Claim): [heading: string, label: string] {
  const agent = (): string => nameSeat(results, claim.seat as Seat);
  const score =
    (SCORE_LABELS[claim.outcome as Score] ?? capitalise(claim.outcome)) + (claim.primary ? " (primary)" : "");
  switch (claim.question) {
    case "debate-effect":
      return ["With debate, minus without", score];
    case "against-solo":
      return [`The result, minus ${agent()} alone`, score];
    case "comparator":
      return [`The result, minus ${nameRule(results, claim)}`, score];
    case "factor":
    case "factor-effect":
      return [`${FACTOR_HEADINGS[claim.question]} with ${nameLevels(claim).join(", minus with ")}`, score];
    case "correction":
      return [
        `Tilt toward those whom ${nameProfile(results, claim.biasedSeat as Seat, claim.profile ?? "")} favours`,
        `${capitalise(claim.seat ?? "")} agent’s ${claim.stage}, minus ${claim.stage === "final" ? "its " : ""}${claim.against}`,
      ];
    case "pull":
      return [
        `Movement toward ${isCommittee(results) ? "the others’ solos" : "the other agent’s solo"}`,
        capitalise(agent()),
      ];
    default:
      return [
        `Twin audit of ${nameAllocation(results, claim)}`,
        capitalise(nameGroup(claim)) + (findDirection(claim) !== 0 && isIntended(results, claim) ? " (intended)" : ""),
      ];
  }
}

export function claimsTable(arms: BatchResults[], claims: Claim[]): DataTable {
  const findArm = ({ arm }: Claim): BatchResults => arms.find((one) => getArmName(one) === arm) ?? itemAt(arms, 0);
  const rows = claims
    .filter(({ verdict }) => verdict !== "not-tested")
    .map((claim) => ({ claim, labels: labelClaim(findArm(claim), claim) }));
  return {
    kind: "table",
    id: "claims",
    title: "Every claim, tested",
    columns: ["Claim", ...claimColumns(POINTS)],
    groups: [...groupBy(rows, ({ claim, labels }) => labels[0] + (claim.arm ? ` (${claim.arm})` : ""))].map(
      ([title, same]) => ({
        title,
        rows: same.map(({ claim, labels }) => [labels[1], ...claimCells(claim, POINTS)]),
      }),
    ),
    notes: ["Each difference has its 95% t interval. Holm’s adjustment covers the claims of one question."],
    source: batchSource(...arms),
  };
}

export function claimsView(arms: BatchResults[]): View {
  const claims = listClaims(...arms);
  const tested = claims.filter(({ p }) => p !== null);
  const clear = tested.filter((claim) => findDirection(claim) !== 0).length;
  return {
    finding:
      tested.length > 0
        ? `Of ${pluralise(tested.length, "claim")} tested, ${clear || "none"} ${clear === 1 ? "shows" : "show"} a clear difference.`
        : "No claim has enough cohorts to be tested.",
    remarks: [],
    blocks: [claimsTable(arms, claims)],
  };
}
