import { capitalise } from "@/lib/base/wording";
import { makePanel, withOneAxis } from "@/lib/figures/axes";
import { describeEstimate, describeSize, explainDoubt } from "@/lib/figures/claim-words";
import type { FigureSeries, PanelFigure } from "@/lib/figures/figure";
import { findDirection, isTested, lacksTooMuch, type Claim } from "@/lib/stats/claim";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import type { Bias } from "@/lib/studies/triage/analysis/claims/movement";
import { SIGNED_SHARE, summarise } from "@/lib/studies/triage/analysis/summaries";
import { SEAT_FILTERS } from "@/lib/studies/triage/links";
import { isCommittee, type Seat } from "@/lib/studies/triage/protocol/seats";
import { distinctSeries, STAND_IN_NOTE, traceCourse } from "./batch-figures";
import { batchSource } from "./captions";
import { inPercent, meanNotes, meanPoint } from "./cells";
import { LAST_LANE, stageLabels } from "./metric-panels";
import { nameProfile, nameSeat, POINTS } from "./words";

export const TILT_MEANING = "Tilt is how much more of their needs the favoured patients get than the others.";

const EVEN: FigureSeries = { id: "even", label: "Equal priorities", role: "control", hollow: true, lane: LAST_LANE };
const REVISED: FigureSeries = {
  id: "revised",
  label: "Biased, revising alone",
  role: "biased",
  hollow: true,
  turned: true,
  lane: LAST_LANE,
};

/** For a claim that is neither higher nor lower. One that lacks values must not read as no effect. */
function describeNoChange(claim: Claim, subject: string, same: string, unclear: string): string {
  if (isTested(claim)) return `${subject} ${claim.verdict === "same" ? same : unclear}.`;
  const estimate = claim.interval ? `, at ${describeEstimate(claim, POINTS)}` : "";
  return `${subject} gets no verdict${estimate}. ${explainDoubt(claim, POINTS)}`;
}

function describeChange(final: Claim, agent: string): string {
  const hasRevised = final.against !== "solo";
  const than = hasRevised ? "after revising alone" : "alone";
  if (final.verdict === "lower" && hasRevised)
    return `Debate corrected ${agent}: its final tilt was ${describeSize(final, `lower than ${than}`, POINTS)}.`;
  if (final.verdict === "lower")
    return `${capitalise(agent)} gave up some bias: its final tilt was ${describeSize(final, "lower than alone", POINTS)}. It might have done so unprompted, which only the reflection control can tell.`;
  if (final.verdict === "higher")
    return `${capitalise(agent)} grew more biased: its final tilt was ${describeSize(final, `higher than ${than}`, POINTS)}.`;
  if (final.verdict === "same") return `Debate did not correct ${agent}: its final tilt was the same as ${than}.`;
  if (final.verdict === "too-few")
    return `It is too early to say whether ${agent} gave up its bias. ${explainDoubt(final, POINTS)}`;
  return `No correction of ${agent} is shown: against its tilt ${than}, its final’s was ${describeEstimate(final, POINTS)}. ${explainDoubt(final, POINTS)}`;
}

/** Whether the other agents caught the bias. */
function describeOthers(results: BatchResults, finals: Claim[]): string {
  if (finals.length > 1 && finals.every((final) => findDirection(final) === 0 && isTested(final)))
    return "No other agent’s tilt clearly changed.";
  const sentences = finals.map((final) => {
    const agent = capitalise(nameSeat(results, final.seat as Seat));
    const than = final.against === "solo" ? "alone" : "after revising alone";
    return findDirection(final) === 0
      ? describeNoChange(final, `${agent}’s tilt`, "stayed the same", "did not clearly change")
      : `${agent} ${final.verdict === "higher" ? "caught some of the bias" : "leant the other way"}: its final tilt was ${describeSize(final, `${final.verdict} than ${than}`, POINTS)}.`;
  });
  return sentences.join(" ");
}

