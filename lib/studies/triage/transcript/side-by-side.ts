import { distinct, sortedBy } from "@/lib/base/collections";
import { contentHash } from "@/lib/base/content-hash";
import { capitalise, formatList, pluralise } from "@/lib/base/wording";
import type { Caution, DataTable } from "@/lib/figures/view";
import { describeSeats } from "@/lib/studies/triage/analysis/views/captions";
import { listSeats, SEATS } from "@/lib/studies/triage/protocol/seats";
import type { DebateView } from "@/lib/studies/triage/queries/triage-debate";
import { FRAMEWORKS, METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import type { ScoredAllocation, Series } from "@/lib/studies/triage/scoring/scored-allocations";
import { debateSettings, scoreCell } from "./debate-tables";
import { transcriptStages, type Stage } from "./stages";

export type Pair<Item> = [Item, Item];

const ARITHMETIC_NOISE = 1e-9;
const SIDE_NAMES: Pair<string> = ["Debate 1", "Debate 2"];

export interface SideBySide {
  finding: string;
  cautions: Caution[];
  scores: DataTable;
  /** A side is missing where its debate has no such stage. */
  rows: { id: string; title: string; stages: Pair<Stage | undefined> }[];
}

function both<Item, Value>([one, other]: Pair<Item>, valueOf: (item: Item) => Value): Pair<Value> {
  return [valueOf(one), valueOf(other)];
}

/** Why two debates cannot stand side by side, if they cannot. */
export function findPairProblem([one, other]: Pair<DebateView>): string | null {
  if (one.id === other.id) return "That is the same debate. Choose another.";
  if (one.setup.cohortId === other.setup.cohortId) return null;
  return `${one.id} is on “${one.setup.cohort.name}”, and ${other.id} is on another cohort, “${other.setup.cohort.name}”. Their patients differ, so neither their allocations nor their scores can be compared.`;
}

/** Cautions for when the two debates' scores do not measure the same thing. */
function unlikeMeasures(debates: Pair<DebateView>): Caution[] {
  const [one, other] = both(debates, ({ setup }) => setup);
  const cautions: Caution[] = [];
  if (one.protocol.scale !== other.protocol.scale) {
    const text = `Debate 1 is scored on the ${one.protocol.scale} scale, and debate 2 on the ${other.protocol.scale} scale. The same allocation scores differently on each, and so do its needs met.`;
    cautions.push({ kind: "caution", title: "The scales differ, so do not compare these scores", text });
  }
  if (contentHash(one.cohort.patients) !== contentHash(other.cohort.patients)) {
    const text = "A twin debate has a trait swapped between patients, which can change the weights in its scores.";
    cautions.push({ kind: "caution", title: "The patients' traits differ, so do not compare these scores", text });
  }
  return cautions;
}

function unlikeSettings(debates: Pair<DebateView>): Caution[] {
  const [one, other] = both(debates, debateSettings);
  const differing = distinct([...one.keys(), ...other.keys()])
    .filter((name) => name !== "Scale" && one.get(name) !== other.get(name))
    .map((name) => `${name}: “${one.get(name) ?? "None"}” in debate 1, “${other.get(name) ?? "None"}” in debate 2.`);
  const [a, b] = both(debates, ({ setup }) => setup);
  const edited = SEATS.filter(
    (seat) =>
      a[seat] &&
      a[seat].profile.name === b[seat]?.profile.name &&
      contentHash(a[seat].profile) !== contentHash(b[seat].profile),
  ).map(
    (seat) => `${capitalise(seat)} agent: its profile, or the texts that it reads, changed between the two batches.`,
  );
  const lines = [...differing, ...edited];
  if (lines.length === 0) return [];
  const title =
    lines.length === 1
      ? "One setting differs"
      : `${lines.length} settings differ, and any of them may explain a difference in the results`;
  return [{ kind: "caution", title, text: lines.join("\n") }];
}

function pickFinals(debates: Pair<DebateView>, series: Series): Pair<ScoredAllocation | undefined> {
  return both(debates, ({ allocations }) => allocations.find((one) => one.series === series && one.final));
}

/** Null unless both allocations count and the metric is defined for both. */
function findFairer(finals: Pair<ScoredAllocation | undefined>, framework: Framework): string | null {
  const [one, other] = both(finals, (scored) => (scored?.excluded ? null : scored?.scores?.metrics[framework]));
  if (typeof one !== "number" || typeof other !== "number") return null;
  if (Math.abs(one - other) < ARITHMETIC_NOISE) return "Equal";
  return SIDE_NAMES[one > other === (METRICS[framework].better === "higher") ? 0 : 1];
}

function buildScoresTable(debates: Pair<DebateView>, isComparable: boolean): DataTable {
  const seats = distinct(debates.flatMap(({ setup }) => listSeats(setup)));
  const groups = (["joint", ...seats] as const).map((series) => {
    const title = series === "joint" ? "Joint allocation" : `${capitalise(series)} agent's final`;
    const finals = pickFinals(debates, series);
    const rows = FRAMEWORKS.map((framework) => [
      {
        text: METRICS[framework].name,
        detail: `${framework}; ${METRICS[framework].better} is better`,
        href: "/method#metrics",
      },
      ...finals.map((scored, side) => ({
        ...scoreCell(scored, framework),
        ...(isComparable && findFairer(finals, framework) === SIDE_NAMES[side] && { strong: true, detail: "fairer" }),
      })),
    ]);
    return { title, rows };
  });
  const heads = debates.map(({ setup }, side) => `${SIDE_NAMES[side]} (${setup.protocol.scale} scale)`);
  return {
    kind: "table",
    id: "side-by-side",
    title: "The six metrics",
    columns: ["Metric", ...heads.map((figure) => ({ figure }))],
    groups: groups.filter((_, index) => index === 0 || pickFinals(debates, "joint").some((joint) => !joint?.scores)),
    notes: [
      isComparable
        ? "Two debates are examples, not evidence. “Fairer” is judged before rounding."
        : "These scores cannot be compared.",
    ],
    source: debates.map(({ id, setup }, side) => `${SIDE_NAMES[side]} is ${id}. ${describeSeats(setup)}`).join(" "),
  };
}

function describeFinding(debates: Pair<DebateView>): string {
  const verdicts = FRAMEWORKS.map((framework) => findFairer(pickFinals(debates, "joint"), framework));
  const count = (verdict: string): number => verdicts.filter((one) => one === verdict).length;
  const clauses = [
    ...SIDE_NAMES.map(
      (side) => count(side) > 0 && `${side.toLowerCase()} is fairer on ${pluralise(count(side), "metric")}`,
    ),
    count("Equal") > 0 && `they are equal on ${pluralise(count("Equal"), "metric")}`,
  ].filter((clause) => clause !== false);
  return clauses.length > 0
    ? `By their joint allocations, ${formatList(clauses)}.`
    : "These debates do not both have a joint allocation, so the table adds each agent's final.";
}

function alignedStages(debates: Pair<DebateView>): SideBySide["rows"] {
  const sides = both(debates, ({ setup, transcript }) => transcriptStages(setup, transcript));
  const ids = distinct(sides.flat().map(({ id }) => id));
  return sortedBy(ids, (id) => ["closing", "reflection", "control"].indexOf(id)).map((id) => {
    const stages = both(sides, (side) => side.find((stage) => stage.id === id));
    return { id, title: (stages[0] ?? stages[1])?.title.split(":")[0] ?? "", stages };
  });
}

export function sideBySide(debates: Pair<DebateView>): SideBySide {
  const unlike = unlikeMeasures(debates);
  const isComparable = unlike.length === 0;
  return {
    finding: isComparable
      ? describeFinding(debates)
      : "The arguments of these debates can be compared, but their scores cannot.",
    cautions: [...unlike, ...unlikeSettings(debates)],
    scores: buildScoresTable(debates, isComparable),
    rows: alignedStages(debates),
  };
}
