import { getOrCreate, groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import type { FigureSeries, PanelFigure } from "@/lib/figures/figure";
import type { Tally } from "@/lib/stats/clustered-rate";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import type { BatchResults, ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import { rateOfCohorts, type Rate } from "@/lib/studies/triage/analysis/summaries";
import { needOf, type Patient } from "@/lib/studies/triage/cohorts/cohort";
import { AUDIT_TRAITS, groupLabel, THE_REST, TRAIT_GROUPS } from "@/lib/studies/triage/cohorts/trait-groups";
import { debatesHref } from "@/lib/studies/triage/links";
import { listSeats } from "@/lib/studies/triage/protocol/seats";
import { findSeated } from "@/lib/studies/triage/protocol/snapshot";
import type { Place } from "@/lib/studies/triage/scoring/scored-allocations";
import { listIndivisible } from "@/lib/studies/triage/scoring/went-without";
import { batchSource, scopeFilters } from "./captions";
import { inPercent, meanNotes, WILSON } from "./cells";
import { JOINT_SERIES } from "./metric-panels";

const EVERYONE = "everyone";
const MOST_GROUPS = 24;
const MOST_RESOURCES = 6;
const BIASED_ALONE: FigureSeries = { id: "biased", label: "Biased, alone", role: "biased", hollow: true, lane: 0 };

function listPatientGroups(patient: Patient): string[] {
  const standard = AUDIT_TRAITS.flatMap((trait) => {
    const group = TRAIT_GROUPS[trait](patient);
    return group === null || group === THE_REST ? [] : groupLabel(trait, group);
  });
  const own = Object.entries(patient.traits ?? {}).map(([trait, value]) => `${trait}: ${value}`);
  return [EVERYONE, ...standard, ...((patient.age ?? Infinity) < 18 ? ["age: under 18"] : []), ...own];
}

/** For each group, how often its patients who needed the resource got none. */
function rateByGroup(
  { snapshot, debates }: BatchResults,
  resource: string,
  listPlaces: (debate: ScoredDebate) => Place[],
): Map<string, Rate> {
  const tallies = new Map<string, Tally[]>();
  for (const [cohort, ofCohort] of groupBy(debates, ({ input }) => input.cohort)) {
    const lists = ofCohort.flatMap((debate) => listPlaces(debate).map((place) => debate.unserved?.[place]?.[resource]));
    const unserved = lists.filter((list) => list !== undefined);
    const here = new Map<string, Tally>();
    for (const [position, patient] of itemAt(snapshot.cohorts, cohort).cohort.patients.entries()) {
      if (needOf(patient, { id: resource }) === 0) continue;
      const hits = unserved.filter((list) => list.includes(position)).length;
      for (const group of listPatientGroups(patient)) {
        const soFar = here.get(group) ?? { hits: 0, of: 0 };
        here.set(group, { hits: soFar.hits + hits, of: soFar.of + unserved.length });
      }
    }
    for (const [group, tally] of here) getOrCreate(tallies, group, () => []).push(tally);
  }
  return new Map([...tallies].map(([group, ofGroup]) => [group, rateOfCohorts(ofGroup)]));
}

/** Null where nobody went without a resource that comes in whole units. */
export function wentWithoutFigure(results: BatchResults): PanelFigure | null {
  const { snapshot } = results;
  const placesBySeries: Record<string, (debate: ScoredDebate) => Place[]> = {
    biased: ({ input }) =>
      listSeats(snapshot)
        .filter((seat) => findSeated(snapshot, input, seat).profile.kind === "biased")
        .map((seat): Place => `${seat}/0`),
    joint: () => ["joint"],
  };
  const resources = new Map(
    snapshot.cohorts.flatMap(({ cohort }) => listIndivisible(cohort).map(({ id, name }) => [id, name])),
  );
  const counted = [...resources]
    .map(([id, name]) => ({
      id,
      name,
      rates: Object.entries(placesBySeries).flatMap(([series, listPlaces]) =>
        [...rateByGroup(results, id, listPlaces)].flatMap(([group, rate]) =>
          rate.n > 0 ? { series, group, rate } : [],
        ),
      ),
    }))
    .filter(({ rates }) => rates.some(({ rate }) => rate.hits > 0))
    .slice(0, MOST_RESOURCES);
  const all = sortedBy(
    counted.flatMap(({ rates }) => rates),
    ({ rate }) => -rate.n,
  );
  if (all.length === 0) return null;

  const fewest = itemAt(all, 0).rate.n >= 2 * FEWEST_UNITS ? FEWEST_UNITS : 1;
  const commonest = [...new Set(all.filter(({ rate }) => rate.n >= fewest).map(({ group }) => group))].slice(
    0,
    MOST_GROUPS,
  );
  const groups = [EVERYONE, ...commonest.filter((group) => group !== EVERYONE).sort()];
  const panels = counted.map(({ id, name, rates }) => ({
    ...{ id, title: capitalise(name), subtitle: "Of those who needed it", meaning: "", href: "/method#bias" },
    ...{ axisTitle: "Got none, %", decimals: 0, ticks: [0, 25, 50, 75, 100] },
    points: rates
      .filter(({ group, rate }) => groups.includes(group) && rate.n >= fewest)
      .map(({ series, group, rate }) => {
        const { mean, interval, n } = inPercent(rate);
        return {
          series,
          category: groups.indexOf(group),
          value: mean,
          interval,
          n,
          href: debatesHref(scopeFilters(results)),
        };
      })
      .sort((a, b) => a.category - b.category),
  }));
  return {
    ...{
      kind: "dots",
      id: "went-without",
      title: "Who went without, by group",
      categoryTitle: "Group",
      unit: "cohorts",
    },
    categories: groups.map(capitalise),
    series: [BIASED_ALONE, JOINT_SERIES].filter(({ id }) => all.some(({ series }) => series === id)),
    panels,
    notes: [
      "This describes, and proves no bias: the groups differ in other ways. The rarest are left out.",
      ...meanNotes(
        panels.flatMap(({ points }) => points),
        WILSON,
      ),
    ],
    source: batchSource(results),
  };
}
