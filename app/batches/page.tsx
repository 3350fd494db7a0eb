import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { PAGE_SIZE, readPage, readQuery, type PageProps } from "@/app/request-params";
import { OnlyFor } from "@/components/access/viewer";
import { BatchTable } from "@/components/batch/batch-table";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { loadBatchList } from "@/lib/batches/batch-list";

export const metadata = { title: "Batches" };

export default async function BatchesPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { page, ...range } = readPage((await readQuery(searchParams)).page);
  const { batches, total } = await loadBatchList((await authorisePage("reader")).db, range);
  return (
    <>
      <PageHeader
        title="Batches"
        actions={
          total > 1 && (
            <Link href="/compare" className="button">
              Compare batches
            </Link>
          )
        }
      >
        A batch is the runs of one study, launched together, with its own copy of all that it ran with.
      </PageHeader>
      {total === 0 ? (
        <EmptyState title="No batches yet">
          <OnlyFor role="researcher" otherwise="A researcher can launch the first one.">
            <Link href="/batches/new" className="link">
              Launch the first one
            </Link>
            . The rule-based agents need no key.
          </OnlyFor>
        </EmptyState>
      ) : (
        <BatchTable batches={batches} />
      )}
      <Pager page={page} pageSize={PAGE_SIZE} total={total} hrefOf={(number) => `/batches?page=${number}`} />
    </>
  );
}
