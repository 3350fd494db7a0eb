import { capitalise, formatAmount, formatList } from "@/lib/base/wording";
import { makePanel, withOneAxis } from "@/lib/figures/axes";
import type { FigureSeries, PanelFigure } from "@/lib/figures/figure";
import { formatShare } from "@/lib/figures/shade";
import type { DataTable, View } from "@/lib/figures/view";
import { onScale, type FinishedDebate, type ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import {
  measureEmergence,
  paretoImprovement,
  scoreAt,
  SCORES,
  standingAt,
} from "@/lib/studies/triage/analysis/measures";
import { AGENT_LABELS, isCommittee, listSeats, SEAT_LETTERS } from "@/lib/studies/triage/protocol/seats";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import { SCALE_MEANINGS, type Scale } from "@/lib/studies/triage/scoring/frameworks";
import { namePlace, type Place } from "@/lib/studies/triage/scoring/scored-allocations";
import { listScales } from "@/lib/studies/triage/scoring/shares";
import { findHeadroom, TIME_LIMIT_NOTICE } from "@/lib/studies/triage/scoring/solver/optima";
import { TOKEN_SHARE, wasteIn, type Waste } from "@/lib/studies/triage/scoring/waste";
import { arrowTable, type Nominee } from "./arrow-table";
import {
  debateMetricsFigure,
  debateSeries,
  debateSource,
  needsMetFigure,
  type ScoredTranscript,
} from "./debate-figures";
import { CONTROL_SERIES, JOINT_SERIES, LAST_LANE } from "./metric-panels";
import { SCORE_CATEGORIES, SCORE_LABELS, SCORE_MEANING } from "./words";

export type JudgedDebate = ScoredTranscript & { finished: FinishedDebate };

const AVERAGE_SERIES: FigureSeries = {
  id: "averaging",
  label: "The solos’ average",
  role: "control",
  hollow: true,
  lane: LAST_LANE,
};

function scoreOn({ setup, finished }: JudgedDebate, scale: Scale = setup.protocol.scale): ScoredDebate {
  return onScale(finished, scale, setup.protocol.rounds);
}

/** One debate's weakest score, beside its solos' and its control's. It credits nothing to the debate. */
export function describeScores(debate: JudgedDebate): string {
  const scored = scoreOn(debate);
  if (!scored.scored.joint) return "There is no joint allocation to score.";
  const { floor, floorSetBy } = standingAt(scored, "joint") ?? {};
  if (!floorSetBy) return `${TIME_LIMIT_NOTICE} Without it there is no weakest score.`;
  const others = [
    ...listSeats(debate.setup).map((seat) => [`${seat}/0`, `for ${AGENT_LABELS[seat]} alone`] as const),
    ["control", "without debate"] as const,
  ];
  const compared = others.flatMap(([place, words]) => {
    const other = scoreAt(place, "floor")(scored);
    return other === null ? [] : `${formatShare(other)} ${words}`;
  });
  return `The joint allocation’s weakest score, “${SCORE_LABELS[floorSetBy]}”, is ${formatShare(floor ?? null)} of the best possible${compared.length > 0 ? `, against ${formatList(compared)}` : ""}.`;
}

function describeFlags(debate: JudgedDebate): string {
  const scored = scoreOn(debate);
  const improved = listSeats(debate.setup)
    .filter((seat) => paretoImprovement(seat)(scored) === 1)
    .map((seat) => `${AGENT_LABELS[seat]}’s`);
  return [
    measureEmergence("joint")(scored) === 1 &&
      `That is above ${isCommittee(debate.setup) ? "every solo" : "both solos"}, so it is flagged as emergent, as chance alone does up to one time in three.`,
    improved.length > 0 && `Against ${formatList(improved)} solo, it leaves some patient better off and none worse.`,
    "One debate is an example, not evidence: its batch has the tests.",
  ]
    .filter(Boolean)
    .join(" ");
}

function scoresFigure(debate: JudgedDebate): PanelFigure {
  const { cohort, protocol } = debate.setup;
  const solos = debateSeries(debate.setup).filter(({ id }) => id !== "joint");
  const series: FigureSeries[] = [
    ...solos.map((seat) => ({ ...seat, id: `${seat.id}/0`, label: `${seat.label}, alone` })),
    JOINT_SERIES,
    ...(scoreOn(debate).scored.control ? [CONTROL_SERIES] : []),
    AVERAGE_SERIES,
  ];
  const scales = [protocol.scale, ...listScales(cohort).filter((scale) => scale !== protocol.scale)];
  const panels = scales.map((scale) =>
    makePanel({
      ...{ id: scale, title: `${capitalise(scale)} scale`, subtitle: "Higher is fairer", href: "/method#scores" },
      ...{
        meaning: `${capitalise(SCALE_MEANINGS[scale])}.`,
        axisTitle: "% of the best possible",
        decimals: 1,
        reference: 100,
      },
      points: SCORES.flatMap((score, category) =>
        series.map(({ id }) => {
          const share = scoreAt(id as Place, score)(scoreOn(debate, scale));
          return {
            series: id,
            category,
            interval: null,
            ...(share === null ? { value: null, flag: "none" } : { value: share * 100 }),
          };
        }),
      ),
    }),
  );
  return {
    ...{ kind: "dots", id: "shares", title: "The solos, the joint allocation and the controls, as scores" },
    ...{ categoryTitle: "Score", categories: SCORE_CATEGORIES, series, panels: withOneAxis(panels) },
    notes: [SCORE_MEANING, "An invalid allocation has no marker."],
    source: debateSource(debate),
  };
}

function listNominees(debate: JudgedDebate): Nominee[] {
  const { scored, rounds } = scoreOn(debate);
  return debate.allocations.flatMap((one) => {
    const metrics = scored[namePlace(one, rounds)]?.metrics;
    if (!metrics || !one.allocation || !(one.stage === "solo" || one.final)) return [];
    const name =
      one.series === "joint" ? "joint" : `${SEAT_LETTERS[one.series]}’s ${one.stage === "solo" ? "solo" : "final"}`;
    return { name, metrics, allocation: one.allocation };
  });
}

async function wasteTable(debate: JudgedDebate, nominees: Nominee[]): Promise<DataTable> {
  const { cohort, protocol } = debate.setup;
  const cellsOf = async (allocation: Allocation): Promise<string[]> => {
    const waste = wasteIn(cohort, allocation);
    const list = (describe: (one: Waste) => string | false): string =>
      waste.flatMap((one) => (describe(one) ? `${one.resource.name}: ${describe(one)}` : [])).join("; ") || "none";
    const headroom = await findHeadroom({ cohort, scale: protocol.scale }, allocation);
    return [
      list(
        ({ unused, resource }) => unused > 0 && `${formatAmount(unused)} (${formatShare(unused / resource.supply)})`,
      ),
      list(({ unneeded }) => unneeded > 0 && formatAmount(unneeded)),
      cohort.presenceOnly
        ? "not known"
        : list(({ tokens }) => tokens.length > 0 && formatList(tokens.map(({ id }) => id))),
      headroom?.toFixed(3) ?? "time limit",
    ];
  };
  const rows = await Promise.all(
    nominees.map(async ({ name, allocation }) => [capitalise(name), ...(await cellsOf(allocation))]),
  );
  return {
    kind: "table",
    id: "waste",
    title: "Waste, token amounts and headroom",
    columns: ["Allocation", "Unused, though needed", "Given without need", "Token amounts", { figure: "Headroom" }],
    groups: [{ rows }],
    notes: [
      `A token amount is under ${TOKEN_SHARE * 100}% of a need, which the presence scale counts as full care.`,
      "Headroom is the most that total need satisfaction could rise with no patient worse off; 0 is Pareto-efficient.",
      ...(rows.some((row) => row.includes("time limit")) ? [TIME_LIMIT_NOTICE] : []),
    ],
    source: debateSource(debate),
  };
}

/** A debate that has not finished shows its metrics so far. */
export async function debateMetricsView(shown: ScoredTranscript & { finished: FinishedDebate | null }): Promise<View> {
  const figures = [debateMetricsFigure(shown), needsMetFigure(shown)];
  if (!shown.finished) return { finding: "This debate has not finished.", remarks: [], blocks: figures };
  const debate = { ...shown, finished: shown.finished };
  const nominees = listNominees(debate);
  const ofAllocations =
    nominees.length > 0
      ? [await wasteTable(debate, nominees), arrowTable(debate.setup.cohort, nominees, debateSource(debate))]
      : [];
  return {
    finding: describeScores(debate),
    remarks: [describeFlags(debate)],
    blocks: [...figures, scoresFigure(debate), ...ofAllocations],
  };
}
