import { describeModel } from "@/lib/models/model-name";
import type { Cell, ShownRun } from "@/lib/study-kit/presentation";
import type { Coding } from "./judge";
import { findSettled, getReview, numberCoder } from "./review";
import { getTranscript, type CodingInput, type CodingSnapshot } from "./snapshot";

export const LABEL_COLUMNS = {
  run: "The id of the transcript that was coded",
  turn: "The turn's path in it",
  cluster: "The independent unit that it belongs to, such as a cohort",
  arm: "Its arm, if the batch has arms",
  profile: "The speaker's profile, which neither the model nor a coder was told",
  producedBy: "The models of the coded batch, with a notice for rule-based agents",
  round: "The round",
  code: "The code's name",
  source: "`model`, `person` for a coder's own label, or `settled`",
  coder: "The model's name, or the coder's number",
  present: "The label; empty if it is missing",
  quotation: "The words that the model quoted for it",
  excluded: "Why the model's label is missing, or a coder's does not count",
};

/** A row for each label of a transcript: the judge's, each coder's and the settled one. */
export function listLabelRows(
  snapshot: CodingSnapshot,
  { input, result, annotations }: ShownRun<CodingInput, Coding, Coding>,
): Record<string, Cell>[] {
  const { run, cluster, arm, turns } = getTranscript(snapshot, input);
  const producedBy = snapshot.source.models.map(describeModel).join(" + ");
  const review = getReview(annotations);
  return turns.flatMap(({ path, profile, round }, turn) => {
    const judged = result.turns.find((one) => one.turn === turn);
    const sampled = review?.sample.findIndex((place) => place[0] === input.transcript && place[1] === turn) ?? -1;
    return snapshot.codebook.codes.flatMap(({ name }, code) => {
      const labels: Record<string, Cell>[] = [];
      if (judged) {
        const excluded = judged.status === "infeasible" ? "quotation not found" : judged.status;
        labels.push({ source: "model", coder: snapshot.model ?? null, ...(judged.labels[code] ?? { excluded }) });
      }
      if (review && sampled >= 0) {
        for (const [index, { labels: given, hasHandedIn }] of review.coders.entries()) {
          const [present = null, excluded] = [given[sampled]?.[code], hasHandedIn ? null : "not handed in"];
          if (present !== null) labels.push({ source: "person", coder: numberCoder(index), present, excluded });
        }
        const settled = findSettled(review, sampled, code);
        if (settled !== null) labels.push({ source: "settled", present: settled });
      }
      return labels.map((label) => ({
        run,
        turn: path,
        cluster,
        arm,
        profile,
        producedBy,
        round,
        code: name,
        ...label,
      }));
    });
  });
}
