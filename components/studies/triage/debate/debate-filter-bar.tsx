import type { ReactNode } from "react";
import { SearchBox } from "@/components/transcript/search-box";
import { Link } from "@/components/ui/link";
import { QuerySelect } from "@/components/ui/query-select";
import { recordOf } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/wording";
import { listEvents } from "@/lib/studies/triage/analysis/list-scores";
import { debatesHref, type DebateFilters } from "@/lib/studies/triage/links";
import { SEATS } from "@/lib/studies/triage/protocol/seats";
import type { FilterChoices } from "@/lib/studies/triage/queries/debate-list";
import { SCALES } from "@/lib/studies/triage/scoring/frameworks";

const FILTERS = ["batch", "framework", "opponent", "cohort", "model", "outcome", "tag"] as const;
const STARRED = [{ value: "yes", label: "Starred only" }];

interface Props {
  filters: DebateFilters;
  choices: FilterChoices;
  searchFault?: string;
}

export function DebateFilterBar({ filters, choices, searchFault }: Props): ReactNode {
  const first = filters.first ?? filters.firstRole;
  const event =
    SCALES.flatMap((scale) => listEvents(scale, SEATS)).find(({ id }) => id === filters.having)?.label ??
    filters.having;
  const laterSeats = (["third", "fourth", "fifth"] as const).filter(
    (seat) => choices[seat].length > 0 || filters[seat],
  );
  const shown = FILTERS.flatMap((name) => (name === "opponent" ? [name, ...laterSeats] : name));
  // Among committees, "Opponent" would pass for a filter on every seat after the first.
  const labels: Record<string, string> =
    laterSeats.length > 0
      ? recordOf(["opponent", ...laterSeats], (name) => `${name === "opponent" ? "second" : name} agent`)
      : {};
  // Filters that only a link can set.
  const chips = [
    filters.profile && { label: `Profile: ${filters.profile}`, cleared: { profile: undefined } },
    first && { label: `First agent: ${first}`, cleared: { first: undefined, firstRole: undefined } },
    filters.coding &&
      filters.code && { label: `Model-labelled: ${filters.code}`, cleared: { coding: undefined, code: undefined } },
    event && { label: event, cleared: { having: undefined } },
  ].flatMap((chip) => chip || []);
  return (
    <div role="search" aria-label="Filters" className="space-y-3">
      <SearchBox fault={searchFault} />
      <div className="grid grid-cols-2 gap-3 md:grid-cols-5">
        {shown.map((name) => (
          <QuerySelect
            key={name}
            name={name}
            label={capitalise(labels[name] ?? name)}
            choices={choices[name]}
            anyLabel="Any"
          />
        ))}
        {((filters.batch && choices.arm.length > 0) || filters.arm) && (
          <QuerySelect name="arm" label="Arm" choices={choices.arm} anyLabel="Any" />
        )}
        <QuerySelect name="starred" label="Stars" choices={STARRED} anyLabel="Any" />
        {(choices.twin.length > 1 || filters.twin) && (
          <QuerySelect name="twin" label="Twin" choices={choices.twin} anyLabel="Any" />
        )}
        <QuerySelect name="scores" label="Scores of" choices={choices.scores} anyLabel="Joint allocation" />
      </div>
      <div className="flex gap-4 text-sm empty:hidden">
        {chips.map(({ label, cleared }) => (
          <Link key={label} href={debatesHref({ ...filters, ...cleared })} className="button button-small">
            {label} <span aria-hidden>×</span>
            <span className="sr-only">(remove this filter)</span>
          </Link>
        ))}
        {(chips[0] ??
          filters.arm ??
          filters.twin ??
          filters.q ??
          filters.starred ??
          shown.some((name) => filters[name])) && (
          <Link href="/debates" className="link py-1">
            Clear filters
          </Link>
        )}
      </div>
    </div>
  );
}
