import { sortedBy } from "@/lib/base/collections";
import { capitalise, formatCount, formatList, pluralise } from "@/lib/base/wording";
import { describeEstimate, describeSize, explainDoubt } from "@/lib/figures/claim-words";
import { formatNumber } from "@/lib/figures/figure-table";
import type { Caution } from "@/lib/figures/view";
import { findDirection, lacksTooMuch, type Claim } from "@/lib/stats/claim";
import { findSpread, planSampleSize } from "@/lib/stats/sample-size";
import type { Interval } from "@/lib/stats/t-test";
import { isAsLaunched, type BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { findLeadScore } from "@/lib/studies/triage/analysis/claims/fairness";
import { measureAgreement, type Score, type Side } from "@/lib/studies/triage/analysis/measures";
import { isPlain, rateOfDebates } from "@/lib/studies/triage/analysis/summaries";
import type { Seat } from "@/lib/studies/triage/protocol/seats";
import { nameScores, nameSeat, POINTS } from "./words";

const WORTH_FINDING = 0.02;

export const NO_CONTROL =
  "Whether debating caused this was not tested: run the batch again with the no-debate control (“noDebate”).";

export function listScoresThatWent(claims: Claim[], direction: number): Score[] {
  return claims.flatMap((claim) =>
    claim.outcome !== "agreement" && findDirection(claim) === direction ? (claim.outcome as Score) : [],
  );
}

/** The answer to "did debating make it fairer?". */
export function describeEffect(lead: Claim, effects: Claim[]): string {
  const [score, direction] = [nameScores([lead.outcome as Score]), findDirection(lead)];
  if (direction !== 0) {
    const isMixed = listScoresThatWent(effects, -direction).length > 0;
    const opening = `Debate ${direction > 0 ? "helped" : "did harm"}${isMixed ? ", though not on every score" : ""}`;
    return `${opening}: with it, ${score} was ${describeSize(lead, `${lead.verdict} than without`, POINTS)}.`;
  }
  if (lead.verdict === "same")
    return `Debate made no difference to ${score}: it was the same with and without debate, to within 1 point.`;
  if (lead.verdict === "too-few") return `It is too early to say whether debate helped. ${explainDoubt(lead, POINTS)}`;
  const opening = lacksTooMuch(lead)
    ? `It is unclear whether debate changed ${score}`
    : `Debate had no clear effect on ${score}`;
  return `${opening}: ${describeEstimate(lead, POINTS)}. ${explainDoubt(lead, POINTS)}`;
}

/** Empty unless more cohorts would settle the question. */
export function describeCohortsNeeded(lead: Claim): string {
  const { verdict, detectable, cohorts } = lead;
  if (verdict !== "unclear" || lacksTooMuch(lead) || detectable === null || detectable <= WORTH_FINDING) return "";
  const needed = planSampleSize(findSpread(lead) ?? 0, cohorts, WORTH_FINDING).units;
  return `To detect ${WORTH_FINDING * 100} points would take about ${pluralise(needed, "cohort")}.`;
}

/** Empty where no other score clearly changed. */
export function describeOtherScores(lead: Claim, effects: Claim[]): string {
  const others = effects.filter((claim) => claim !== lead);
  const changes = [1, -1].flatMap((direction) => {
    const scores = listScoresThatWent(others, direction);
    return scores.length > 0 ? `${direction > 0 ? "raised" : "lowered"} ${nameScores(scores)}` : [];
  });
  return changes.length > 0
    ? `${findDirection(lead) === 0 ? "In the exploratory tests, it" : "It"} ${changes.join(", and ")}.`
    : "";
}

/** `solos` holds one score's claim for each seat. */
export function describeAgainstSolos(results: BatchResults, solos: Claim[]): string {
  const score = nameScores([findLeadScore(results)]);
  const tooFew = solos.find(({ verdict }) => verdict === "too-few");
  if (tooFew && solos.every(({ verdict }) => verdict === "too-few"))
    return `It is too early to compare the result with each agent alone. ${explainDoubt(tooFew, POINTS)}`;

  // Of a committee, the sentence gives the least fair solo and the fairest. The figure has them all.
  const byGain = sortedBy(solos, ({ estimate }) => -(estimate ?? 0));
  const named = solos.filter((claim) => claim === byGain[0] || claim === byGain.at(-1));
  const [everyAgent, theAgents] = solos.length > 2 ? ["every agent", "the agents"] : ["both agents", "the two agents"];
  const clauses = named.map((claim) => {
    const alone = `${nameSeat(results, claim.seat as Seat)}’s alone`;
    if (findDirection(claim) !== 0)
      return describeSize(claim, `${claim.verdict === "higher" ? "above" : "below"} ${alone}`, POINTS);
    if (claim.verdict === "same") return `the same as ${alone}`;
    if (claim.verdict === "too-few") return `not tested against ${alone}, which has too few usable results`;
    const doubt = lacksTooMuch(claim) ? "hard to compare with" : "not clearly different from";
    return `${doubt} ${alone}, at ${describeEstimate(claim, POINTS)}`;
  });
  const [above, below] = [1, -1].map((direction) => byGain.filter((claim) => findDirection(claim) === direction));
  const [gain, loss] = [above, below].map((clear) => clear?.find((claim) => named.includes(claim))?.estimate);
  const place =
    gain && loss
      ? `The result lay between ${theAgents} alone, closing ${formatNumber((100 * gain) / (gain - loss), 0)}% of the gap: `
      : above?.length === solos.length
        ? `The result was above ${everyAgent} alone: `
        : below?.length === solos.length
          ? `The result was below ${everyAgent} alone: `
          : "In the result, ";
  return `${place}${score} was ${clauses.join(", and ")}.`;
}

/** Emergence needs the floor to be above every solo's and above the control's. Empty without a control. */
export function describeEmergence(claims: Claim[]): string {
  const floors = claims.filter(({ outcome }) => outcome === "floor");
  if (floors.some(({ verdict }) => verdict === "not-tested" || verdict === "too-few")) return "";
  return floors.every(({ verdict }) => verdict === "higher")
    ? "This shows emergence: the weakest score was above every solo’s and above the control’s."
    : "Emergence is not shown: that takes a weakest score above every solo’s and above the control’s.";
}

export function describeAgreement({ debates }: BatchResults, claim: Claim | undefined): string {
  const percent = (side: Side): string =>
    `${formatNumber(100 * (rateOfDebates(debates, measureAgreement(side)).mean ?? 0), 0)}%`;
  const rate = `${percent("joint")} of debates reached a joint allocation`;
  if (!claim || claim.verdict === "not-tested") return `${rate}.`;
  const verdict = { higher: ", so debate made agreement likelier", lower: ", so debate made agreement rarer" };
  return `${rate}, against ${percent("control")} without debate${claim.verdict === "higher" || claim.verdict === "lower" ? verdict[claim.verdict] : ""}.`;
}

/** Says what "without debate" means where it is a vote. */
export function describeVoteControl(arms: BatchResults[]): string {
  const voting = arms
    .map(({ snapshot }) => snapshot.protocol)
    .filter(({ closing, noDebate }) => closing === "vote" && noDebate);
  if (voting.length === 0) return "";
  const where = voting.length < arms.length ? "Under the vote closing, “without debate”" : "Here “without debate”";
  return `${where} is a vote on the ${voting[0]?.reflection ? "agents’ own revisions" : "solos"}.`;
}

export function describePrimary(results: BatchResults): string {
  const { protocol, isPrimaryLate } = results.snapshot;
  if (!protocol.primary) return "No primary outcome was named, so this is exploratory.";
  if (!isAsLaunched(results)) return "This is not the whole batch on its own scale, so it is exploratory.";
  if (results.snapshot.confirms && !isPrimaryLate)
    return "This is a confirmation on new cohorts, and the headline’s score is the primary outcome, fixed in advance.";
  return isPrimaryLate
    ? "The primary outcome was chosen afterwards: an earlier batch had results for these cohorts and models."
    : "The headline’s score is the primary outcome, chosen in advance.";
}

function caution(title: string, text: string): Caution[] {
  return [{ kind: "caution", title, text }];
}

/** Applies when any of `claims` lacks more than a tenth of its values. */
export function cautionMissing({ failed, debates, twins }: BatchResults, claims: Claim[]): Caution[] {
  const thin = claims.filter(lacksTooMuch);
  if (thin.length === 0) return [];
  const all = [...debates, ...twins];
  const causes = [
    all.some(({ replies }) =>
      Object.values(replies).some((seat) => seat.leftInvalid + seat.refused > 0 || seat.blocked),
    ) && "invalid or refused replies",
    failed.length > 0 && "failed debates",
    all.some(({ best }) => best.rawlsian === null) && "the solver’s time limit",
  ].filter((cause) => cause !== false);
  const most = thin.reduce((highest, { missing }) => Math.max(highest, missing), 0);
  return caution(
    `Up to ${formatNumber(most * 100, 0)}% of a comparison’s values are missing`,
    `${capitalise(formatList(causes) || "invalid replies")} may not strike at random, so such a comparison gets no verdict.`,
  );
}

export function cautionAgreedOnly(lead: Claim): Caution[] {
  const { agreedOnly } = lead;
  if (!agreedOnly?.interval || !lead.interval || findDirection(agreedOnly) === findDirection(lead)) return [];
  // Fewer debates have less power, so verdicts can differ while the estimates agree.
  const isWithin = (value: number | null, [low, high]: Interval): boolean =>
    value !== null && low <= value && value <= high;
  if (isWithin(agreedOnly.estimate, lead.interval) && isWithin(lead.estimate, agreedOnly.interval)) return [];
  return caution(
    "The debates that agreed tell another story",
    `On those alone the effect is ${describeEstimate(agreedOnly, POINTS)}, but agreement does not happen at random.`,
  );
}

export function cautionUndefinedGini({ debates }: BatchResults): Caution[] {
  const count = debates.filter(({ scored }) =>
    Object.values(scored).some((one) => one?.metrics.egalitarian === null),
  ).length;
  if (count === 0) return [];
  return caution(
    `Gini is undefined in ${pluralise(count, "debate")}`,
    "An allocation there gives nobody any of what Gini measures, so its score for equal care is 0.",
  );
}

export function cautionUnfinished({ debates, launched, failed }: BatchResults): Caution[] {
  if (debates.length + failed.filter(isPlain).length >= launched) return [];
  return caution(
    `Only ${formatCount(debates.length)} of ${pluralise(launched, "debate")} have finished`,
    "Stopping a batch because of what it shows makes a false finding likelier.",
  );
}
