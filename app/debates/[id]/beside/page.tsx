import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { PAGE_SIZE, readPage, readQuery, readSegment, type PageProps } from "@/app/request-params";
import { CounterpartTable } from "@/components/studies/triage/debate/counterpart-table";
import { DebatePair } from "@/components/studies/triage/debate/debate-pair";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { QuerySelect } from "@/components/ui/query-select";
import { capitalise } from "@/lib/base/wording";
import { listRuns } from "@/lib/store/run-lists";
import { debateTitle } from "@/lib/studies/triage/analysis/views/debate-figures";
import { sideBySideHref } from "@/lib/studies/triage/links";
import { loadFilterChoices, toDebateQuery } from "@/lib/studies/triage/queries/debate-list";
import { loadDebate, type DebateView } from "@/lib/studies/triage/queries/triage-debate";
import { findPairProblem, sideBySide } from "@/lib/studies/triage/transcript/side-by-side";
import { withQuery } from "@/lib/transcripts/links";

export const metadata = { title: "Side by side" };

const FILTERS = ["batch", "framework", "opponent", "model"] as const;

async function Chooser({
  debate,
  asked,
}: {
  debate: DebateView;
  asked: Record<string, string | undefined>;
}): Promise<ReactNode> {
  const { db } = await authorisePage("reader");
  const filters = Object.fromEntries(FILTERS.map((name) => [name, asked[name]]));
  const { page, ...range } = readPage(asked.page);
  const query = { ...toDebateQuery({ ...filters, cohort: debate.setup.cohortId }), exceptId: debate.id };
  const { runs, total } = await listRuns(db, query, range);
  const choices = await loadFilterChoices(db, filters);
  return (
    <>
      <p className="finding">Choose a debate on the same cohort, from any batch, to put beside this one.</p>
      <div role="search" aria-label="Filters" className="grid grid-cols-2 gap-3 md:grid-cols-4">
        {FILTERS.map((name) => (
          <QuerySelect key={name} name={name} label={capitalise(name)} choices={choices[name]} anyLabel="Any" />
        ))}
      </div>
      {runs.length > 0 ? (
        <CounterpartTable id={debate.id} runs={runs} />
      ) : (
        <EmptyState title="No other debate on this cohort matches">
          Loosen a filter, or launch another batch on this cohort.
        </EmptyState>
      )}
      <Pager
        page={page}
        pageSize={PAGE_SIZE}
        total={total}
        hrefOf={(number) => withQuery(sideBySideHref(debate.id), { ...filters, page: String(number) })}
      />
    </>
  );
}

export default async function SideBySidePage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const dashboard = await authorisePage("reader");
  const debate = (await loadDebate(dashboard, readSegment((await params).id))) ?? notFound();
  const { id, batch, setup } = debate;
  const asked = await readQuery(searchParams);
  const other = asked.with ? await loadDebate(dashboard, asked.with) : null;
  const refusal = other ? findPairProblem([debate, other]) : asked.with && `There is no debate “${asked.with}”.`;
  const shown = refusal ? null : other;
  return (
    <>
      <PageHeader
        title="Side by side"
        trail={[
          { label: batch.name, href: `/batches/${batch.id}` },
          { label: debateTitle(setup), href: `/debates/${id}` },
        ]}
        facts={
          <Link href={`/cohorts/${setup.cohortId}`} className="link">
            {setup.cohort.name}
          </Link>
        }
        actions={
          shown && (
            <>
              <Link href={sideBySideHref(shown.id, id)} className="button print:hidden">
                Swap sides
              </Link>
              <Link href={sideBySideHref(id)} className="button print:hidden">
                Choose another
              </Link>
            </>
          )
        }
      />
      {refusal && (
        <Notice tone="danger" title="These cannot be put side by side">
          {refusal}
        </Notice>
      )}
      {shown ? (
        <DebatePair debates={[debate, shown]} view={sideBySide([debate, shown])} />
      ) : (
        <Chooser debate={debate} asked={asked} />
      )}
    </>
  );
}
