import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { starAction } from "@/app/notes/actions";
import { PAGE_SIZE, readPage, readQuery, type PageProps } from "@/app/request-params";
import { OnlyFor } from "@/components/access/viewer";
import { StudyTabs } from "@/components/shell/study-tabs";
import { DebateFilterBar } from "@/components/studies/triage/debate/debate-filter-bar";
import { DebateTable } from "@/components/studies/triage/debate/debate-table";
import { RunCount, RunPager, UnindexedNotice } from "@/components/transcript/list-parts";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { debatesHref, filtersIn } from "@/lib/studies/triage/links";
import { loadFilterChoices, toDebateQuery } from "@/lib/studies/triage/queries/debate-list";
import { findRuns } from "@/lib/transcripts/find-runs";
import { runsHref } from "@/lib/transcripts/links";

export const metadata = { title: "Debates" };

export default async function DebatesPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { db } = await authorisePage("reader");
  const asked = await readQuery(searchParams);
  const filters = filtersIn(asked);
  const { page, ...range } = readPage(asked.page);
  const query = toDebateQuery(filters);
  const [choices, found] = await Promise.all([
    loadFilterChoices(db, filters),
    query.searchFault ? null : findRuns(db, query, { ...range, countsAll: asked.count === "all" }),
  ]);
  if (choices.batch.length === 0) {
    return (
      <>
        <PageHeader title="Debates" />
        <StudyTabs current="triage" hrefOf={runsHref} />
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
        <StudyTabs current="triage" hrefOf={runsHref} />
        <DebateFilterBar filters={filters} choices={choices} searchFault={query.searchFault} />
      </>
    );
  }
  const hrefOf = (number: number, count = asked.count): string =>
    debatesHref({ ...filters, page: String(number), count });
  return (
    <>
      <PageHeader title="Debates" facts={<RunCount kind="triage" found={found} countAllHref={hrefOf(page, "all")} />} />
      <StudyTabs current="triage" hrefOf={runsHref} />
      <DebateFilterBar filters={filters} choices={choices} />
      <UnindexedNotice found={found} />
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
      <RunPager found={found} page={page} pageSize={PAGE_SIZE} hrefOf={hrefOf} />
    </>
  );
}
