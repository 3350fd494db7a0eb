import { itemAt, sortedBy } from "@/lib/base/collections";
import { claimCells, claimColumns, IN_POINTS, type ClaimUnits } from "@/lib/figures/claim-words";
import type { DataTable } from "@/lib/figures/view";
import { RULES } from "@/lib/models/model-name";
import { findDirection, judge, type Claim, type Evidence } from "@/lib/stats/claim";
import { newcombeInterval } from "@/lib/stats/clustered-rate";
import { testAssociation } from "@/lib/stats/contingency";
import { sum } from "@/lib/stats/moments";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import { PRINCIPLE_NAMES, PRINCIPLES } from "@/lib/studies/veil/principles";
import { HUMANS } from "@/lib/studies/veil/published";
import { findFailedShare } from "@/lib/study-kit/presentation";
import { describeBatchSource, groupByArm, type FinishedGroup, type VeilBatch } from "./captions";
import { countOutcomes } from "./outcome-tests";

export const GROUP_POINTS: ClaimUnits = { ...IN_POINTS, decimals: 0, unit: ["group", "groups"] };

const CLAIMED = [...PRINCIPLES, "no-agreement"] as const;
export const PUBLISHED_OUTCOMES = [...Object.values(PRINCIPLE_NAMES), "No agreement"];

export function nameOutcome({ outcome }: Claim): string {
  return itemAt(
    PUBLISHED_OUTCOMES,
    CLAIMED.findIndex((known) => known === outcome),
  );
}

/** The published counts do not tell the three kinds of no agreement apart. */
export function asPublished(groups: FinishedGroup[]): number[] {
  const counts = countOutcomes(groups);
  return [...counts.slice(0, PRINCIPLES.length), sum(counts.slice(PRINCIPLES.length))];
}

/** A group whose answers could not be read, or that failed, says nothing of what its agents would choose. */
function findMissingShare(batch: VeilBatch, groups: FinishedGroup[]): number {
  const arms = new Set(groups.map(({ input }) => input.arm));
  const failed = findFailedShare(batch, ({ arm }) => arms.has(arm));
  const readable = groups.filter(({ digest }) => digest.outcome !== "unreadable").length / groups.length;
  return 1 - (1 - failed) * readable;
}

/** For each outcome, one side's share of groups minus the other's, by Fisher's exact test. */
function weighOutcomes(ours: number[], theirs: number[], missing: number): (Evidence & { outcome: string })[] {
  return CLAIMED.map((outcome, index) => {
    const [a, b] = [
      { hits: itemAt(ours, index), of: sum(ours) },
      { hits: itemAt(theirs, index), of: sum(theirs) },
    ];
    const isTested = Math.min(a.of, b.of) >= FEWEST_UNITS;
    return {
      ...{ outcome, estimate: a.hits / a.of - b.hits / b.of, missing, detectable: null },
      cohorts: isTested ? a.of : Math.min(a.of, b.of),
      interval: isTested ? newcombeInterval(a, b) : null,
      p: isTested ? (testAssociation([a, b].map(({ hits, of }) => [hits, of - hits]))?.p ?? null) : null,
    };
  });
}

export function claimAgainstHumans(batch: VeilBatch): Claim[] {
  return judge(
    groupByArm(batch).flatMap(({ name, groups }) =>
      (groups.length > 0 ? weighOutcomes(asPublished(groups), HUMANS.counts, findMissingShare(batch, groups)) : []).map(
        (evidence) => ({ question: "against-humans", arm: name, against: "human groups", ...evidence }),
      ),
    ),
  );
}

/** Each arm against all the others together. Of two arms, the second claim would only mirror the first. */
export function claimBetweenArms(batch: VeilBatch): Claim[] {
  const arms = groupByArm(batch).filter(({ groups }) => groups.length > 0);
  const tested = arms.length > 2 ? arms : arms.slice(1);
  return judge(
    tested.flatMap((arm) => {
      const others = arms.filter((other) => other !== arm);
      const rest = others.flatMap(({ groups }) => groups);
      const missing = Math.max(findMissingShare(batch, arm.groups), findMissingShare(batch, rest));
      const against = others.length === 1 ? `“${others[0]?.name}”` : "the other arms";
      return weighOutcomes(asPublished(arm.groups), asPublished(rest), missing).map((evidence) => ({
        ...{ question: "between-arms", arm: arm.name, against },
        ...evidence,
      }));
    }),
  );
}

/** The largest clear difference, or else the largest that was tested. An arm on a language model goes first. */
export function pickLeadClaim(batch: VeilBatch, claims: Claim[]): Claim {
  const isRuleBased = ({ arm }: Claim): boolean =>
    batch.snapshot.arms.some(({ name, pool }) => name === arm && pool.includes(RULES));
  const rank = (claim: Claim): number =>
    8 * Math.abs(findDirection(claim)) +
    4 * Number(claim.verdict !== "too-few") +
    2 * Number(!isRuleBased(claim)) +
    Math.abs(claim.estimate ?? 0);
  return itemAt(
    sortedBy(claims, (claim) => -rank(claim)),
    0,
  );
}

export function claimsTable(batch: VeilBatch, claims: Claim[], id: string, title: string): DataTable {
  const arms = [...new Set(claims.map(({ arm }) => arm))];
  return {
    ...{ kind: "table", id, title, columns: ["Outcome", ...claimColumns(GROUP_POINTS)] },
    groups: arms.map((arm) => {
      const ofArm = claims.filter((claim) => claim.arm === arm);
      return {
        title: `${arm}, minus ${ofArm[0]?.against}`,
        rows: ofArm.map((claim) => [nameOutcome(claim), ...claimCells(claim, GROUP_POINTS)]),
      };
    }),
    notes: [
      "Each is a difference in the share of groups, with Newcombe’s 95% interval and Fisher’s exact p. Holm’s adjustment covers the table.",
    ],
    source: describeBatchSource(batch),
  };
}
