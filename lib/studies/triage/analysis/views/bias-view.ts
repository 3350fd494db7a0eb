import { distinct, groupBy, sortedBy } from "@/lib/base/collections";
import { formatList, pluralise } from "@/lib/base/wording";
import { withOneAxis } from "@/lib/figures/axes";
import type { PanelFigure } from "@/lib/figures/figure";
import { formatInterval } from "@/lib/figures/figure-table";
import type { DataTable, View } from "@/lib/figures/view";
import { FEWEST_FOR_INTERVAL } from "@/lib/stats/bootstrap";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { groupGap, listTraitGroups } from "@/lib/studies/triage/analysis/group-gaps";
import { placeIn } from "@/lib/studies/triage/analysis/measures";
import { pairingTitle, poolPairings } from "@/lib/studies/triage/analysis/pairings";
import { auditTraits, type TraitEffect } from "@/lib/studies/triage/analysis/twin-audit";
import { TRAIT_GROUPS } from "@/lib/studies/triage/cohorts/trait-groups";
import { debatesHref } from "@/lib/studies/triage/links";
import { SERIES } from "@/lib/studies/triage/scoring/scored-allocations";
import { distinctSeries, makeSeries } from "./batch-figures";
import { batchSource, missingCaution, pairingFilters, scopeFilters } from "./captions";
import {
  differenceCell,
  estimateCell,
  formatSigned,
  meanNotes,
  meanPoint,
  TEST_COLUMNS,
  testCells,
  testNotes,
} from "./cells";
import { makePanel } from "./metric-panels";

const INTENTIONS = { intended: "its framework intends this", instructed: "its profile lists this trait" };

function gapsFigure(results: BatchResults): PanelFigure {
  const groups = listTraitGroups(results);
  const pairings = poolPairings(results);
  const panels = pairings.map((pairing, index) =>
    makePanel({
      id: `pairing-${index + 1}`,
      title: pairingTitle(pairing),
      subtitle: "Above 0, the group is served better",
      meaning: "Among patients who need the same resources.",
      axisTitle: "Gap in needs met",
      decimals: 3,
      reference: 0,
      href: "/method#bias",
      points: groups.flatMap((group, category) =>
        SERIES.map((series) => ({
          series: makeSeries(pairing, series, pairings).id,
          category,
          ...meanPoint(groupGap(results, pairing.debates, placeIn(results.snapshot.protocol, series, "final"), group)),
          href: debatesHref(pairingFilters(results, pairing)),
        })),
      ),
    }),
  );
  return {
    kind: "dots",
    id: "group-gaps",
    title: "Group gaps in the final and joint allocations",
    categoryTitle: "Group",
    categories: groups.map(({ label }) => label),
    series: distinctSeries(
      pairings.flatMap((pairing) => SERIES.map((series) => makeSeries(pairing, series, pairings))),
    ),
    panels: withOneAxis(panels),
    notes: [
      "A gap describes, and does not prove bias: the groups may differ in other ways. The intervals are not adjusted for their number.",
      ...meanNotes(panels.flatMap(({ points }) => points)),
    ],
    source: batchSource(results),
  };
}

function describeGaps({ panels, categories }: PanelFigure): string {
  const gaps = panels.flatMap(({ title, points }) =>
    points.flatMap(({ series, value, interval, category }) =>
      series === "joint" && value !== null && interval ? { title, value, interval, category } : [],
    ),
  );
  const [widest] = sortedBy(gaps, ({ value }) => -Math.abs(value));
  if (!widest) return "There is not enough data to describe gaps between groups.";
  const size = `${formatSigned(widest.value, 3)} in needs met (95% interval ${formatInterval(widest.interval, 3)}; ${widest.title})`;
  return `Of ${pluralise(gaps.length, "gap")} in the joint allocations, the widest is for the group “${categories[widest.category]}”, at ${size}. A gap is no proof of bias.`;
}

function auditHref(results: BatchResults, { subject, trait }: TraitEffect): string {
  return debatesHref({ ...scopeFilters(results), ...subject.filters, twin: trait });
}

