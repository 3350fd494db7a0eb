import { itemAt, sortedBy } from "@/lib/base/collections";
import { pluralise } from "@/lib/base/wording";
import { formatNumber } from "@/lib/figures/figure-table";
import type { Cell, DataTable, View } from "@/lib/figures/view";
import { cohenKappa, countConfusion, krippendorffAlpha, type Ratings } from "@/lib/stats/agreement";
import { listLabelledTurns, type CodingBatch } from "@/lib/studies/coding/labelled-turns";
import { getReview, listHandedIn, listOpenTurns, numberCoder } from "@/lib/studies/coding/review";
import { describeSource } from "./words";

function toCell(value: number | null, decimals: number = 2): Cell {
  return value === null ? "undefined" : { text: formatNumber(value, decimals), exact: value };
}

export function agreementView(batch: CodingBatch): View {
  const { codebook, model } = batch.snapshot;
  const review = getReview(batch.facts.annotations);
  const coders = listHandedIn(review);
  if (!review || coders.length === 0) return { finding: "No coder has handed in yet.", remarks: [], blocks: [] };
  const numbers = coders.map((coder) => review.coders.indexOf(coder));
  const { sample } = review;
  const coverage = coders.flatMap((coder, index) => {
    const coded = sample.length - listOpenTurns(review, codebook.codes.length, coder).length;
    return coded < sample.length
      ? `${numberCoder(itemAt(numbers, index))} coded ${coded} of the ${sample.length} turns.`
      : [];
  });
  const makeTable = (
    id: string,
    title: string,
    columns: string[],
    note: string,
    listCells: (code: number) => Cell[],
  ): DataTable => ({
    ...{ kind: "table", id, title, notes: [note, ...coverage], source: describeSource(batch) },
    columns: ["Code", ...columns.map((figure) => ({ figure }))],
    groups: [{ rows: codebook.codes.map(({ name }, code) => [name, ...listCells(code)]) }],
  });

  const ratings = codebook.codes.map((_, code): Ratings[] =>
    coders.map(({ labels }) => sample.map((_place, turn) => labels[turn]?.[code] ?? null)),
  );
  const alphas = ratings.map(krippendorffAlpha);
  const pairs = [...coders.keys()].flatMap((a) => [...coders.keys()].slice(a + 1).map((b) => [a, b] as const));
  const people = makeTable(
    "among-people",
    "Agreement among people",
    ["Alpha", ...pairs.map(([a, b]) => `Kappa, coders ${itemAt(numbers, a) + 1} and ${itemAt(numbers, b) + 1}`)],
    "Krippendorff’s alpha and Cohen’s kappa, on the labels as they were before any settling. 1 is full agreement, and 0 is chance. Both are undefined where the labels do not vary.",
    (code) => {
      const rated = itemAt(ratings, code);
      return [alphas[code] ?? null, ...pairs.map(([a, b]) => cohenKappa(itemAt(rated, a), itemAt(rated, b)))].map(
        (value) => toCell(value),
      );
    },
  );

  const turns = listLabelledTurns(batch).filter(({ checked }) => checked);
  const judge = makeTable(
    "model-against-people",
    "The model against people",
    ["Both yes", "Only the model", "Only people", "Both no", "Precision", "Recall"],
    "People’s label is the settled one, or else the majority’s. Ties and missing labels are left out.",
    (code) => {
      const { bothYes, falseYes, falseNo, bothNo, precision, recall } = countConfusion(
        turns.map(({ judged }) => judged[code]?.present ?? null),
        turns.map(({ checked }) => checked?.[code] ?? null),
      );
      return [
        ...[bothYes, falseYes, falseNo, bothNo].map((count) => toCell(count, 0)),
        toCell(precision),
        toCell(recall),
      ];
    },
  );

  const [lowest] = sortedBy(
    alphas.flatMap((alpha, code) => (alpha === null ? [] : { alpha, code })),
    ({ alpha }) => alpha,
  );
  return {
    finding: lowest
      ? `People’s lowest agreement was an alpha of ${formatNumber(lowest.alpha, 2)}, on “${itemAt(codebook.codes, lowest.code).name}”.`
      : "Agreement among people is undefined: it takes two coders on the same turns, and labels that vary.",
    remarks: [`Only labels that were handed in count: those of ${pluralise(coders.length, "coder")}.`],
    blocks: [...(coders.length > 1 ? [people] : []), ...(model ? [judge] : [])],
  };
}
