import { claimNotTested, judge, type Claim, type ClaimSubject, type Evidence } from "@/lib/stats/claim";
import { isAsLaunched, type BatchResults, type ScoredDebate } from "@/lib/studies/triage/analysis/batch-results";
import {
  hasScore,
  measureAgreement,
  scoreAt,
  scoreResult,
  SCORES,
  type Measure,
  type Score,
} from "@/lib/studies/triage/analysis/measures";
import { weighPaired, type Includes } from "@/lib/studies/triage/analysis/summaries";
import { listSeats, type Seat } from "@/lib/studies/triage/protocol/seats";
import type { Protocol } from "@/lib/studies/triage/protocol/snapshot";

/** Emergence is a matter of the floor. */
export function toScore(primary: Protocol["primary"] = "floor"): Score {
  return primary === "emergence" ? "floor" : primary;
}

/** The score that a headline is about. */
export function findLeadScore({ snapshot }: BatchResults): Score {
  return toScore(snapshot.protocol.primary);
}

/** An experiment makes many tests, so with a primary outcome its factors and comparators are tested on that alone. */
export function listTestedScores(results: BatchResults): readonly Score[] {
  return results.snapshot.protocol.primary ? [findLeadScore(results)] : SCORES;
}

export function markPrimary(results: BatchResults, score: Score): Pick<ClaimSubject, "primary"> {
  const { protocol, isPrimaryLate } = results.snapshot;
  if (!protocol.primary || score !== findLeadScore(results) || !isAsLaunched(results)) return {};
  return { primary: isPrimaryLate ? "afterwards" : "in-advance" };
}

/** The debate's result minus its control's, or minus a seat's solo. */
export function weighResult(
  results: BatchResults,
  debates: ScoredDebate[],
  score: Score,
  against: "control" | Seat,
  includes?: Includes,
): Evidence {
  const other: Measure = against === "control" ? scoreResult("control", score) : scoreAt(`${against}/0`, score);
  const scorable = debates.filter((debate) => hasScore(debate, score));
  return weighPaired(results, scorable, [scoreResult("joint", score), other], { includes });
}

/** Did debating make it fairer? Only these claims may credit or blame debate. */
export function claimDebateEffect(results: BatchResults): Claim[] {
  const { debates, snapshot } = results;
  const subject = { question: "debate-effect", against: "control" };
  if (!snapshot.protocol.noDebate)
    return [...SCORES, "agreement"].map((outcome) => claimNotTested({ ...subject, outcome }));

  const agreed = debates.filter(({ scored }) => scored.joint);
  const agreedOnly = judge(
    SCORES.map((score) => ({ ...markPrimary(results, score), ...weighResult(results, agreed, score, "control") })),
  );
  return judge([
    ...SCORES.map((score, index) => ({
      ...{ ...subject, outcome: score, ...markPrimary(results, score) },
      ...weighResult(results, debates, score, "control"),
      agreedOnly: agreedOnly[index],
    })),
    {
      ...{ ...subject, outcome: "agreement" },
      ...weighPaired(results, debates, [measureAgreement("joint"), measureAgreement("control")]),
    },
  ]);
}

/** Is the result fairer than each agent alone? These claims describe, and do not say why. */
export function claimAgainstSolos(results: BatchResults): Claim[] {
  return judge(
    SCORES.flatMap((score) =>
      listSeats(results).map((seat) => ({
        ...{ question: "against-solo", outcome: score, seat, against: "solo", ...markPrimary(results, score) },
        ...weighResult(results, results.debates, score, seat),
      })),
    ),
  );
}
