import { capitalise, formatAmount, formatList } from "@/lib/base/wording";
import type { DataTable } from "@/lib/figures/view";
import {
  bordaPoints,
  condorcetWinner,
  findRank,
  majorityCycle,
  pluralityVotes,
  spoilers,
  winnersBy,
  type Ballot,
} from "@/lib/stats/voting";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { sameAllocation, type Allocation } from "@/lib/studies/triage/scoring/allocation";
import { FRAMEWORKS, METRICS } from "@/lib/studies/triage/scoring/frameworks";
import type { Metrics } from "@/lib/studies/triage/scoring/score-allocation";

export interface Nominee {
  name: string;
  allocation: Allocation;
  metrics: Metrics;
}

/** Merges identical allocations, since copies would split their votes and inflate their Borda count. */
function withoutCopies(cohort: Cohort, nominees: Nominee[]): Nominee[] {
  return nominees.flatMap((nominee) => {
    const copies = nominees.filter((other) => sameAllocation(cohort, nominee.allocation, other.allocation));
    return copies[0] === nominee ? { ...nominee, name: copies.map(({ name }) => name).join(" = ") } : [];
  });
}

// An undefined Gini means that nobody got any, which ranks last.
const BALLOTS = FRAMEWORKS.map(
  (framework): Ballot<Nominee> =>
    ({ metrics }) =>
      (metrics[framework] ?? 1) * (METRICS[framework].better === "higher" ? 1 : -1),
);
const RULES = [
  { name: "Borda", rule: bordaPoints },
  { name: "Plurality", rule: pluralityVotes },
];

function describeVote(candidates: Nominee[]): string[] {
  const names = (some: Nominee[]): string =>
    formatList(some.map(({ name }) => `“${name}”`)) + (some.length > 1 ? ", tied" : "");
  const condorcet = condorcetWinner(candidates, BALLOTS);
  const cycle = majorityCycle(candidates, BALLOTS);
  const upsets = RULES.flatMap(({ name, rule }) =>
    spoilers(rule, candidates, BALLOTS).map(
      ({ dropped, winners }) =>
        `Without ${names([dropped])}, which loses, the ${name === "Borda" ? name : name.toLowerCase()} winner would be ${names(winners)}.`,
    ),
  );
  return [
    ...RULES.map(({ name, rule }) => `${name} winner: ${names(winnersBy(rule, candidates, BALLOTS))}.`),
    condorcet
      ? `Condorcet winner: ${names([condorcet])}.`
      : "There is no Condorcet winner: none beats every other head to head.",
    cycle
      ? `Majorities go round in a cycle: ${[...cycle, ...cycle.slice(0, 1)].map((one) => names([one])).join(" beats ")}.`
      : "Majorities form no cycle.",
    ...(upsets.length > 0 ? upsets : ["Dropping a loser changes no winner."]),
  ];
}

/** The six frameworks, as voters, rank the feasible solos, finals and joint allocation. */
export function arrowTable(cohort: Cohort, nominees: Nominee[], source: string): DataTable {
  const candidates = withoutCopies(cohort, nominees);
  return {
    kind: "table",
    id: "arrow",
    title: "The Arrow view: the six frameworks vote",
    summary:
      candidates.length > 1
        ? describeVote(candidates)
        : ["There are not two different feasible allocations, so there is nothing to vote on."],
    columns: [
      "Allocation",
      ...[...FRAMEWORKS.map(capitalise), "Borda points", "First places"].map((figure) => ({ figure })),
    ],
    groups: [
      {
        rows: candidates.map((candidate) => [
          capitalise(candidate.name),
          ...BALLOTS.map((ballot) => findRank(ballot, candidate, candidates)).map((rank) => ({
            text: String(rank),
            strong: rank === 1,
          })),
          ...RULES.map(({ rule }) => ({
            text: formatAmount(rule(candidate, candidates, BALLOTS)),
            strong: winnersBy(rule, candidates, BALLOTS).includes(candidate),
          })),
        ]),
      },
    ],
    notes: [
      "Each framework ranks by its own metric, and 1 is its first choice. Ties share points and first places. Identical allocations stand as one.",
    ],
    source,
  };
}
