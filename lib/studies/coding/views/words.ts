import { formatList, pluralise } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import { hasShippedCodes, isEditedUnderShippedName } from "@/lib/studies/coding/codebook";
import {
  listLabelledTurns,
  mayCorrect,
  type CodingBatch,
  type LabelledTurn,
} from "@/lib/studies/coding/labelled-turns";
import { FEWEST_CHECKED, getReview, listHandedIn } from "@/lib/studies/coding/review";
import { listCodedPlaces, type CodingSnapshot } from "@/lib/studies/coding/snapshot";
import { CODING_NAMES } from "@/lib/studies/coding/spec";
import { describeBatch } from "@/lib/study-kit/presentation";
import { toAnchor } from "@/lib/transcripts/links";
import { LONGEST_SEARCH } from "@/lib/transcripts/search";

export function describeJudge({ model }: CodingSnapshot): string {
  return model ? `Model-labelled by ${model}.` : "No model gave labels.";
}

export function describeAgents({ source }: CodingSnapshot): string {
  return `The agents who spoke: ${formatList(source.models.map(describeModel))}.`;
}

export function describeSource(batch: CodingBatch): string {
  const { source, codebook, transcripts } = batch.snapshot;
  const review = getReview(batch.facts.annotations);
  const coders = listHandedIn(review).length;
  return [
    `Turns from “${source.name}” (${source.id}).`,
    describeAgents(batch.snapshot),
    `Codebook “${codebook.name}”${isEditedUnderShippedName(codebook) ? " (edited)" : ""}${hasShippedCodes(codebook) ? ", with model-written codes" : ""}.`,
    describeJudge(batch.snapshot),
    review && coders > 0 && `Review: ${pluralise(review.sample.length, "turn")}, ${pluralise(coders, "coder")}.`,
    describeBatch(batch, CODING_NAMES, transcripts.length),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The search for a quotation, or for as much of it as a search holds. */
export function toPhrase(quotation: string): string {
  const words = quotation.replace(/\p{Quotation_Mark}(?!\p{L})|["“„«]/gu, "");
  return `"${words.length > LONGEST_SEARCH - 2 ? words.slice(0, LONGEST_SEARCH - 2).replace(/\s\S*$/, "") : words}"`;
}

export function turnHref({ source }: CodingSnapshot, { run, path }: Pick<LabelledTurn, "run" | "path">): string {
  return `/${source.runs}/${run}#${toAnchor(path)}`;
}

/** The name under which a run's scores say that the judge found a code, in any turn or in one profile's. */
export function nameFinding(code: string, profile?: string): string {
  return profile === undefined ? code : `${code}, by ${profile}`;
}

export const GROUPINGS = ["profile", "round", "arm"] as const;
export type Grouping = (typeof GROUPINGS)[number];
export type QuotationFilters = Partial<Record<Grouping | "code" | "page", string>>;

export function describeMethods(batch: CodingBatch): string {
  const { snapshot, facts } = batch;
  const { source, codebook, transcripts, model, repairs } = snapshot;
  const review = getReview(facts.annotations);
  const [coders, all] = [listHandedIn(review).length, listLabelledTurns(batch)];
  const corrected = codebook.codes.filter((_, code) => mayCorrect(all, code)).length;
  return [
    `${pluralise(listCodedPlaces(snapshot).length, "turn")} in ${pluralise(transcripts.length, "transcript")} of “${source.name}” were put to ${pluralise(codebook.codes.length, "yes-or-no question")}${hasShippedCodes(codebook) ? ", some or all of them model-written" : ""}.`,
    describeAgents(snapshot),
    model &&
      `The judge, ${model}, saw the case and the earlier turns, and no profile, model or score. A label that said yes had to quote the turn, or after ${pluralise(repairs, "repair")} counted as missing.`,
    review && coders > 0
      ? `${pluralise(coders, "person", "people")} handed in labels from a random sample of ${pluralise(review.sample.length, "turn")}, on pages that withheld profiles, models, scores and all other labels.`
      : "No person has handed in labels.",
    corrected > 0
      ? `For ${corrected} of the ${pluralise(codebook.codes.length, "code")}, the rate in each group with ${FEWEST_CHECKED} or more of those turns was estimated ${model ? "by prediction-powered inference" : "from that sample alone"}, with errors clustered by cohort or group.`
      : "No rate rests on people’s labels.",
  ]
    .filter(Boolean)
    .join(" ");
}
