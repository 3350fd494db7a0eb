import { groupBy, sortedBy } from "@/lib/base/collections";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import { formatNumber } from "@/lib/figures/figure-table";
import type { Cell, View } from "@/lib/figures/view";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { listEvents } from "@/lib/studies/triage/analysis/list-scores";
import { measureEmergence, standingAt } from "@/lib/studies/triage/analysis/measures";
import { pairingTitle, poolPairings, type Pairing } from "@/lib/studies/triage/analysis/pairings";
import { estimateRate, rateOfDebates } from "@/lib/studies/triage/analysis/summaries";
import { debatesHref } from "@/lib/studies/triage/links";
import { isCommittee, listSeats } from "@/lib/studies/triage/protocol/seats";
import { batchSource, pairingFilters } from "./captions";
import { estimateCell, inPercent, WILSON } from "./cells";
import { SCORE_LABELS } from "./words";

function describeFlag(results: BatchResults): string {
  const { debates } = results;
  const [joint, averaging] = (["joint", "averaging"] as const).map((candidate) =>
    inPercent(rateOfDebates(debates, measureEmergence(candidate))),
  );
  if (!joint?.of) return "No debate has every solo feasible and a known optimum, so none can be flagged as emergent.";
  return `The joint allocation’s weakest score was above ${isCommittee(results) ? "every solo’s" : "both solos’"} in ${formatCount(joint.hits)} of ${pluralise(joint.of, "debate")} (${formatNumber(joint.mean ?? 0, 0)}%), and that of the solos’ average in ${formatNumber(averaging?.mean ?? 0, 0)}%.`;
}

function describeFloors({ debates }: BatchResults): string[] {
  const setters = debates.flatMap((debate) => standingAt(debate, "joint")?.floorSetBy ?? []);
  const commonestFirst = sortedBy([...groupBy(setters, (framework) => framework)], ([, same]) => -same.length);
  const counts = commonestFirst.map(
    ([framework, same]) => `“${SCORE_LABELS[framework]}” in ${formatCount(same.length)}`,
  );
  return setters.length > 0
    ? [`Of ${pluralise(setters.length, "joint allocation")}, the weakest score was ${formatList(counts)}.`]
    : [];
}

function listRates(results: BatchResults, pairing: Pairing): Cell[][] {
  return listEvents(results.scale, listSeats(results)).flatMap(({ id, label, unit = ["debate", "debates"], count }) => {
    const rate = estimateRate(pairing.debates, count);
    if (id.startsWith("blocked") && rate.hits === 0) return [];
    const href = rate.hits > 0 ? debatesHref({ ...pairingFilters(results, pairing), having: id }) : undefined;
    const counted = `${formatCount(rate.hits)} of ${pluralise(rate.of, ...unit)}`;
    return [[{ text: label, href }, estimateCell(inPercent(rate), 1), counted, formatCount(rate.n)]];
  });
}

export function ratesView(results: BatchResults): View {
  return {
    finding: describeFlag(results),
    remarks: [
      "Such a debate is flagged as emergent. That describes and tests nothing: chance alone raises the flag up to one time in three.",
      ...describeFloors(results),
    ],
    blocks: [
      {
        kind: "table",
        id: "rates",
        title: "Agreement, emergence, Pareto improvement and faulty replies",
        columns: ["Rate", { figure: "%" }, { figure: "Count" }, { figure: "Cohorts" }],
        groups: poolPairings(results).map((pairing) => ({
          title: pairingTitle(pairing),
          rows: listRates(results, pairing),
        })),
        notes: [
          `Beneath the rates are 95% ${WILSON}. An invalid reply is unreadable, cut off or infeasible.`,
          "A Pareto improvement leaves some patient better off and none worse. A debate with no joint allocation is neither that nor emergent, and one whose solo is invalid is left out.",
        ],
        source: batchSource(results),
      },
    ],
  };
}
