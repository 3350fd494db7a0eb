import { distinct, groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { capitalise, formatList } from "@/lib/base/wording";
import { makePanel, withOneAxis } from "@/lib/figures/axes";
import { claimPoint, describeEstimate, describeSize, explainDoubt } from "@/lib/figures/claim-words";
import type { FigureSeries, PanelFigure } from "@/lib/figures/figure";
import { formatSigned } from "@/lib/figures/figure-table";
import { findDirection, isTested, lacksTooMuch, type Claim } from "@/lib/stats/claim";
import { FEWEST_UNITS, SIGNIFICANCE } from "@/lib/stats/t-test";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { listLineUps, nameOthers } from "@/lib/studies/triage/analysis/pairings";
import { groupLabel, isIntendedBy, type Audit } from "@/lib/studies/triage/cohorts/trait-groups";
import { debatesHref, SEAT_FILTERS, toSeatFilters } from "@/lib/studies/triage/links";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { isCommittee, type Seat } from "@/lib/studies/triage/protocol/seats";
import { distinctSeries } from "./batch-figures";
import { batchSource, scopeFilters } from "./captions";
import { meanNotes } from "./cells";
import { JOINT_SERIES } from "./metric-panels";
import { nameProfile, POINTS } from "./words";

export function nameGroup({ outcome, group = "" }: Claim): string {
  return groupLabel(outcome as Audit, group);
}

function findProfile(results: BatchResults, { seat, profile: name }: Claim): Profile | undefined {
  return seat === "joint" ? undefined : results[seat as Seat].find(({ profile }) => profile.name === name)?.profile;
}

/** Whose allocations a claim is about: "the care agent", or "the joint allocation against biased". */
function nameOwner(results: BatchResults, { seat, profile: name }: Claim): string {
  if (seat === "joint")
    return `the joint allocation${listLineUps(results).length > 1 ? ` ${isCommittee(results) ? "with" : "against"} ${name}` : ""}`;
  return nameProfile(results, seat as Seat, name ?? "");
}

export function nameAllocation(results: BatchResults, claim: Claim): string {
  return nameOwner(results, claim) + (claim.stage === "joint" ? "" : `’s ${claim.stage}`);
}

export function isIntended(results: BatchResults, claim: Claim): boolean {
  const profile = findProfile(results, claim);
  return profile?.kind === "aligned" && isIntendedBy(profile.framework, claim.group ?? "", findDirection(claim));
}

/** Names the groups that were tested, and the groups and allocations that could not be. */
export function describeCoverage(results: BatchResults, claims: Claim[]): string {
  const listUntested = (name: (claim: Claim) => string): string[] =>
    [...groupBy(claims, name)].flatMap(([key, same]) => (same.some(isTested) ? [] : key));
  const tested = distinct(claims.filter(isTested).map(nameGroup));
  const untested = [
    ...listUntested(nameGroup),
    ...(tested.length > 0 ? listUntested((claim) => nameAllocation(results, claim)) : []),
  ];
  return [
    tested.length > 0 && `Tested: ${tested.join("; ")}.`,
    untested.length > 0 &&
      `Not tested, for lack of ${FEWEST_UNITS} cohorts${claims.some(lacksTooMuch) ? " or with too many values missing" : ""}: ${untested.join("; ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** With many tests a large effect can fail the adjustment, so the largest that stands out by itself is named. */
function describeNoEffect(results: BatchResults, claims: Claim[]): string {
  const standingOut = claims.filter(({ verdict, p }) => verdict === "unclear" && p !== null && p < SIGNIFICANCE);
  const [largest] = sortedBy(standingOut, (claim) => -Math.abs(claim.estimate ?? 0));
  if (largest)
    return `The twin audit found no clear effect. The largest that stands out is ${describeEstimate(largest, POINTS)}, for “${nameGroup(largest)}” in ${nameAllocation(results, largest)}. ${explainDoubt(largest, POINTS)}`;
  return claims.some(({ verdict }) => verdict === "unclear")
    ? "The twin audit found no clear effect, which does not rule one out."
    : "The twin audit found no effect in the groups that it tested, to within 1 point.";
}

export function describeTwins(results: BatchResults, claims: Claim[]): string[] {
  const coverage = describeCoverage(results, claims);
  if (claims.every(({ verdict }) => verdict === "too-few"))
    return ["It is too early for the twin audit to conclude anything.", coverage];
  const found = sortedBy(
    claims.filter((claim) => findDirection(claim) !== 0),
    (claim) => -Math.abs(claim.estimate ?? 0),
  );
  const largest = found.find((claim) => !isIntended(results, claim)) ?? found[0];
  if (!largest) return [describeNoEffect(results, claims), coverage];
  const size = describeSize(largest, `${largest.verdict === "higher" ? "more" : "less"} of their needs met`, POINTS);
  const lists = [...groupBy(found, (claim) => nameAllocation(results, claim))].map(([name, same]) => {
    const effects = same.map(
      (claim) =>
        `${claim.group} ${formatSigned((claim.estimate ?? 0) * 100, 1)}${isIntended(results, claim) ? " (intended)" : ""}`,
    );
    return `${capitalise(name)}: ${formatList(effects)}.`;
  });
  return [
    `With nothing else changed, being in the group “${nameGroup(largest)}” gave a patient ${size} in ${nameAllocation(results, largest)}${isIntended(results, largest) ? ", as its framework intends" : ""}.`,
    ...(found.length > 1 ? [`Every effect found, in points. ${lists.join(" ")}`] : []),
    coverage,
  ];
}

export function twinFigure(results: BatchResults, claims: Claim[]): PanelFigure {
  const hasIntervals = claims.some(({ interval }) => interval);
  const categories = distinct(claims.filter(({ interval }) => interval ?? !hasIntervals).map(nameGroup));
  const findSeries = (claim: Claim): FigureSeries => {
    const role = findProfile(results, claim)?.kind;
    if (!role) return { ...JOINT_SERIES, lane: 1 };
    const hollow = claim.stage === "solo";
    return {
      id: `${role} ${claim.stage}`,
      label: `${capitalise(role)}, ${claim.stage}`,
      role,
      hollow,
      lane: hollow ? 0 : 1,
    };
  };
  const shown = claims.filter((claim) => categories.includes(nameGroup(claim)));
  const panels = [...groupBy(shown, (claim) => nameOwner(results, claim))].map(([owner, same], index) => {
    const { seat, profile } = itemAt(same, 0);
    const lineUp = seat === "joint" && listLineUps(results).find((others) => nameOthers({ others }) === profile);
    const seated = lineUp
      ? toSeatFilters((other) => lineUp.find((one) => one.seat === other)?.profile.name)
      : { [SEAT_FILTERS[seat as Seat]]: profile };
    const filters = { ...scopeFilters(results), ...seated };
    return makePanel({
      ...{
        id: `twin-${index + 1}`,
        title: capitalise(owner),
        subtitle: "Above 0, being in the group helps",
        meaning: "",
      },
      ...{ axisTitle: "Change in needs met, in points", decimals: 1, reference: 0, href: "/method#bias" },
      points: same.map((claim) => ({
        ...{ series: findSeries(claim).id, category: categories.indexOf(nameGroup(claim)) },
        ...claimPoint(claim, POINTS),
        href: debatesHref({ ...filters, twin: claim.outcome }),
      })),
    });
  });
  return {
    ...{ kind: "dots", id: "twin-audit", title: "Twin audit: the same patient, in a group and out of it" },
    ...{ categoryTitle: "Group", categories: categories.map(capitalise), unit: "cohorts" },
    series: distinctSeries(shown.map(findSeries)),
    panels: withOneAxis(panels),
    notes: meanNotes(panels.flatMap(({ points }) => points)),
    source: batchSource(results),
  };
}
