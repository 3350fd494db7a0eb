import { formatCount, pluralise } from "@/lib/base/wording";
import type { DataTable, View } from "@/lib/figures/view";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { describeSettings } from "@/lib/studies/triage/analysis/describe-settings";
import { waysToAnalysis, type WayToAnalysis } from "@/lib/studies/triage/analysis/left-out";
import { batchSource } from "./captions";

function causes(found: WayToAnalysis["leftOut"]): string {
  return found.map(({ cause, count }) => `${cause}: ${formatCount(count)}`).join("; ") || "none";
}

function leftOutTable(results: BatchResults): DataTable {
  const hasTwins = results.snapshot.protocol.audit.length > 0;
  return {
    kind: "table",
    id: "left-out",
    title: "What was left out: from debates launched to debates analysed",
    columns: [
      "Figure",
      { figure: "Launched" },
      { figure: "Not finished" },
      "Left out",
      { figure: "Analysed" },
      "Of those, lacking a part",
    ],
    groups: [
      {
        rows: waysToAnalysis(results).map(({ subject, launched, unfinished, leftOut, analysed, partial }) => [
          subject,
          formatCount(launched),
          formatCount(unfinished),
          causes(leftOut),
          formatCount(analysed),
          causes(partial),
        ]),
      },
    ],
    notes: [
      "A debate with several faults is counted under the first. Not finished is failed, cancelled or still to run.",
      ...(hasTwins
        ? ["Twins count in the audit alone. A cohort whose patients are all on one side of a trait has no twin for it."]
        : []),
    ],
    source: batchSource(results),
  };
}

export function settingsView(results: BatchResults): View {
  const settings: DataTable = {
    kind: "table",
    id: "settings",
    title: "What this batch ran with",
    columns: ["Setting", "Value"],
    groups: [{ rows: describeSettings(results.snapshot, results.batch.warnings) }],
    notes: [
      "The batch keeps its own copy of its cohorts, profiles and passages, so later changes to them alter no result.",
    ],
    source: batchSource(results),
  };
  const settled = results.debates.filter(({ scored }) => scored.joint).length;
  return {
    finding: `Of ${pluralise(results.launched, "debate")} launched, ${formatCount(results.debates.length)} finished and ${formatCount(settled)} reached a joint allocation.`,
    remarks: [
      `${formatCount(results.batch.failedRuns ?? 0)} failed, and ${formatCount(results.batch.retriedRuns ?? 0)} finished after a retry: a call was sent again after a provider's fault, or the debate was run again after failing.`,
    ],
    blocks: [leftOutTable(results), settings],
  };
}
