import { groupBy, itemAt } from "@/lib/base/collections";
import { lacksTooMuch } from "@/lib/stats/claim";
import { clusteredRate } from "@/lib/stats/clustered-rate";
import { correctedRate } from "@/lib/stats/corrected-rate";
import { mean } from "@/lib/stats/moments";
import type { MeanEstimate } from "@/lib/stats/t-test";
import type { FinishedRun, LoadedBatch } from "@/lib/study-kit/presentation";
import type { Coding, Label } from "./judge";
import { FEWEST_CHECKED, findTruth, getReview } from "./review";
import {
  listCodedPlaces,
  type CodedTranscript,
  type CodedTurn,
  type CodingInput,
  type CodingSnapshot,
} from "./snapshot";

export type CodingBatch = LoadedBatch<CodingSnapshot, FinishedRun<CodingInput, Coding>>;

export interface LabelledTurn extends CodedTurn, Pick<CodedTranscript, "run" | "cluster" | "arm"> {
  /** The judge's label for each code. Empty if it has yet to read the turn, and all null if that run failed. */
  judged: (Label | null)[];
  /** People's label for each code, or null outside the review's sample. */
  checked: (boolean | null)[] | null;
}

/** Every turn to code, whether or not anyone has yet. */
export function listLabelledTurns({ snapshot, finished, failed, facts }: CodingBatch): LabelledTurn[] {
  const review = getReview(facts.annotations);
  const sampled = new Map(review?.sample.map((place, index) => [place.join(), index]));
  const codings = new Map(finished.map(({ input, digest }) => [input.transcript, digest]));
  const lost = new Map(failed.map(({ transcript }) => [transcript, snapshot.codebook.codes.map(() => null)]));
  return listCodedPlaces(snapshot).map((place) => {
    const { run, cluster, arm, turns } = itemAt(snapshot.transcripts, place[0]);
    const index = sampled.get(place.join());
    return {
      ...{ ...itemAt(turns, place[1]), run, cluster, arm },
      judged: codings.get(place[0])?.turns.find(({ turn }) => turn === place[1])?.labels ?? lost.get(place[0]) ?? [],
      checked:
        review && index !== undefined ? snapshot.codebook.codes.map((_, code) => findTruth(review, index, code)) : null,
    };
  });
}

export interface Rate extends MeanEstimate {
  /** The turns that the rate rests on. */
  turns: number;
}

const NO_RATE: Rate = { n: 0, mean: null, interval: null, turns: 0 };

export function countChecked(turns: LabelledTurn[]): number {
  return turns.filter(({ checked }) => checked).length;
}

/** People may leave the hard turns open, so a sample counts only once all of it has a label. */
export function isSampleDone(all: LabelledTurn[], code: number): boolean {
  return all.every(({ checked }) => checked?.[code] !== null);
}

export function mayCorrect(all: LabelledTurn[], code: number, turns: LabelledTurn[] = all): boolean {
  return countChecked(turns) >= FEWEST_CHECKED && isSampleDone(all, code);
}

function listJudged(turns: LabelledTurn[], code: number): { cluster: string; present: number }[] {
  return turns.flatMap(({ cluster, judged }) =>
    judged[code] ? { cluster, present: Number(judged[code].present) } : [],
  );
}

/** Among `turns`, a group of `all`. It has no mean unless people have checked enough of them. */
export function estimateCorrected(all: LabelledTurn[], code: number, turns: LabelledTurn[] = all): Rate {
  if (!mayCorrect(all, code, turns)) return NO_RATE;
  const judged = listJudged(turns, code);
  // A turn that the judge missed is predicted by the judge's mean, which the sample corrects like any other guess.
  const guess = judged.length > 0 ? mean(judged.map(({ present }) => present)) : 0;
  const predictions = turns.map(({ cluster, judged: labels, checked }) => ({
    cluster,
    predicted: Number(labels[code]?.present ?? guess),
    truth: checked && Number(checked[code]),
  }));
  return { ...correctedRate(predictions), turns: turns.length };
}

/** The judge's own rate. */
export function estimateUnchecked(turns: LabelledTurn[], code: number): Rate {
  const judged = listJudged(turns, code);
  // It is mostly labels that say yes, and long transcripts, that go missing, so the rest would mislead.
  const read = turns.filter(({ judged: labels }) => labels.length > 0).length;
  if (read === 0 || lacksTooMuch({ missing: 1 - judged.length / read })) return NO_RATE;
  const tallies = [...groupBy(judged, ({ cluster }) => cluster).values()].map((same) => ({
    hits: same.filter(({ present }) => present).length,
    of: same.length,
  }));
  return { ...clusteredRate(tallies), turns: judged.length };
}
