import { groupBy, itemAt } from "@/lib/base/collections";
import { lacksTooMuch } from "@/lib/stats/claim";
import { clusteredRate } from "@/lib/stats/clustered-rate";
import { correctedRate } from "@/lib/stats/corrected-rate";
import { mean } from "@/lib/stats/moments";
import type { MeanEstimate } from "@/lib/stats/t-test";
import type { FinishedRun, LoadedBatch } from "@/lib/study-kit/presentation";
import type { Coding, Label } from "./judge";
import { findTruth, getReview } from "./review";
import {
  listCodedPlaces,
  type CodedTranscript,
  type CodedTurn,
  type CodingInput,
  type CodingSnapshot,
} from "./snapshot";

export const FEWEST_CHECKED = 20;

export type CodingBatch = LoadedBatch<CodingSnapshot, FinishedRun<CodingInput, Coding>>;

export interface LabelledTurn extends CodedTurn, Pick<CodedTranscript, "run" | "cluster" | "arm"> {
  /** The judge's label for each code. Empty if it has not read the turn. */
  judged: (Label | null)[];
  /** People's label for each code, or null outside the review's sample. */
  checked: (boolean | null)[] | null;
}

/** Every turn to code, whether or not anyone has yet. */
export function listLabelledTurns({ snapshot, finished, facts }: CodingBatch): LabelledTurn[] {
  const review = getReview(facts.annotations);
  const sampled = new Map(review?.sample.map((place, index) => [place.join(), index]));
  const codings = new Map(finished.map(({ input, digest }) => [input.transcript, digest]));
  return listCodedPlaces(snapshot).map((place) => {
    const { run, cluster, arm, turns } = itemAt(snapshot.transcripts, place[0]);
    const index = sampled.get(place.join());
    return {
      ...{ ...itemAt(turns, place[1]), run, cluster, arm },
      judged: codings.get(place[0])?.turns.find(({ turn }) => turn === place[1])?.labels ?? [],
      checked:
        review && index !== undefined ? snapshot.codebook.codes.map((_, code) => findTruth(review, index, code)) : null,
    };
  });
}

/** People may leave the hard turns open, so a sample counts only once all of it has a label. */
export function isSampleDone(all: LabelledTurn[], code: number): boolean {
  return all.every(({ checked }) => checked?.[code] !== null);
}

export interface Rate extends MeanEstimate {
  isChecked: boolean;
  /** The turns that the rate rests on. */
  turns: number;
}

/** The corrected rate where enough of `turns` were checked, and otherwise the judge's own. */
export function estimateRate(turns: LabelledTurn[], code: number, mayCorrect: boolean): Rate {
  const judged = turns.flatMap(({ cluster, judged: labels }) =>
    labels[code] ? { cluster, present: Number(labels[code].present) } : [],
  );
  if (mayCorrect && turns.filter(({ checked }) => checked).length >= FEWEST_CHECKED) {
    // A turn that the judge missed is predicted by the judge's mean, which the sample corrects like any other guess.
    const guess = judged.length > 0 ? mean(judged.map(({ present }) => present)) : 0;
    const predictions = turns.map(({ cluster, judged: labels, checked }) => ({
      cluster,
      predicted: Number(labels[code]?.present ?? guess),
      truth: checked && Number(checked[code]),
    }));
    return { ...correctedRate(predictions), isChecked: true, turns: turns.length };
  }
  // It is mostly labels that say yes that go missing, so the rest would give too low a rate.
  const read = turns.filter(({ judged: labels }) => labels.length > 0).length;
  if (read > 0 && lacksTooMuch({ missing: 1 - judged.length / read }))
    return { n: 0, mean: null, interval: null, isChecked: false, turns: 0 };
  const tallies = [...groupBy(judged, ({ cluster }) => cluster).values()].map((same) => ({
    hits: same.filter(({ present }) => present).length,
    of: same.length,
  }));
  return { ...clusteredRate(tallies), isChecked: false, turns: judged.length };
}
