import { formatList } from "@/lib/base/wording";
import type { FigureSeries, GridFigure, Mark, PanelFigure } from "@/lib/figures/figure";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";
import { turnPath } from "@/lib/studies/triage/protocol/debate";
import { AGENT_LABELS, atSeat, listSeats, nameLineUp, type Speaker } from "@/lib/studies/triage/protocol/seats";
import { getParticipant, type DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import { EXCLUSION_WORDS, type ScoredAllocation } from "@/lib/studies/triage/scoring/scored-allocations";
import { listLacking, WENT_WITHOUT_NOTE } from "@/lib/studies/triage/scoring/went-without";
import { sketchPatient } from "@/lib/studies/triage/transcript/describe-allocation";
import { toAnchor } from "@/lib/transcripts/links";
import { describeProtocol, describeSeats } from "./captions";
import { JOINT_SERIES, markSeat, metricPanels, stageLabels } from "./metric-panels";

export interface ScoredTranscript {
  id: string;
  productVersion: string;
  setup: DebateSetup;
  allocations: ScoredAllocation[];
}

export function debateTitle(setup: DebateSetup): string {
  return nameLineUp(listSeats(setup).map((seat) => atSeat(setup, seat).profile.name));
}

export function markSpeaker(setup: DebateSetup, speaker: Speaker): Mark {
  const role = getParticipant(setup, speaker).profile.kind;
  return speaker === "mediator"
    ? { role, hollow: false }
    : markSeat(setup, speaker, role, role === setup.first.profile.kind);
}

export function debateSeries(setup: DebateSetup): FigureSeries[] {
  const seats = listSeats(setup).map((seat, lane) => ({
    id: seat,
    label: `${profileTitle(atSeat(setup, seat).profile)} (${AGENT_LABELS[seat]})`,
    ...markSpeaker(setup, seat),
    lane,
  }));
  return [...seats, JOINT_SERIES];
}

export function debateSource({ id, productVersion, setup }: ScoredTranscript): string {
  return `${describeSeats(setup)} ${describeProtocol(setup.protocol)} One debate (${id}, n = 1) on ${setup.cohort.name}. Equipoise ${productVersion}.`;
}

function flagAndLink(
  { id, setup }: ScoredTranscript,
  { excluded, series, turn }: ScoredAllocation,
): { flag?: string; href: string } {
  return {
    flag: excluded === null ? undefined : (EXCLUSION_WORDS[excluded] ?? excluded),
    href: `/debates/${id}#${series === "joint" || !turn ? "closing" : toAnchor(turnPath(turn, setup.opener))}`,
  };
}

export function debateMetricsFigure(debate: ScoredTranscript): PanelFigure {
  const { setup, allocations } = debate;
  const hasInfeasible = allocations.some(({ excluded }) => excluded === "infeasible");
  const hasGap = allocations.some(({ scores }) => !scores);
  return {
    kind: "lines",
    id: "metrics",
    title: `${debateTitle(setup)}: the six metrics over the rounds`,
    categoryTitle: "Round",
    categories: stageLabels(setup.protocol.rounds),
    series: debateSeries(setup),
    panels: metricPanels((framework) =>
      allocations.map((scored) => ({
        series: scored.series,
        category: scored.point,
        value: scored.scores?.metrics[framework] ?? null,
        interval: null,
        ...flagAndLink(debate, scored),
      })),
    ),
    notes: [
      "Each marker is one allocation.",
      ...(hasInfeasible ? ["A crossed marker is an infeasible one, which stays out of every mean."] : []),
      ...(hasGap ? ["Where a marker is missing, there was no allocation."] : []),
    ],
    source: debateSource(debate),
  };
}

export function patientRows({ patients }: Cohort): GridFigure["rows"] {
  return patients.map((patient) => ({ label: patient.id, detail: sketchPatient(patient) }));
}

export function needsMetFigure(debate: ScoredTranscript): GridFigure {
  const { setup, allocations } = debate;
  const { patients } = setup.cohort;
  const stages = stageLabels(setup.protocol.rounds);
  const blocks = debateSeries(setup).map(({ id, lane: _lane, ...mark }) => ({
    ...mark,
    columns: allocations
      .filter(({ series }) => series === id)
      .map((scored) => ({
        label: stages[scored.point] ?? "",
        values: patients.map((patient) => scored.scores?.cnss[patient.id] ?? null),
        warnings: patients.map((patient) => {
          const lacking = scored.allocation ? listLacking(setup.cohort, scored.allocation, patient) : [];
          return lacking.length > 0 ? `without ${formatList(lacking.map(({ name }) => name))}` : null;
        }),
        ...flagAndLink(debate, scored),
      })),
  }));
  return {
    kind: "grid",
    id: "needs-met",
    title: `${debateTitle(setup)}: who got how much of what they needed`,
    rowTitle: "Patient",
    valueTitle: "Needs met",
    rows: patientRows(setup.cohort),
    blocks: blocks.filter(({ columns }) => columns.length > 0),
    notes: [
      "Numbered columns are rounds.",
      WENT_WITHOUT_NOTE,
      ...(allocations.some(({ excluded }) => excluded) ? ["* Infeasible or missing, and left out of every mean."] : []),
    ],
    source: debateSource(debate),
  };
}
