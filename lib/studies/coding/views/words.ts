import { formatList, pluralise } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import { hasShippedCodes } from "@/lib/studies/coding/codebook";
import type { CodingBatch, LabelledTurn } from "@/lib/studies/coding/labelled-turns";
import { getReview } from "@/lib/studies/coding/review";
import type { CodingSnapshot } from "@/lib/studies/coding/snapshot";
import { CODING_NAMES } from "@/lib/studies/coding/spec";
import { describeBatch } from "@/lib/study-kit/presentation";
import { toAnchor, withQuery } from "@/lib/transcripts/links";
import { LONGEST_SEARCH } from "@/lib/transcripts/search";

export function describeJudge({ model }: CodingSnapshot): string {
  return model ? `Model-labelled by ${model}.` : "No model gave labels.";
}

export function describeSource(batch: CodingBatch): string {
  const { source, codebook, transcripts } = batch.snapshot;
  const review = getReview(batch.facts.annotations);
  return [
    `Turns from “${source.name}” (${source.id}). Agents: ${formatList(source.models.map(describeModel))}.`,
    `Codebook “${codebook.name}”${hasShippedCodes(codebook) ? ", with model-written codes" : ""}.`,
    describeJudge(batch.snapshot),
    review?.coders.length &&
      `Review: ${pluralise(review.sample.length, "turn")}, ${pluralise(review.coders.length, "coder")}.`,
    describeBatch(batch, CODING_NAMES, transcripts.length),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The turn on its own page, which marks the quotation as it marks a search's phrase. */
export function turnHref(
  { source }: CodingSnapshot,
  { run, path }: Pick<LabelledTurn, "run" | "path">,
  quotation: string = "",
): string {
  const words = quotation.replace(/\p{Quotation_Mark}(?!\p{L})|["“„«]/gu, "");
  const phrase = words.length > LONGEST_SEARCH - 2 ? words.slice(0, LONGEST_SEARCH - 2).replace(/\S*$/, "") : words;
  const query = phrase ? { in: "list", batch: source.id, q: `"${phrase}"` } : {};
  return `${withQuery(`/${source.runs}/${run}`, query)}#${toAnchor(path)}`;
}

export const GROUPINGS = ["profile", "round", "arm"] as const;
export type Grouping = (typeof GROUPINGS)[number];
export type QuotationFilters = Partial<Record<Grouping | "code", string>>;
