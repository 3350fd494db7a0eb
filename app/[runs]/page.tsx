import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { starAction } from "@/app/notes/actions";
import { PAGE_SIZE, readPage, readQuery, type PageProps } from "@/app/request-params";
import { OnlyFor } from "@/components/access/viewer";
import { StudyTabs } from "@/components/shell/study-tabs";
import { RunCount, RunPager, UnindexedNotice } from "@/components/transcript/list-parts";
import { RunTable } from "@/components/transcript/run-table";
import { SearchBox } from "@/components/transcript/search-box";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { QuerySelect } from "@/components/ui/query-select";
import { capitalise } from "@/lib/base/wording";
import { findStudyListedAt } from "@/lib/studies/registry";
import { findRuns } from "@/lib/transcripts/find-runs";
import { runsHref } from "@/lib/transcripts/links";
import { loadRunChoices, RUN_FILTERS, runFiltersIn, toRunQuery } from "@/lib/transcripts/run-list";

export async function generateMetadata({ params }: PageProps<"runs">): Promise<Metadata> {
  const { runs } = await params;
  return { title: findStudyListedAt(runs) ? capitalise(runs) : "Not found" };
}

export default async function RunsPage(props: PageProps<"runs">): Promise<ReactNode> {
  const { db } = await authorisePage("reader");
  const study = findStudyListedAt((await props.params).runs) ?? notFound();
  const { kind, run, runs } = study.names;
  const asked = await readQuery(props.searchParams);
  const filters = runFiltersIn(asked);
  const { page, ...range } = readPage(asked.page);
  const query = toRunQuery(kind, filters);
  const choices = await loadRunChoices(db, kind, study, filters.batch);
  const hasBatches = choices.batch.length > 0;
  const found =
    hasBatches && !query.searchFault && (await findRuns(db, query, { ...range, countsAll: asked.count === "all" }));
  const hrefOf = (number: number, count = asked.count): string =>
    runsHref(study.names, { ...filters, page: String(number), count });
  return (
    <>
      <PageHeader
        title={capitalise(runs)}
        facts={found && <RunCount kind={kind} found={found} countAllHref={hrefOf(page, "all")} />}
      />
      <StudyTabs current={kind} hrefOf={runsHref} />
      {hasBatches ? (
        <div role="search" aria-label="Filters" className="space-y-3">
          <SearchBox fault={query.searchFault} />
          <div className="grid grid-cols-2 gap-3 md:grid-cols-5">
            {RUN_FILTERS.map((name) => (
              <QuerySelect key={name} name={name} label={capitalise(name)} choices={choices[name]} anyLabel="Any" />
            ))}
          </div>
        </div>
      ) : (
        <EmptyState title={`No ${runs} yet`}>
          <OnlyFor role="researcher" otherwise="They appear here once a researcher has launched a batch.">
            <Link href={`/batches/new?kind=${kind}`} className="link">
              Launch a batch
            </Link>
            , and its {runs} appear here.
          </OnlyFor>
        </EmptyState>
      )}
      {found && (
        <>
          <UnindexedNotice found={found} />
          {found.runs.length === 0 ? (
            <EmptyState title={`No ${run} matches`}>Try fewer words, or loosen a filter.</EmptyState>
          ) : (
            <RunTable
              kind={kind}
              found={found}
              filters={filters}
              outcomes={study.presentation.outcomes}
              starAction={starAction}
            />
          )}
          <RunPager found={found} page={page} pageSize={PAGE_SIZE} hrefOf={hrefOf} />
        </>
      )}
    </>
  );
}
