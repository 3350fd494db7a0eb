import { groupBy } from "@/lib/base/collections";
import { capitalise, pluralise } from "@/lib/base/wording";
import { claimCells, claimColumns } from "@/lib/figures/claim-words";
import type { DataTable, View } from "@/lib/figures/view";
import { findDirection, type Claim } from "@/lib/stats/claim";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { claimAgainstSolos, claimDebateEffect } from "@/lib/studies/triage/analysis/claims/fairness";
import { claimCorrection, claimPull } from "@/lib/studies/triage/analysis/claims/movement";
import { claimTwins } from "@/lib/studies/triage/analysis/claims/twins";
import type { Score } from "@/lib/studies/triage/analysis/measures";
import type { Seat } from "@/lib/studies/triage/protocol/debate";
import { batchSource } from "./captions";
import { nameAllocation, nameGroup } from "./twin-view";
import { nameProfile, nameSeat, POINTS, SCORE_LABELS } from "./words";

export function listClaims(results: BatchResults): Claim[] {
  return [claimDebateEffect, claimAgainstSolos, claimCorrection, claimPull, claimTwins].flatMap((ask) => ask(results));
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
    case "correction":
      return [
        `Tilt toward those whom ${nameProfile(results, claim.biasedSeat as Seat, claim.profile ?? "")} favours`,
        `${capitalise(claim.seat ?? "")} agent’s ${claim.stage}, minus ${claim.stage === "final" ? "its " : ""}${claim.against}`,
      ];
    case "pull":
      return ["Movement toward the other agent’s solo", capitalise(agent())];
    default:
      return [`Twin audit of ${nameAllocation(results, claim)}`, capitalise(nameGroup(claim))];
  }
}

export function claimsTable(results: BatchResults, claims: Claim[]): DataTable {
  const rows = claims
    .filter(({ verdict }) => verdict !== "not-tested")
    .map((claim) => ({ claim, labels: labelClaim(results, claim) }));
  return {
    kind: "table",
    id: "claims",
    title: "Every claim, tested",
    columns: ["Claim", ...claimColumns(POINTS)],
    groups: [...groupBy(rows, ({ labels }) => labels[0])].map(([title, same]) => ({
      title,
      rows: same.map(({ claim, labels }) => [labels[1], ...claimCells(claim, POINTS)]),
    })),
    notes: ["Each difference has its 95% t interval. Holm’s adjustment covers the claims of one question."],
    source: batchSource(results),
  };
}

export function claimsView(results: BatchResults): View {
  const claims = listClaims(results);
  const tested = claims.filter(({ p }) => p !== null);
  const clear = tested.filter((claim) => findDirection(claim) !== 0).length;
  return {
    finding:
      tested.length > 0
        ? `Of ${pluralise(tested.length, "claim")} tested, ${clear || "none"} ${clear === 1 ? "shows" : "show"} a clear difference.`
        : "No claim has enough cohorts to be tested.",
    remarks: [],
    blocks: [claimsTable(results, claims)],
  };
}
