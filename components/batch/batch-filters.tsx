import type { ReactNode } from "react";
import { SearchBox } from "@/components/transcript/search-box";
import { QuerySelect } from "@/components/ui/query-select";
import { capitalise } from "@/lib/base/wording";
import { STUDIES } from "@/lib/studies/registry";

const ARCHIVED = [
  { value: "yes", label: "Only those" },
  { value: "any", label: "Included" },
];

export function BatchFilters({ tags, statuses }: { tags: string[]; statuses: readonly string[] }): ReactNode {
  const kinds = [...STUDIES.values()].map(({ names }) => ({ value: names.kind, label: names.title }));
  return (
    <div role="search" aria-label="Filters" className="grid grid-cols-2 gap-3 lg:grid-cols-6">
      <div className="col-span-2">
        <SearchBox label="Name, description or tag" />
      </div>
      <QuerySelect name="kind" label="Study" anyLabel="Any" choices={kinds} />
      <QuerySelect
        name="status"
        label="Status"
        anyLabel="Any"
        choices={statuses.map((value) => ({ value, label: capitalise(value) }))}
      />
      <QuerySelect name="tag" label="Tag" anyLabel="Any" choices={tags.map((value) => ({ value, label: value }))} />
      <QuerySelect name="archived" label="Archived" anyLabel="Left out" choices={ARCHIVED} />
    </div>
  );
}
