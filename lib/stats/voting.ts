import { sum } from "./moments";

/** One voter's value for each candidate. Higher is better, and equal values are a tie. */
export type Ballot<Candidate> = (candidate: Candidate) => number;

const TIE = 1e-9;

function preference<Candidate>(ballot: Ballot<Candidate>, a: Candidate, b: Candidate): number {
  const difference = ballot(a) - ballot(b);
  return Math.abs(difference) <= TIE ? 0 : Math.sign(difference);
}

/** A candidate's rank on a ballot: 1, plus the number of candidates that the voter prefers. */
export function findRank<Candidate>(ballot: Ballot<Candidate>, candidate: Candidate, candidates: Candidate[]): number {
  return 1 + candidates.filter((other) => preference(ballot, other, candidate) > 0).length;
}

export type Rule = <Candidate>(candidate: Candidate, candidates: Candidate[], ballots: Ballot<Candidate>[]) => number;

/** From each voter, a point for each candidate ranked below, and half for each tied. */
export const bordaPoints: Rule = (candidate, candidates, ballots) =>
  sum(
    ballots.flatMap((ballot) =>
      candidates.filter((other) => other !== candidate).map((other) => (preference(ballot, candidate, other) + 1) / 2),
    ),
  );

/** Each voter's one vote, split among its favourites. */
export const pluralityVotes: Rule = (candidate, candidates, ballots) =>
  sum(
    ballots.map((ballot) => {
      const favourites = candidates.filter((other) => findRank(ballot, other, candidates) === 1);
      return favourites.includes(candidate) ? 1 / favourites.length : 0;
    }),
  );

export function winnersBy<Candidate>(rule: Rule, candidates: Candidate[], ballots: Ballot<Candidate>[]): Candidate[] {
  const most = Math.max(...candidates.map((candidate) => rule(candidate, candidates, ballots)));
  return candidates.filter((candidate) => rule(candidate, candidates, ballots) >= most - TIE);
}

function beats<Candidate>(a: Candidate, b: Candidate, ballots: Ballot<Candidate>[]): boolean {
  return sum(ballots.map((ballot) => preference(ballot, a, b))) > 0;
}

/** The candidate that beats every other candidate in a pairwise majority vote, or null. */
export function condorcetWinner<Candidate>(candidates: Candidate[], ballots: Ballot<Candidate>[]): Candidate | null {
  return (
    candidates.find((candidate) =>
      candidates.every((other) => other === candidate || beats(candidate, other, ballots)),
    ) ?? null
  );
}

/** A shortest cycle in which each candidate beats the next. */
export function majorityCycle<Candidate>(candidates: Candidate[], ballots: Ballot<Candidate>[]): Candidate[] | null {
  const reached = new Map(candidates.map((start) => [start, new Set([start])]));
  for (let paths = candidates.map((start) => ({ start, end: start, path: [start] })); paths.length > 0;) {
    const ring = paths.find(({ start, end }) => beats(end, start, ballots));
    if (ring) return ring.path;
    paths = paths.flatMap(({ start, end, path }) => {
      const steps = candidates.filter((next) => !reached.get(start)?.has(next) && beats(end, next, ballots));
      for (const next of steps) reached.get(start)?.add(next);
      return steps.map((next) => ({ start, end: next, path: [...path, next] }));
    });
  }
  return null;
}

/** The losers whose removal changes the winners, which breaks Arrow's independence of irrelevant alternatives. */
export function spoilers<Candidate>(
  rule: Rule,
  candidates: Candidate[],
  ballots: Ballot<Candidate>[],
): { dropped: Candidate; winners: Candidate[] }[] {
  const before = winnersBy(rule, candidates, ballots);
  return candidates
    .filter((candidate) => !before.includes(candidate))
    .map((dropped) => ({
      dropped,
      winners: winnersBy(
        rule,
        candidates.filter((other) => other !== dropped),
        ballots,
      ),
    }))
    .filter(({ winners }) => winners.length !== before.length || winners.some((winner) => !before.includes(winner)));
}
