import { groupBy, itemAt } from "@/lib/base/collections";
import { formatList, pluralise } from "@/lib/base/wording";
import { claimCells, claimColumns, describeEstimate, describeSize, explainDoubt } from "@/lib/figures/claim-words";
import type { Cell, DataTable, View } from "@/lib/figures/view";
import { findDirection, judge, type Claim } from "@/lib/stats/claim";
import { isComplete, type BatchResults, type ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import { collectValues, weighMatched, type Values } from "@/lib/studies/triage/analysis/claims/matched";
import { describeSettings } from "@/lib/studies/triage/analysis/describe-settings";
import { hasScore, measureAgreement, scoreResult, SCORES, type Score } from "@/lib/studies/triage/analysis/measures";
import { summarise } from "@/lib/studies/triage/analysis/summaries";
import { isCommittee } from "@/lib/studies/triage/protocol/seats";
import { listProfileNames } from "@/lib/studies/triage/protocol/snapshot";
import { forestFigure } from "./answer-view";
import { batchSource, describeSeats } from "./captions";
import { estimateCell, inPercent } from "./cells";
import { listScoresThatWent } from "./headline";
import { JOINT_SERIES } from "./metric-panels";
import { nameScores, POINTS, SCORE_LABELS, SCORE_MEANING } from "./words";

const COMPARED = [...SCORES, "agreement"] as const;
type Compared = (typeof COMPARED)[number];
const LABELS: Record<Compared, string> = { ...SCORE_LABELS, agreement: "Agreement" };

/** A batch in a comparison, with the debates that are compared. */
interface Side {
  name: string;
  results: BatchResults;
  debates: ScoredDebate[];
}

function namePairing({ snapshot }: BatchResults, { input }: ScoredDebate): string {
  return listProfileNames(snapshot, input).join(isCommittee(snapshot) ? " + " : " against ");
}

function measure(outcome: Compared): ReturnType<typeof scoreResult> {
  return outcome === "agreement" ? measureAgreement("joint") : scoreResult("joint", outcome);
}

function collectSide({ results, debates }: Side, outcome: Compared, byPairing: boolean): Values {
  const scorable = debates.filter((debate) => outcome === "agreement" || hasScore(debate, outcome));
  return collectValues(results, scorable, measure(outcome), (debate) => [
    itemAt(results.snapshot.cohorts, debate.input.cohort).id,
    byPairing ? namePairing(results, debate) : "",
  ]);
}

function claimDifferences(reference: Side, others: Side[], byPairing: boolean): Claim[] {
  return judge(
    COMPARED.flatMap((outcome) => {
      const theirs = collectSide(reference, outcome, byPairing);
      return others.map((side) => ({
        ...{ question: "comparison", outcome, arm: side.name, against: reference.name },
        ...weighMatched([[collectSide(side, outcome, byPairing), theirs]]),
      }));
    }),
  );
}

function findSharedCohorts(a: Side, b: Side): Set<string> {
  const [ours = [], theirs] = [a, b].map(({ results }) => results.snapshot.cohorts.map(({ id }) => id));
  const known = new Set(theirs);
  return new Set(ours.filter((id) => known.has(id)));
}

function describeDifference(reference: Side, side: Side, claims: Claim[]): string {
  const [floor, score] = [itemAt(claims, 0), nameScores(["floor"])];
  const [ours, theirs] = [`“${side.name}”`, `“${reference.name}”`];
  const shared = findSharedCohorts(side, reference).size;
  if (shared === 0)
    return `${ours} and ${theirs} share no cohort, so they cannot be paired and are not tested. A difference may come from their patients or supplies.`;
  if (claims.every(({ verdict, outcome }) => verdict === "too-few" || outcome === "agreement"))
    return `It is too early to compare ${ours} with ${theirs}. ${explainDoubt(floor, POINTS)}`;

  const lead =
    findDirection(floor) !== 0
      ? `In ${ours}, ${score} was ${describeSize(floor, `${floor.verdict} than in ${theirs}`, POINTS)}.`
      : floor.verdict === "same"
        ? `In ${ours}, ${score} was the same as in ${theirs}.`
        : `${ours} did not clearly differ from ${theirs} in ${score}${floor.interval ? `: ${describeEstimate(floor, POINTS)}` : ""}. ${explainDoubt(floor, POINTS)}`;
  const others = [1, -1].flatMap((direction) => {
    const scores: Score[] = listScoresThatWent(claims.slice(1), direction);
    return scores.length > 0 ? `${direction > 0 ? "higher" : "lower"} on ${nameScores(scores)}` : [];
  });
  const unshared = reference.results.snapshot.cohorts.length + side.results.snapshot.cohorts.length - 2 * shared;
  return [
    lead,
    others.length > 0 && `It was ${others.join(", and ")}.`,
    unshared > 0 && `That leaves out ${pluralise(unshared, "cohort")} that they do not share.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function resultsTable(sides: Side[], claims: Claim[], source: string): DataTable {
  const reference = itemAt(sides, 0);
  function meanCell(side: Side, other: Side, outcome: Compared): Cell {
    const shared = findSharedCohorts(side, other);
    const { cohorts } = side.results.snapshot;
    const debates = side.debates.filter(
      ({ input }) => shared.size === 0 || shared.has(itemAt(cohorts, input.cohort).id),
    );
    return estimateCell(inPercent(summarise(debates, measure(outcome), [0, 1])), 1);
  }
  return {
    kind: "table",
    id: "compare-tests",
    title: `Each batch against “${reference.name}”`,
    columns: ["Score, %", { figure: "This batch" }, { figure: reference.name }, ...claimColumns(POINTS)],
    groups: sides.slice(1).map((side) => ({
      title: side.name,
      rows: claims
        .filter(({ arm }) => arm === side.name)
        .map((claim) => [
          LABELS[claim.outcome as Compared],
          meanCell(side, reference, claim.outcome as Compared),
          meanCell(reference, side, claim.outcome as Compared),
          ...claimCells(claim, POINTS),
        ]),
    })),
    notes: [
      "Means and differences are over the cohorts that two batches share, if they share any, with 95% t intervals.",
    ],
    source,
  };
}

function settingsTable(sides: Side[], source: string): DataTable[] {
  const settings = sides.map(({ results }) => new Map(describeSettings(results.snapshot, results.batch.warnings)));
  const rows = [...new Set(settings.flatMap((ofBatch) => [...ofBatch.keys()]))]
    .map((name) => [name, ...settings.map((ofBatch) => ofBatch.get(name) ?? "none")])
    .filter(([, ...values]) => new Set(values).size > 1);
  const [title, columns] = ["How the settings differ", ["Setting", ...sides.map(({ name }) => name)]];
  return rows.length > 0
    ? [{ kind: "table", id: "compare-settings", title, columns, groups: [{ rows }], notes: [], source }]
    : [];
}

/** Compares every other batch with the first. All batches must be on the same scale. */
export function compareView(batches: BatchResults[]): View {
  const pairingSets = batches.map((results) => new Set(results.debates.map((debate) => namePairing(results, debate))));
  const common = [...itemAt(pairingSets, 0)].filter((pairing) => pairingSets.every((set) => set.has(pairing)));
  const namesakes = groupBy(batches, ({ batch }) => batch.name);
  const sides = batches.map((results): Side => {
    const [{ name, id }, { arm }] = [results.batch, results.snapshot];
    return {
      name: (namesakes.get(name)?.length === 1 ? name : `${name} (${id})`) + (arm ? `, ${arm.name}` : ""),
      results,
      debates: results.debates.filter((debate) => common.length === 0 || common.includes(namePairing(results, debate))),
    };
  });
  const [reference, others] = [itemAt(sides, 0), sides.slice(1)];
  const claims = claimDifferences(reference, others, common.length > 0);
  const claimsOf = (side: Side): Claim[] => claims.filter(({ arm }) => arm === side.name);
  const source = batches.map((results) => batchSource(results)).join(" ");
  const panels = others
    .filter((side) => claimsOf(side).some(({ cohorts }) => cohorts > 0))
    .map((side) => ({
      title: `${side.name}, minus ${reference.name}`,
      findClaim: (score: Score) => claimsOf(side).find(({ outcome }) => outcome === score),
    }));
  const series = [{ ...JOINT_SERIES, label: "Difference, paired by cohort" }];
  return {
    finding: others.map((side) => describeDifference(reference, side, claimsOf(side))).join(" "),
    remarks: [
      `${SCORE_MEANING} All are on the ${reference.results.scale} scale, and this comparison is exploratory.`,
      sides.map(({ name, results }) => `“${name}”. ${describeSeats(results.snapshot)}`).join(" "),
      batches.some(({ snapshot }) => snapshot.arm) && "Of an experiment, only the first arm is compared.",
      !batches.every(isComplete) && "Not every debate of these batches has finished.",
      common.length === 0 &&
        "No pairing of profiles is in every batch, so each is pooled over its own, and a difference may come from the profiles.",
      common.length > 0 &&
        pairingSets.some(({ size }) => size > common.length) &&
        `Only the pairings that are in every batch are compared: ${formatList(common)}.`,
    ].filter((remark) => remark !== false),
    blocks: [
      ...(panels.length > 0
        ? [forestFigure({ id: "compare", title: "How the results differ", series, panels }, source)]
        : []),
      resultsTable(sides, claims, source),
      ...settingsTable(sides, source),
    ],
    claims,
  };
}
