import { groupBy } from "@/lib/base/collections";
import { describeEstimate } from "@/lib/figures/claim-words";
import { findDirection, isTested, type Claim } from "@/lib/stats/claim";
import type { Protocol } from "@/lib/studies/triage/protocol/snapshot";
import { toScore } from "./claims/fairness";
import { FACTOR_HEADINGS, nameLevels } from "./views/experiment-view";
import { POINTS } from "./views/words";

function identify({ question, seat, arm, factor, level }: Claim): string {
  return JSON.stringify([question, seat, arm, factor, level]);
}

function nameFinding(claim: Claim): string {
  const { question, seat, arm, factor } = claim;
  if (factor) return `${FACTOR_HEADINGS[question]?.toLowerCase()} with ${nameLevels(claim)[0]}`;
  const subject = question === "debate-effect" ? "the effect of debate" : `the result against the ${seat} agent alone`;
  return arm ? `${subject} in “${arm}”` : subject;
}

/** Sets the clear headline claims of a batch against the same claims of its confirmation. */
export function describeConfirmation(earlier: Claim[], later: Claim[], { primary, noDebate }: Protocol): string {
  const questions = ["factor", "factor-effect", noDebate ? "debate-effect" : "against-solo"];
  const isHeadline = ({ question, outcome }: Claim): boolean =>
    questions.includes(question) && outcome === toScore(primary);
  const again = new Map(later.filter(isHeadline).map((claim) => [identify(claim), claim]));
  const pairs = earlier
    .filter((claim) => isHeadline(claim) && findDirection(claim) !== 0)
    .map((before) => ({ before, after: again.get(identify(before)) }));
  const [only, ...others] = pairs;
  if (!only) return "That batch had no clear finding on this outcome, so there is none to confirm.";
  const count = (side: number): number =>
    pairs.filter(({ before, after }) => after && findDirection(after) === side * findDirection(before)).length;
  const [held, reversed] = [count(1), count(-1)];
  const untested = pairs.filter(({ after }) => !after || !isTested(after)).length;
  if (untested === pairs.length) return "This batch has too few usable results to test what that one found.";
  if (others.length > 0) {
    const byVerdict = groupBy(pairs, ({ before, after }) => {
      if (!after || !isTested(after)) return "Not tested";
      return ["Contradicted", "Not confirmed", "Confirmed"][1 + findDirection(after) * findDirection(before)];
    });
    const lists = [...byVerdict].map(
      ([verdict, same]) => `${verdict}: ${same.map(({ before }) => nameFinding(before)).join("; ")}.`,
    );
    return `Of its ${pairs.length} clear findings on this outcome, this batch confirms ${held || "none"}. ${lists.join(" ")} Any other finding below is new, and unconfirmed.`;
  }
  const verdict = held > 0 ? "confirmed" : reversed > 0 ? "contradicted" : "not confirmed";
  const here = only.after?.interval ? `, and here it is ${describeEstimate(only.after, POINTS)}` : "";
  return `Its finding is ${verdict}: the difference there was ${describeEstimate(only.before, POINTS)}${here}.`;
}
