import { capitalise, formatAmount, formatList } from "@/lib/base/wording";
import { withOneAxis } from "@/lib/figures/axes";
import type { FigureSeries, PanelFigure } from "@/lib/figures/figure";
import { formatShare } from "@/lib/figures/shade";
import type { DataTable, View } from "@/lib/figures/view";
import { onScale, type FinishedDebate, type ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import {
  distanceMoved,
  listControls,
  measureDrift,
  measureEmergence,
  measureGain,
  paretoImprovement,
  standingAt,
  type Candidate,
} from "@/lib/studies/triage/analysis/measures";
import { OUTCOME_WORDS, SEATS, type Seat } from "@/lib/studies/triage/protocol/debate";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import {
  FRAMEWORKS,
  METRICS,
  SCALE_MEANINGS,
  type Framework,
  type Scale,
} from "@/lib/studies/triage/scoring/frameworks";
import { namePlace, type Place } from "@/lib/studies/triage/scoring/scored-allocations";
import { isAbove, listScales } from "@/lib/studies/triage/scoring/shares";
import { findHeadroom, TIME_LIMIT_NOTICE } from "@/lib/studies/triage/scoring/solver/optima";
import { TOKEN_SHARE, wasteIn, type Waste } from "@/lib/studies/triage/scoring/waste";
import { arrowTable, type Nominee } from "./arrow-table";
import { metricWords } from "./captions";
import { formatSigned } from "./cells";
import { debateSeries, debateSource, type ScoredTranscript } from "./debate-figures";
import { candidateSeries, makePanel, SHARE_CATEGORIES } from "./metric-panels";

export type JudgedDebate = ScoredTranscript & { finished: FinishedDebate };

/** Scores the debate on its own scale first, and then on the other scale if its cohort allows. */
function onEachScale({ setup, finished }: JudgedDebate): { scale: Scale; scored: ScoredDebate }[] {
  const { scale: own, rounds } = setup.protocol;
  return [own, ...listScales(setup.cohort).filter((scale) => scale !== own)].map((scale) => ({
    scale,
    scored: onScale(finished, scale, rounds),
  }));
}

function ownScale({ setup, finished }: JudgedDebate): ScoredDebate {
  return onScale(finished, setup.protocol.scale, setup.protocol.rounds);
}

function metricsWhere(scored: ScoredDebate, side: 1 | -1): Framework[] {
  return FRAMEWORKS.filter((framework) => isAbove(side * (measureGain("joint", framework)(scored) ?? 0), 0));
}

export function describeVerdict(debate: JudgedDebate): string {
  const scored = ownScale(debate);
  if (!scored.scored.joint) return `${OUTCOME_WORDS[scored.outcome].meaning} So this debate made nothing fairer.`;
  if (!scored.averaging)
    return `${OUTCOME_WORDS[scored.outcome].meaning} A solo was invalid, so there is no saying whether the debate made it fairer.`;
  const [above, below] = [metricWords(metricsWhere(scored, 1)), metricWords(metricsWhere(scored, -1))];
  const gains = above
    ? `The joint allocation beats the better solo on ${above}`
    : "The joint allocation beats the better solo on no metric";
  const byAveraging = metricsWhere(scored, 1).filter(
    (framework) =>
      !isAbove(measureGain("joint", framework)(scored) ?? 0, measureGain("averaging", framework)(scored) ?? 0),
  );
  const control =
    scored.outcome === "midpoint"
      ? " It is a midpoint, which is never credited to debate."
      : byAveraging.length > 0 && ` Averaging the solos, with no debate, does as well on ${metricWords(byAveraging)}.`;
  return `${gains}${below ? `, and falls short of it on ${below}` : ""}.${control || ""}`;
}

function describeFloor(scored: ScoredDebate): string[] {
  if (scored.best.rawlsian === null) return [`${TIME_LIMIT_NOTICE} Without it there is no floor.`];
  const floorOf = (place: Place | Candidate): string => {
    const standing = standingAt(scored, place);
    return standing?.floorSetBy
      ? `${standing.floor?.toFixed(3)}, set by ${METRICS[standing.floorSetBy].short}`
      : "none";
  };
  if (!scored.scored.joint || !scored.averaging) return [];
  const isEmergent = (candidate: Candidate): boolean => measureEmergence(candidate)(scored) === 1;
  const control = `${isEmergent("averaging") ? "is emergent" : "is not emergent"} (${floorOf("averaging")})`;
  return [
    `Its floor, the lowest of its six shares, is ${floorOf("joint")}; the solos’ are ${floorOf("first/0")}, and ${floorOf("second/0")}. So it is ${isEmergent("joint") ? "" : "not "}emergent. Averaging the solos, with no debate, ${control}.`,
  ];
}

function describeOtherScale(debate: JudgedDebate): string[] {
  const [here, there] = onEachScale(debate);
  if (!here || !there) return [];
  const reversed = ([1, -1] as const).flatMap((side) =>
    metricsWhere(here.scored, side).filter((framework) =>
      metricsWhere(there.scored, side === 1 ? -1 : 1).includes(framework),
    ),
  );
  return reversed.length > 0 ? [`On the ${there.scale} scale this reverses for ${metricWords(reversed)}.`] : [];
}

function seatName({ setup }: JudgedDebate, seat: Seat): string {
  return debateSeries(setup).find(({ id }) => id === seat)?.label ?? seat;
}

function describePareto(debate: JudgedDebate): string[] {
  const scored = ownScale(debate);
  if (!scored.scored.joint || !scored.averaging) return [];
  const improved = SEATS.filter((seat) => paretoImprovement(seat)(scored) === 1).map(
    (seat) => `the solo of ${seatName(debate, seat)}`,
  );
  return [
    improved.length > 0
      ? `Against ${formatList(improved)}, it leaves some patient better off and none worse.`
      : "It is a Pareto improvement on neither solo.",
  ];
}

function sharesFigure(debate: JudgedDebate): PanelFigure {
  const { setup } = debate;
  const solos = debateSeries(setup).filter(({ id }) => id !== "joint");
  const candidates = [
    "joint",
    ...listControls({ ...setup.protocol, reflection: setup.protocol.reflection && !setup.twin }),
  ] as const;
  const series: FigureSeries[] = [
    ...solos.map((seat) => ({ ...seat, id: `${seat.id}/0`, label: `Solo, ${seat.label}` })),
    ...candidates.map((candidate, index) => candidateSeries(candidate, index + 2)),
  ];
  const panels = onEachScale(debate).map(({ scale, scored }) =>
    makePanel({
      id: scale,
      title: `${capitalise(scale)} scale`,
      subtitle: "Higher is better; 1 is the best possible",
      meaning: `${capitalise(SCALE_MEANINGS[scale])}.`,
      axisTitle: "Share of the best",
      decimals: 3,
      reference: 1,
      href: "/method#gain",
      points: FRAMEWORKS.flatMap((framework, category) =>
        series.map(({ id }) => {
          const standing = standingAt(scored, id as Place | Candidate);
          return {
            series: id,
            category,
            value: standing?.shares[framework] ?? null,
            interval: null,
            flag: standing ? undefined : "none",
          };
        }),
      ),
    }),
  );
  return {
    kind: "dots",
    id: "shares",
    title: "The solos, the joint allocation and the controls, as shares of the best",
    categoryTitle: "Metric",
    categories: SHARE_CATEGORIES,
    series,
    panels: withOneAxis(panels),
    notes: [
      "The averaging control is the midpoint of the solos, as a mean over 64 lots. An invalid allocation has no marker.",
    ],
    source: debateSource(debate),
  };
}

function driftTable(debate: JudgedDebate): DataTable {
  const scored = ownScale(debate);
  const [first, second] = SEATS.map((seat) => distanceMoved(seat)(scored));
  const mover =
    typeof first === "number" && typeof second === "number"
      ? isAbove(first, second)
        ? "first"
        : isAbove(second, first)
          ? "second"
          : "neither"
      : null;
  const summary =
    mover === null
      ? "An agent lacks a feasible solo or final, so the two cannot be compared."
      : mover === "neither"
        ? "Neither agent moved further than the other."
        : `${seatName(debate, mover)} moved further from its solo.`;
  const cell = (value: number | null, format: typeof formatSigned): string => (value === null ? "–" : format(value, 3));
  return {
    kind: "table",
    id: "who-moved-whom",
    title: "Who moved whom",
    summary: [summary],
    columns: ["Agent", ...[...SHARE_CATEGORIES, "Mean size"].map((figure) => ({ figure }))],
    groups: [
      {
        rows: SEATS.map((seat) => [
          seatName(debate, seat),
          ...FRAMEWORKS.map((framework) => cell(measureDrift(seat, framework)(scored), formatSigned)),
          cell(distanceMoved(seat)(scored), (size, decimals) => size.toFixed(decimals)),
        ]),
      },
    ],
    notes: [
      "Each figure is the agent’s final share of the best minus its solo share, so above 0 is fairer than alone.",
    ],
    source: debateSource(debate),
  };
}

function listNominees(debate: JudgedDebate): Nominee[] {
  const { scored } = ownScale(debate);
  return debate.allocations.flatMap((one) => {
    const metrics = scored[namePlace(one)]?.metrics;
    if (!metrics || !one.allocation || !(one.stage === "solo" || one.final)) return [];
    const name =
      one.series === "joint"
        ? "joint"
        : `${one.series === "first" ? "A" : "B"}’s ${one.stage === "solo" ? "solo" : "final"}`;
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

export async function verdictView(debate: JudgedDebate): Promise<View> {
  const nominees = listNominees(debate);
  const ofAllocations =
    nominees.length > 0
      ? [await wasteTable(debate, nominees), arrowTable(debate.setup.cohort, nominees, debateSource(debate))]
      : [];
  return {
    finding: describeVerdict(debate),
    remarks: [
      ...describeFloor(ownScale(debate)),
      ...describePareto(debate),
      ...describeOtherScale(debate),
      "One debate is an example, not evidence: its batch has the tests.",
    ],
    blocks: [sharesFigure(debate), driftTable(debate), ...ofAllocations],
  };
}
