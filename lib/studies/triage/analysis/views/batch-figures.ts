import { distinct, groupBy } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import type { FigurePoint, FigureSeries } from "@/lib/figures/figure";
import type { Interval } from "@/lib/stats/t-test";
import type { BatchResults, ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import { measureResult, type Measure } from "@/lib/studies/triage/analysis/measures";
import { nameOthers, pairingTitle, type Pairing } from "@/lib/studies/triage/analysis/pairings";
import { summarise, type Summary } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref, SEAT_FILTERS, type DebateFilters } from "@/lib/studies/triage/links";
import { profileTitle, type Profile } from "@/lib/studies/triage/profiles/profile";
import { isCommittee, listOthers, SEATS, type Seat } from "@/lib/studies/triage/protocol/seats";
import type { Place } from "@/lib/studies/triage/scoring/scored-allocations";
import { scopeFilters } from "./captions";
import { meanPoint } from "./cells";
import { CONTROL_SERIES, JOINT_SERIES, markSeat } from "./metric-panels";

export function seatSeries(results: BatchResults, seat: Seat, role: Profile["kind"]): FigureSeries {
  const isShared = listOthers(results, seat).some((other) =>
    results[other].some(({ profile }) => profile.kind === role),
  );
  const [only, ...alike] = results[seat].filter(({ profile }) => profile.kind === role);
  // Seats of one role are told apart by their profiles, where each has just one.
  const name = isShared && only && alike.length === 0 ? profileTitle(only.profile) : capitalise(role);
  return {
    id: `${seat}-${role}`,
    label: name + (isShared || isCommittee(results) ? `, ${seat} agent` : ""),
    ...markSeat(results, seat, role, isShared),
    lane: SEATS.indexOf(seat),
  };
}

export function distinctSeries(all: FigureSeries[]): FigureSeries[] {
  return [...new Map(all.map((series) => [series.id, series])).values()].sort((a, b) => a.lane - b.lane);
}

/** Labels name only the other seats if every pairing has the same first agent. */
export function pairingLabels(pairings: Pairing[]): string[] {
  const isOneGroup = distinct(pairings.map(({ firstLabel }) => firstLabel)).length === 1;
  return pairings.map((pairing) => (isOneGroup ? capitalise(nameOthers(pairing)) : pairingTitle(pairing)));
}

/** A measure from solo through the rounds to the joint allocation: its series, and the points of any one measure. */
export interface Course {
  series: FigureSeries[];
  plot(measureAt: (place: Place) => Measure, range: Interval, show?: (summary: Summary) => Summary): FigurePoint[];
}

export function traceCourse(results: BatchResults, debates: ScoredDebate[], filters: DebateFilters = {}): Course {
  const { rounds, noDebate } = results.snapshot.protocol;
  const roles = SEATS.flatMap((seat) =>
    [...groupBy(results[seat], ({ profile }) => profile.kind)].map(([role, seated]) => ({
      seat,
      series: seatSeries(results, seat, role),
      debates: debates.filter(({ input }) => seated.some(({ index }) => index === input[seat])),
      filters:
        seat === "first"
          ? { firstRole: role }
          : seated.length === 1
            ? { [SEAT_FILTERS[seat]]: seated[0]?.profile.name }
            : {},
    })),
  ).filter((role) => role.debates.length > 0);
  const sides = noDebate ? (["joint", "control"] as const) : (["joint"] as const);
  const listed = { ...scopeFilters(results), ...filters };
  return {
    series: [...roles.map(({ series }) => series), JOINT_SERIES, ...(noDebate ? [CONTROL_SERIES] : [])],
    plot: (measureAt, range, show = (summary) => summary) => [
      ...roles.flatMap((role) =>
        Array.from({ length: rounds + 1 }, (_, point) => ({
          ...{ series: role.series.id, category: point },
          ...meanPoint(show(summarise(role.debates, measureAt(`${role.seat}/${point}`), range))),
          href: debatesHref({ ...listed, ...role.filters, scores: role.seat }),
        })),
      ),
      ...sides.map((side) => ({
        ...{ series: side, category: rounds + 1, href: debatesHref(listed) },
        ...meanPoint(show(summarise(debates, measureResult(side, measureAt), range))),
      })),
    ],
  };
}

export const STAND_IN_NOTE = "Where there was no joint allocation, the mean of the agents’ finals stands in.";
