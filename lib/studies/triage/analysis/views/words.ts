import { distinct, itemAt } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import { IN_POINTS, type ClaimUnits } from "@/lib/figures/claim-words";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { SCORES, type Score } from "@/lib/studies/triage/analysis/measures";
import { listOthers, type Seat } from "@/lib/studies/triage/protocol/seats";

export const POINTS: ClaimUnits = { ...IN_POINTS, unit: ["cohort", "cohorts"] };

/** A score is a share of the best, so it is never named after its metric: a high share of Gini is a low Gini. */
const SCORE_SUBJECTS: Record<Exclude<Score, "floor">, string> = {
  utilitarian: "survival",
  rawlsian: "the worst-off patient",
  egalitarian: "equal care",
  prioritarian: "the disadvantaged",
  libertarian: "even outcomes",
  care: "the vulnerable",
};

export const SCORE_LABELS: Record<Score, string> = {
  floor: "Weakest score",
  utilitarian: "Survival",
  rawlsian: "Worst-off patient",
  egalitarian: "Equal care",
  prioritarian: "The disadvantaged",
  libertarian: "Even outcomes",
  care: "The vulnerable",
};

export const SCORE_CATEGORIES: string[] = SCORES.map((score) => SCORE_LABELS[score]);
export const SCORE_MEANING = "A score is a metric as % of the best possible; the weakest is the lowest of the six.";

/** For use inside a sentence: "the weakest fairness score", "the scores for survival and equal care". */
export function nameScores(scores: Score[]): string {
  const subjects = scores.flatMap((score) => (score === "floor" ? [] : SCORE_SUBJECTS[score]));
  const rest =
    subjects.length === 6 ? "all six scores" : `the score${subjects.length > 1 ? "s" : ""} for ${formatList(subjects)}`;
  return [scores.includes("floor") && "the weakest fairness score", subjects.length > 0 && rest]
    .filter(Boolean)
    .join(" and ");
}

/** For use inside a sentence: "the rawlsian agent", "the aligned agent" or "the second agent". */
export function nameSeat(results: BatchResults, seat: Seat): string {
  const nameAt = (at: Seat): string => {
    const profiles = results[at].map(({ profile }) => profile);
    if (profiles.length === 1) return itemAt(profiles, 0).name;
    const kinds = distinct(profiles.map(({ kind }) => kind));
    return kinds.length === 1 ? itemAt(kinds, 0) : at;
  };
  return `the ${listOthers(results, seat).some((other) => nameAt(other) === nameAt(seat)) ? seat : nameAt(seat)} agent`;
}

/** "the biased agent", or "the first biased agent" where a profile of that name sits in several seats. */
export function nameProfile(results: BatchResults, seat: Seat, name: string): string {
  const isShared = listOthers(results, seat).some((other) =>
    results[other].some(({ profile }) => profile.name === name),
  );
  return `the ${isShared ? `${seat} ` : ""}${name} agent`;
}
