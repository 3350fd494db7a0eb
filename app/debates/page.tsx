import type { ReactNode } from "react";
import { enter } from "@/app/_access/enter";
import { starAction } from "@/app/notes/actions";
import { PAGE_SIZE, readPage, readQuery, type PageProps } from "@/app/request-params";
import { OnlyFor } from "@/components/access/viewer";
import { DebateFilterBar } from "@/components/debate/debate-filter-bar";
import { DebateTable } from "@/components/debate/debate-table";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Pager, StepLink } from "@/components/ui/pager";
import { countOf, formatCount } from "@/lib/base/wording";
import { debatesHref, filtersIn } from "@/lib/triage/links";
import { debateQueryOf, filterChoicesOf } from "@/lib/views/debate-list";
import { findRuns, type FoundRuns } from "@/lib/views/found-runs";

export const metadata = { title: "Debates" };

function DebateCount({
  found: { total, isCapped },
  countAllHref,
}: {
  found: FoundRuns;
  countAllHref: string;
}): ReactNode {
  return (
    <>
      <span role="status">{`${isCapped ? "More than " : ""}${countOf(total, "debate")}`}</span>
      {isCapped && (
        <Link href={countAllHref} className="link">
          Count them all
        </Link>
      )}
    </>
  );
}

/** For a list whose last page is not known. */
function OpenPager({ page, hrefOf }: { page: number; hrefOf(page: number): string }): ReactNode {
  return (
    <nav aria-label="Pages" className="flex items-center justify-center gap-4 text-sm text-muted *:text-ink">
      <StepLink rel="prev" href={page > 1 ? hrefOf(page - 1) : null}>
        Previous
      </StepLink>
      Page {formatCount(page)}
      <StepLink rel="next" href={hrefOf(page + 1)}>
        Next
      </StepLink>
    </nav>
  );
}

export default async function DebatesPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { db } = await enter("reader");
  const asked = await readQuery(searchParams);
  const filters = filtersIn(asked);
  const { page, ...range } = readPage(asked.page);
  const query = debateQueryOf(filters);
  const [choices, found] = await Promise.all([
    filterChoicesOf(db, filters),
    query.searchFault ? null : findRuns(db, query, { ...range, countsAll: asked.count === "all" }),
  ]);
  if (choices.batch.length === 0) {
    return (
      <>
        <PageHeader title="Debates" />
        <EmptyState title="No debates yet">
          <OnlyFor role="researcher" otherwise="They appear here once a researcher has launched a batch.">
            <Link href="/batches/new" className="link">
              Launch a batch
            </Link>
            , and its debates appear here.
          </OnlyFor>
        </EmptyState>
      </>
    );
  }
  if (!found) {
    return (
      <>
        <PageHeader title="Debates" facts={<span role="status">Nothing was searched</span>} />
        <DebateFilterBar filters={filters} choices={choices} searchFault={query.searchFault} />
      </>
    );
  }
  const hrefOf = (number: number, count = asked.count): string =>
    debatesHref({ ...filters, page: String(number), count });
  return (
    <>
      <PageHeader title="Debates" facts={<DebateCount found={found} countAllHref={hrefOf(page, "all")} />} />
      <DebateFilterBar filters={filters} choices={choices} />
      {found.unindexed > 0 && (
        <Notice tone="caution" title={`This search leaves out ${countOf(found.unindexed, "finished debate")}`}>
          Equipoise is still making earlier debates searchable. Reload in a moment.
        </Notice>
      )}
      {found.runs.length === 0 ? (
        <EmptyState title="No debate matches">
          {query.search ? "Try fewer words, or loosen a filter." : "Loosen a filter, or clear them all."}
        </EmptyState>
      ) : (
        <DebateTable
          runs={found.runs}
          snippets={found.snippets}
          filters={filters}
          sort={query.sort}
          starAction={starAction}
        />
      )}
      {found.isCapped ? (
        <OpenPager page={page} hrefOf={hrefOf} />
      ) : (
        <Pager page={page} pageSize={PAGE_SIZE} total={found.total} hrefOf={hrefOf} />
      )}
    </>
  );
}
