import { distinct } from "@/lib/base/collections";
import { capitalise, formatCount, pluralise } from "@/lib/base/wording";
import type { Cell, View } from "@/lib/figures/view";
import { listLabelledTurns, type CodingBatch } from "@/lib/studies/coding/labelled-turns";
import { withQuery } from "@/lib/transcripts/links";
import { describeAgents, describeJudge, describeSource, GROUPINGS, turnHref, type QuotationFilters } from "./words";

const MOST_SHOWN = 300;

export function quotationsView(batch: CodingBatch, filters: QuotationFilters = {}): View {
  const { snapshot } = batch;
  const turns = listLabelledTurns(batch).filter((turn) =>
    GROUPINGS.every((key) => filters[key] === undefined || filters[key] === String(turn[key])),
  );
  const codes = [...snapshot.codebook.codes.entries()].filter(([, { name }]) => (filters.code ?? name) === name);
  const read = turns.filter(({ judged, checked }) =>
    codes.some(([code]) => judged[code] ?? typeof checked?.[code] === "boolean"),
  );
  const found = codes.map(([code, { name }]) => ({
    name,
    code,
    turns: turns.filter(({ judged, checked }) => judged[code]?.present === true || checked?.[code] === true),
  }));
  const each = Math.floor(MOST_SHOWN / Math.max(1, codes.length));
  const page = Math.max(1, Math.floor(Number(filters.page)) || 1);
  const [from, to] = [(page - 1) * each, page * each];
  const groups = found
    .filter((one) => one.turns.length > from)
    .map(({ name, code, turns: marked }) => ({
      title:
        name +
        (marked.length > each
          ? ` (${formatCount(from + 1)} to ${formatCount(Math.min(to, marked.length))} of ${formatCount(marked.length)})`
          : ""),
      rows: marked.slice(from, to).map((turn): Cell[] => {
        const [label, checked = null] = [turn.judged[code], turn.checked?.[code]];
        return [
          label?.present ? label.quotation : label ? "(The model said no.)" : "(The model gave no label.)",
          {
            text: `${capitalise(turn.profile)}, round ${turn.round}`,
            detail: turn.run,
            href: turnHref(snapshot, turn),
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
    finding: `The model or people found ${filters.code ? `“${filters.code}”` : "a code"} in ${formatCount(marked.length)} of the ${pluralise(read.length, "turn")} that they labelled, in ${transcripts}.`,
    remarks: [`${describeJudge(snapshot)} ${describeAgents(snapshot)}`],
    ...(found.some((one) => one.turns.length > to) && {
      example: {
        text: "Later quotations",
        href: withQuery(`/batches/${batch.facts.id}/quotations`, { ...filters, page: String(page + 1) }),
      },
    }),
    blocks: groups.length > 0 ? [table] : [],
  };
}