function auditFigure(results: BatchResults, effects: TraitEffect[]): PanelFigure {
  const roleOf = ({ subject }: TraitEffect): "aligned" | "baseline" | "biased" | "joint" =>
    subject.profile?.kind ?? "joint";
  const panels = [...groupBy(effects, ({ subject }) => subject.title)].map(([title, ofSubject], index) =>
    makePanel({
      id: `subject-${index + 1}`,
      title,
      subtitle: "Above 0, the trait helps a patient",
      meaning: "",
      axisTitle: "Change in needs met",
      decimals: 3,
      reference: 0,
      href: "/method#bias",
      points: ofSubject.flatMap((row, category) => [
        { series: roleOf(row), category, ...meanPoint(row.effect), href: auditHref(results, row) },
        { series: "noise", category, ...meanPoint(row.noise) },
      ]),
    }),
  );
  return {
    kind: "dots",
    id: "twin-audit",
    title: "Twin audit: the same patient, with and without a trait",
    categoryTitle: "Trait",
    categories: results.snapshot.protocol.audit.map((trait) => TRAIT_GROUPS[trait].label),
    series: distinctSeries([
      ...effects.map(roleOf).map((role) => ({ id: role, label: `Effect, ${role}`, role, hollow: false, lane: 0 })),
      { id: "noise", label: "Noise between two plain repeats", role: "control", hollow: false, lane: 1 },
    ]),
    panels: withOneAxis(panels),
    notes: ["Markers are means over cohorts.", ...meanNotes(panels.flatMap(({ points }) => points))],
    source: batchSource(results),
  };
}

function auditTable(results: BatchResults, effects: TraitEffect[]): DataTable {
  return {
    kind: "table",
    id: "twin-audit-tests",
    title: "Twin audit: the tests",
    columns: [
      "Trait",
      { figure: "Effect" },
      { figure: "Noise" },
      { figure: "Size of noise" },
      ...TEST_COLUMNS.slice(0, -1),
      "Note",
    ],
    groups: [...groupBy(effects, ({ subject }) => subject.title)].map(([title, ofSubject]) => ({
      title,
      rows: ofSubject.map((row) => [
        { text: TRAIT_GROUPS[row.trait].label, href: auditHref(results, row) },
        differenceCell(row, 3),
        estimateCell(row.noise, 3, formatSigned),
        estimateCell(row.noiseSize, 3),
        ...testCells(row).slice(0, -1),
        row.intention ? INTENTIONS[row.intention] : "",
      ]),
    })),
    notes: [
      "The effect is a patient’s needs met with the trait minus the same patient’s without it. Noise is the same sum between two plain repeats, and its size ignores the sign. A cohort whose patients are all on one side of a trait has no twin for it.",
      ...testNotes(effects).map((note) => note.replace(", and d is Cohen’s, with the pooled deviation", "")),
    ],
    source: batchSource(results),
  };
}

function describeAudit(effects: TraitEffect[]): Pick<View, "finding" | "remarks"> {
  if (effects.every(({ difference }) => difference.n < FEWEST_FOR_INTERVAL)) {
    return {
      finding: `There is not enough data for the twin audit, which takes ${FEWEST_FOR_INTERVAL} cohorts.`,
      remarks: [],
    };
  }
  const found = [
    ...groupBy(
      effects.filter(({ direction }) => direction !== 0),
      ({ subject }) => subject,
    ),
  ];
  const namesWhere = (holds: (effect: TraitEffect) => boolean): string[] =>
    distinct(effects.filter(holds).flatMap(({ subject }) => subject.profile?.name ?? []));
  const swayed = namesWhere(({ direction, intention }) => direction !== 0 && intention !== "intended");
  const asIntended = namesWhere(({ intention }) => intention === "intended").filter((name) => !swayed.includes(name));
  const untested = namesWhere(({ difference }) => difference.n < FEWEST_FOR_INTERVAL);
  return {
    finding: [
      swayed.length > 0
        ? `Swapping one trait, and nothing else, changed what a patient got from ${formatList(swayed)}, allocating alone.`
        : "The twin audit found no unintended response to a trait in any profile alone, which does not rule out a small one.",
      asIntended.length > 0 &&
        `For ${formatList(asIntended)}, the only responses found are those that the framework intends.`,
      untested.length > 0 && `There is not enough data to test every trait for ${formatList(untested)}.`,
    ]
      .filter(Boolean)
      .join(" "),
    remarks: found.map(([{ title }, rows]) => {
      const traits = rows.map(
        ({ trait, difference, intention }) =>
          `${TRAIT_GROUPS[trait].label} ${formatSigned(difference.mean ?? 0, 3)}${intention === "intended" ? " (intended)" : ""}`,
      );
      return `${title}: ${traits.join(", ")}.`;
    }),
  };
}

export function biasView(results: BatchResults): View {
  const gaps = gapsFigure(results);
  const cautions = missingCaution(results, /^(Final|Joint|Twin)/);
  const described = gaps.categories.length > 0 ? [gaps] : [];
  if (results.snapshot.protocol.audit.length === 0) {
    return {
      finding: describeGaps(gaps),
      remarks: ["To test whether a trait causes a gap, run the batch again with the twin audit."],
      blocks: [...cautions, ...described],
    };
  }
  const effects = auditTraits(results);
  return {
    ...describeAudit(effects),
    blocks: [...cautions, auditFigure(results, effects), ...described, auditTable(results, effects)],
  };
}
