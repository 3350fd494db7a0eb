import { capitalise, formatCount, pluralise, shorten } from "@/lib/base/wording";
import type { Cell, View } from "@/lib/figures/view";
import { listLabelledTurns, type CodingBatch, type LabelledTurn } from "@/lib/studies/coding/labelled-turns";
import { withQuery } from "@/lib/transcripts/links";
import { describeAgents, describeJudge, describeSource, GROUPINGS, turnHref, type QuotationFilters } from "./words";

const MOST_SHOWN = 300;
const LONGEST_OPENING = 200;

function describeLabel(label: LabelledTurn["judged"][number] | undefined): string {
  if (!label) return "(The model gave no label.)";
  return label.present ? label.quotation : "(The model said no.)";
}

export function quotationsView(batch: CodingBatch, filters: QuotationFilters = {}): View {
  const { snapshot } = batch;
  const turns = listLabelledTurns(batch).filter((turn) =>
    GROUPINGS.every((key) => filters[key] === undefined || filters[key] === String(turn[key])),
  );
  const codes = [...snapshot.codebook.codes.entries()].filter(([, { name }]) => (filters.code ?? name) === name);
  function describeShare(getLabel: (turn: LabelledTurn, code: number) => boolean | null | undefined): string | null {
    const labelled = turns.filter((turn) => codes.some(([code]) => typeof getLabel(turn, code) === "boolean"));
    const present = labelled.filter((turn) => codes.some(([code]) => getLabel(turn, code)));
    return labelled.length > 0 ? `in ${formatCount(present.length)} of ${pluralise(labelled.length, "turn")}` : null;
  }
  const sought = filters.code ? `“${filters.code}”` : "a code";
  const shares = Object.entries({
    "The model": describeShare(({ judged }, code) => judged[code]?.present),
    People: describeShare(({ checked }, code) => checked?.[code]),
  }).flatMap(([who, share]) => (share ? `${who} found ${sought} ${share}.` : []));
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
          snapshot.model ? describeLabel(label) : shorten(turn.text, LONGEST_OPENING),
          {
            text: `${capitalise(turn.profile)}, round ${turn.round}`,
            detail: turn.run,
            href: turnHref(snapshot, turn),
          },
          checked === null ? "" : checked ? "Yes" : "No",
        ];
      }),
    }));
  const table = {
    ...{ kind: "table" as const, id: "quotations", title: "Quotations", groups, source: describeSource(batch) },
    columns: [snapshot.model ? "Model-labelled quotation" : "The turn begins", "Turn", "People"],
    notes: ["The batch’s CSV has every label."],
  };
  return {
    finding: shares.join(" ") || "None of these turns has a label yet.",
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
