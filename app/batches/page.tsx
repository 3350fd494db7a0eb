import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { PAGE_SIZE, readPage, readQuery, type PageProps } from "@/app/request-params";
import { OnlyFor } from "@/components/access/viewer";
import { BatchTable } from "@/components/batch/batch-table";
import { ImportBatchButton } from "@/components/batch/import-batch-button";
import { SearchBox } from "@/components/transcript/search-box";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { QuerySelect } from "@/components/ui/query-select";
import { capitalise } from "@/lib/base/wording";
import { BATCH_STATUSES, loadBatchList, toBatchFilter } from "@/lib/batches/batch-list";
import { countBatches, listBatchTags } from "@/lib/store/batches";
import { STUDIES } from "@/lib/studies/registry";
import { withQuery } from "@/lib/transcripts/links";

const ARCHIVED = [
  { value: "yes", label: "Only those" },
  { value: "any", label: "Included" },
];

function BatchFilters({ tags, statuses }: { tags: string[]; statuses: readonly string[] }): ReactNode {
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

export const metadata = { title: "Batches" };

export default async function BatchesPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { db } = await authorisePage("reader");
  const query = await readQuery(searchParams);
  const { page, ...range } = readPage(query.page);
  const { batches, total } = await loadBatchList(db, range, toBatchFilter(query));
  const stored = await countBatches(db);
  return (
    <>
      <PageHeader
        title="Batches"
        actions={
          <>
            {stored > 1 && (
              <Link href="/compare" className="button">
                Compare batches
              </Link>
            )}
            <OnlyFor role="researcher">
              <ImportBatchButton />
            </OnlyFor>
          </>
        }
      >
        A batch is the runs of one study, launched together, with its own copy of all that it ran with.
      </PageHeader>
      {stored > 0 && <BatchFilters tags={await listBatchTags(db)} statuses={BATCH_STATUSES} />}
      {stored === 0 ? (
        <EmptyState title="No batches yet">
          <OnlyFor role="researcher" otherwise="A researcher can launch the first one.">
            <Link href="/batches/new" className="link">
              Launch the first one
            </Link>
            . The rule-based agents need no key.
          </OnlyFor>
        </EmptyState>
      ) : total === 0 ? (
        <EmptyState title="No batch matches">Try fewer words, loosen a filter, or look among the archived.</EmptyState>
      ) : (
        <BatchTable batches={batches} />
      )}
      <Pager
        page={page}
        pageSize={PAGE_SIZE}
        total={total}
        hrefOf={(number) => withQuery("/batches", { ...query, page: String(number) })}
      />
    </>
  );
}
