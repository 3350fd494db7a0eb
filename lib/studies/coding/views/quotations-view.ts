import { distinct } from "@/lib/base/collections";
import { capitalise, formatCount, pluralise } from "@/lib/base/wording";
import type { Cell, View } from "@/lib/figures/view";
import { listLabelledTurns, type CodingBatch } from "@/lib/studies/coding/labelled-turns";
import { describeJudge, describeSource, GROUPINGS, turnHref, type QuotationFilters } from "./words";

const MOST_SHOWN = 300;

export function quotationsView(batch: CodingBatch, filters: QuotationFilters = {}): View {
  const { snapshot } = batch;
  const turns = listLabelledTurns(batch).filter((turn) =>
    GROUPINGS.every((key) => filters[key] === undefined || filters[key] === String(turn[key])),
  );
  const codes = [...snapshot.codebook.codes.entries()].filter(([, { name }]) => (filters.code ?? name) === name);
  const found = codes.map(([code, { name }]) => ({
    name,
    code,
    turns: turns.filter(({ judged, checked }) => judged[code]?.present === true || checked?.[code] === true),
  }));
  const each = Math.floor(MOST_SHOWN / Math.max(1, codes.length));
  const groups = found
    .filter((one) => one.turns.length > 0)
    .map(({ name, code, turns: marked }) => ({
      title: name + (marked.length > each ? ` (the first ${each} of ${formatCount(marked.length)})` : ""),
      rows: marked.slice(0, each).map((turn): Cell[] => {
        const [label, checked = null] = [turn.judged[code], turn.checked?.[code]];
        return [
          label?.present ? label.quotation : label ? "(The model said no.)" : "(The model gave no label.)",
          {
            text: `${capitalise(turn.profile)}, round ${turn.round}`,
            detail: turn.run,
            href: turnHref(snapshot, turn, label?.quotation),
          },
          checked === null ? "" : checked ? "Yes" : "No",
        ];
      }),
    }));
  const marked = distinct(found.flatMap((one) => one.turns));
  const transcripts = pluralise(distinct(marked.map(({ run }) => run)).length, "transcript");
  const table = {
    ...{ kind: "table" as const, id: "quotations", title: "Quotations", groups, source: describeSource(batch) },
    columns: ["Model-labelled quotation", "Turn", "People"],
    notes: ["The batch’s CSV has every label."],
  };
  return {
    finding: `The model or people found ${filters.code ? `“${filters.code}”` : "a code"} in ${formatCount(marked.length)} of ${pluralise(turns.length, "turn")}, in ${transcripts}.`,
    remarks: [describeJudge(snapshot)],
    blocks: groups.length > 0 ? [table] : [],
  };
}