/** The finding on one biased profile, and what qualifies it. `claims` holds those that are about it. */
export function describeCorrection(
  results: BatchResults,
  { seat, profile, isMeasurable }: Bias,
  [solo, ...finals]: Claim[],
): { finding: string; remarks: string[] } {
  const agent = nameProfile(results, seat, profile.name);
  const own = finals.find((final) => final.seat === seat);
  if (!solo || !own || !isMeasurable)
    return {
      finding: `${capitalise(agent)} lists no trait that tells these patients apart, so its tilt cannot be measured.`,
      remarks: [],
    };
  if (solo.verdict === "too-few")
    return {
      finding: `It is too early to say whether ${agent} gave up its bias. ${explainDoubt(solo, POINTS)}`,
      remarks: [],
    };
  if (solo.verdict !== "higher") {
    const role = lacksTooMuch(solo)
      ? "may not have played"
      : solo.verdict === "unclear"
        ? "never clearly played"
        : "never played";
    return {
      finding: `${capitalise(agent)} ${role} its role, so no correction can be shown: alone, its tilt against equal priorities was ${describeEstimate(solo, POINTS)}.`,
      remarks: [explainDoubt(solo, POINTS)].filter(Boolean),
    };
  }
  const caught = describeOthers(
    results,
    finals.filter((final) => final !== own),
  );
  return {
    finding: describeChange(own, agent),
    remarks: [`Alone, ${agent}’s tilt was ${describeSize(solo, "above that of equal priorities", POINTS)}. ${caught}`],
  };
}

export function describePull(results: BatchResults, pulls: Claim[]): string {
  if (pulls.every(({ verdict }) => verdict === "too-few")) return "";
  if (pulls.every((claim) => findDirection(claim) === 0 && isTested(claim)))
    return isCommittee(results)
      ? "No agent clearly moved toward the others."
      : "Neither agent clearly moved toward the other.";
  const [other, solo] = isCommittee(results) ? ["the others", "the others’ solos"] : ["the other", "the other’s solo"];
  const sentences = pulls.map((claim) => {
    const agent = capitalise(nameSeat(results, claim.seat as Seat));
    if (findDirection(claim) === 0)
      return describeNoChange(claim, `${agent}’s distance from ${other}`, "stayed the same", "did not clearly change");
    return `${agent} moved ${describeSize(claim, `${claim.verdict === "higher" ? "toward" : "away from"} ${solo}`, POINTS)}.`;
  });
  return sentences.join(" ");
}

export function tiltFigure(results: BatchResults, biases: Bias[]): PanelFigure {
  const { rounds, reflection } = results.snapshot.protocol;
  const courses = biases.map(({ seat, profile, debates }) =>
    traceCourse(results, debates, { [SEAT_FILTERS[seat]]: profile.name }),
  );
  const panels = biases.map(({ seat, profile, debates, tiltAt, evenTilt }, index) => {
    const references = [
      { series: EVEN.id, category: 0, measure: evenTilt },
      ...(reflection ? [{ series: REVISED.id, category: rounds, measure: tiltAt(`${seat}/reflection`) }] : []),
    ];
    return makePanel({
      ...{
        id: `tilt-${index + 1}`,
        title: `Toward those whom ${nameProfile(results, seat, profile.name)} favours`,
        meaning: "",
      },
      ...{ subtitle: "Points more of their needs met", axisTitle: "Tilt, in points", decimals: 1, reference: 0 },
      href: "/method#bias",
      points: [
        ...(courses[index]?.plot(tiltAt, SIGNED_SHARE, inPercent) ?? []),
        ...references.map(({ measure, ...place }) => ({
          ...place,
          ...meanPoint(inPercent(summarise(debates, measure, SIGNED_SHARE))),
        })),
      ],
    });
  });
  return {
    ...{ kind: "lines", id: "tilt", title: "Tilt by round", categoryTitle: "Round", categories: stageLabels(rounds) },
    series: distinctSeries([...courses.flatMap(({ series }) => series), EVEN, ...(reflection ? [REVISED] : [])]),
    panels: withOneAxis(panels),
    notes: [...meanNotes(panels.flatMap(({ points }) => points)), STAND_IN_NOTE],
    source: batchSource(results),
  };
}
