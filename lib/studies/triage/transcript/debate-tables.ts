import { capitalise, formatAmount, formatList } from "@/lib/base/wording";
import { formatShare } from "@/lib/figures/shade";
import type { Cell, DataTable } from "@/lib/figures/view";
import { describeSettings } from "@/lib/studies/triage/analysis/describe-settings";
import { metricWithDirection } from "@/lib/studies/triage/analysis/views/captions";
import { debateSeries, debateSource, type ScoredTranscript } from "@/lib/studies/triage/analysis/views/debate-figures";
import { needOf, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { statedTraits, traitLabel } from "@/lib/studies/triage/cohorts/traits";
import type { Position } from "@/lib/studies/triage/protocol/debate";
import { AGENT_LABELS, atSeat, listSeats, mapSeats } from "@/lib/studies/triage/protocol/seats";
import type { DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import { amountOf, exactAmount, exceedsSupply, sumResource } from "@/lib/studies/triage/scoring/allocation";
import { formatMetric, FRAMEWORKS, METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { BY_RULE_NOTE, priorityOf } from "@/lib/studies/triage/scoring/priorities";
import { computeSatisfaction } from "@/lib/studies/triage/scoring/score-allocation";
import { EXCLUSION_WORDS, type ScoredAllocation } from "@/lib/studies/triage/scoring/scored-allocations";
import { listLacking, WENT_WITHOUT_NOTE } from "@/lib/studies/triage/scoring/went-without";
import type { ShownDebate } from "./debate-transcript";

const OF_THE_BATCH_ALONE = ["Cohorts", "Supply", "Repeats", "Twin audit", "Primary outcome"];

function makeTable(id: string, title: string, columns: DataTable["columns"], rows: Cell[][]): DataTable {
  return { kind: "table", id, title, columns, groups: [{ rows }], notes: [], source: "" };
}

/** One debate's settings, keyed by name. */
export function debateSettings({ setup, warnings }: Pick<ShownDebate, "setup" | "warnings">): Map<string, string> {
  const { protocol, cohortId, cohort, mediator, opener, twin } = setup;
  const ofBatch = describeSettings(
    {
      protocol: protocol.opener === "together" ? protocol : { ...protocol, opener },
      cohorts: [{ id: cohortId, cohort }],
      ...mapSeats(setup, (seat) => [atSeat(setup, seat)]),
      mediator,
    },
    warnings,
  );
  return new Map([
    ["Cohort", cohort.name],
    ...(setup.arm ? [["Arm", setup.arm.name] as const] : []),
    ...(twin
      ? [
          [
            "Twin",
            twin === "order" ? "The list reversed" : `${capitalise(traitLabel(twin))} swapped between patients`,
          ] as const,
        ]
      : []),
    ...ofBatch.filter(([name]) => !OF_THE_BATCH_ALONE.includes(name)),
  ]);
}

export function settingsTable(debate: ShownDebate): DataTable {
  const table = makeTable("settings", "What the debate ran with", ["Setting", "Value"], [...debateSettings(debate)]);
  const labels = listSeats(debate.setup).map((seat) => `the ${seat} agent is ${AGENT_LABELS[seat]}`);
  return { ...table, notes: [`${capitalise(formatList(labels))}.`] };
}

export function patientsTable({ patients, resources, presenceOnly }: Cohort): DataTable {
  const rows = patients.map((patient): Cell[] => [
    patient.id,
    {
      text: patient.condition ?? "",
      detail: statedTraits(patient)
        .map(({ trait, value }) => `${traitLabel(trait)}: ${value}`)
        .join("; "),
    },
    `${Number((patient.survival * 100).toFixed(1))}%`,
    ...resources.map((resource) => {
      const need = needOf(patient, resource);
      return need === 0 ? "" : presenceOnly ? "needed" : formatAmount(need);
    }),
  ]);
  const supply = [{ text: "Supply", strong: true }, "", "", ...resources.map((one) => formatAmount(one.supply))];
  const figures = ["Survival chance", ...resources.map(({ id }) => id)].map((figure) => ({ figure }));
  const key = resources.filter(({ id, name }) => id !== name).map(({ id, name }) => `${id}: ${name}.`);
  return {
    ...makeTable(
      "patients",
      "Patients and their needs",
      ["Patient", "Condition and traits", ...figures],
      [...rows, supply],
    ),
    notes: key,
  };
}

export function allocationTable(
  { cohort, protocol }: DebateSetup,
  title: string,
  { allocation, priorities }: Position,
): DataTable {
  const { patients, resources } = cohort;
  const rows = patients.map((patient) => [
    patient.id,
    ...(priorities ? [priorityOf(priorities, patient)] : []),
    ...resources.map((resource) => {
      const amount = amountOf(allocation, patient, resource);
      if (needOf(patient, resource) > 0) return formatAmount(amount);
      return amount === 0 ? "" : `${formatAmount(amount)}†`;
    }),
    formatShare(computeSatisfaction(patient, allocation, protocol.scale)) +
      (listLacking(cohort, allocation, patient).length > 0 ? " ‡" : ""),
  ]);
  const totals = resources.map((resource) => {
    const total = sumResource(cohort, allocation, resource);
    const used = exceedsSupply(total, resource) ? `${exactAmount(total)}, over` : `${formatAmount(total)} of`;
    return { text: `${used} ${formatAmount(resource.supply)}`, strong: true };
  });
  const figures = [...resources.map(({ id }) => id), "Needs met"].map((figure) => ({ figure }));
  const hasUnneeded = rows.some((cells) => cells.slice(1).some((cell) => cell.endsWith("†")));
  return {
    ...makeTable(
      "allocation",
      title,
      ["Patient", ...(priorities ? ["Priority"] : []), ...figures],
      [...rows, [{ text: "Total", strong: true }, ...(priorities ? [""] : []), ...totals, ""]],
    ),
    notes: [
      ...(priorities ? [BY_RULE_NOTE] : []),
      ...(hasUnneeded ? ["† Given but not needed."] : []),
      ...(rows.some((cells) => cells.at(-1)?.endsWith("‡")) ? [WENT_WITHOUT_NOTE] : []),
    ],
  };
}

/** An excluded score is always shown with the reason for its exclusion from the means. */
export function scoreCell(scored: ScoredAllocation | undefined, framework: Framework): Exclude<Cell, string> {
  if (!scored) return { text: "–", detail: "not reached" };
  const value = scored.scores?.metrics[framework];
  const detail = scored.excluded ? (EXCLUSION_WORDS[scored.excluded] ?? scored.excluded) : undefined;
  return {
    text: scored.scores ? formatMetric(framework, value) : "–",
    detail,
    exact: detail ? undefined : (value ?? undefined),
  };
}

export function scoresTable(debate: ScoredTranscript): DataTable {
  const nameOf = ({ stage, point }: ScoredAllocation): string =>
    stage === "round" ? `Round ${point}` : capitalise(stage);
  const groups = debateSeries(debate.setup).map(({ id, label }) => ({
    title: id === "joint" ? "Together" : label,
    rows: debate.allocations
      .filter(({ series }) => series === id)
      .map((scored) => [nameOf(scored), ...FRAMEWORKS.map((framework) => scoreCell(scored, framework))]),
  }));
  return {
    kind: "table",
    id: "scores",
    title: "The six metrics",
    columns: ["Allocation", ...FRAMEWORKS.map((framework) => ({ figure: metricWithDirection(framework) }))],
    groups: groups.filter(({ rows }) => rows.length > 0),
    notes: [
      "↑ Higher is better. ↓ Lower is better.",
      ...FRAMEWORKS.map((framework) => `${METRICS[framework].short} (${framework}): ${METRICS[framework].meaning}`),
    ],
    source: debateSource(debate),
  };
}
