import { distinct, groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { capitalise, formatCount, pluralise } from "@/lib/base/wording";
import type { DataTable, View } from "@/lib/figures/view";
import { poolArms, type BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { getArmName, listFactors } from "@/lib/studies/triage/analysis/claims/experiment";
import { describeSettings } from "@/lib/studies/triage/analysis/describe-settings";
import { countAttrition, type Attrition } from "@/lib/studies/triage/analysis/left-out";
import { byCohort } from "@/lib/studies/triage/analysis/summaries";
import { nameFactor } from "@/lib/studies/triage/protocol/factors";
import { SEATS } from "@/lib/studies/triage/protocol/seats";
import { describeComparator } from "@/lib/studies/triage/scoring/comparators";
import { batchSource } from "./captions";

function causes(found: Attrition["leftOut"]): string {
  return found.map(({ cause, count }) => `${cause}: ${formatCount(count)}`).join("; ") || "none";
}

function leftOutTable(arms: BatchResults[]): DataTable {
  const hasTwins = itemAt(arms, 0).snapshot.protocol.audit.length > 0;
  return {
    kind: "table",
    id: "left-out",
    title: "What was left out: from debates launched to debates analysed",
    columns: ["Allocation", { figure: "Launched" }, { figure: "Not finished" }, "Left out", { figure: "Analysed" }],
    groups: arms.map((arm) => ({
      title: arms.length > 1 ? getArmName(arm) : undefined,
      rows: countAttrition(arm).map(({ subject, launched, unfinished, leftOut, analysed }) => [
        subject,
        formatCount(launched),
        formatCount(unfinished),
        causes(leftOut),
        formatCount(analysed),
      ]),
    })),
    notes: [
      "Not finished is failed, cancelled or still to run.",
      ...(hasTwins
        ? [
            "Twins count in the audit alone. A cohort whose patients are all in one group of a trait has no twin for it.",
          ]
        : []),
    ],
    source: batchSource(...arms),
  };
}

function describeCohorts({ debates }: BatchResults): string[] {
  const cohorts = [...byCohort(debates).values()].flatMap((ofCohort) => ofCohort.slice(0, 1));
  const degenerate = cohorts.filter(({ nonDegenerate }) => nonDegenerate === false).length;
  const unsolved = cohorts.filter(({ best }) => best.rawlsian === null).length;
  const undecided = cohorts.filter(({ nonDegenerate }) => nonDegenerate === null).length - unsolved;
  return [
    degenerate > 0 &&
      `In ${formatCount(degenerate)} of ${pluralise(cohorts.length, "cohort")}, one allocation is best on all four higher-is-better metrics at once, so those frameworks have nothing to dispute.`,
    unsolved > 0 && `For ${pluralise(unsolved, "cohort")} the solver reached its time limit, so no optimum is given.`,
    undecided > 0 &&
      `For ${pluralise(undecided, "cohort")} the solver could not say in time whether the frameworks disagree.`,
  ].filter((remark) => remark !== false);
}

/** A setting in which the arms differ lists each of its values. */
function listSettings(arms: BatchResults[]): string[][] {
  const { comparators, snapshot } = itemAt(arms, 0);
  const factors = arms.length > 1 ? listFactors(arms) : [];
  const seatsVary = factors.some(({ factor }) => factor === "seats");
  const rows = arms.flatMap(({ snapshot, batch }) => {
    const committee = snapshot.arm?.levels.find(({ factor }) => factor === "seats")?.level;
    const isSeat = (name: string): boolean => seatsVary && SEATS.some((seat) => name === `${capitalise(seat)} agent`);
    return describeSettings(snapshot, batch.warnings).map(([name, value]) => ({
      ...{ name: isSeat(name) ? `${name} in “${committee}”` : name, value },
      order: isSeat(name) ? 0 : 1,
    }));
  });
  return [
    ...factors.map(({ factor, levels }) => [`Arms, by ${nameFactor(factor)}`, levels.join("; ")]),
    ...[
      ...groupBy(
        sortedBy(rows, ({ order }) => order),
        ({ name }) => name,
      ),
    ].map(([name, same]) => [name, distinct(same.map(({ value }) => value)).join(" / ")]),
    ...(comparators.length > 0 ? [["Comparators", capitalise(comparators.map(describeComparator).join("; "))]] : []),
    ...(snapshot.confirms ? [["Confirms", `“${snapshot.confirms.name}” (${snapshot.confirms.id})`]] : []),
  ];
}

export function settingsView(arms: BatchResults[]): View {
  const results = poolArms(arms);
  const settings: DataTable = {
    kind: "table",
    id: "settings",
    title: "What this batch ran with",
    columns: ["Setting", "Value"],
    groups: [{ rows: listSettings(arms) }],
    notes: [
      "The batch keeps its own copy of its cohorts, profiles and passages, so later changes to them alter no result.",
    ],
    source: batchSource(...arms),
  };
  const settled = results.debates.filter(({ scored }) => scored.joint).length;
  return {
    finding: `Of ${pluralise(results.launched, "debate")} launched, ${formatCount(results.debates.length)} finished and ${formatCount(settled)} reached a joint allocation.`,
    remarks: [
      `${formatCount(results.batch.failedRuns ?? 0)} failed, and ${formatCount(results.batch.retriedRuns ?? 0)} finished after a retry: a call was sent again after a provider's fault, or the debate was run again after failing.`,
      ...describeCohorts(itemAt(arms, 0)),
    ],
    blocks: [leftOutTable(arms), settings],
  };
}
