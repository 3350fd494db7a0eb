import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { requireBatch } from "@/app/batches/[id]/load-batch";
import { readQuery, type SearchParams } from "@/app/request-params";
import { WorkingNotice } from "@/components/batch/working-notice";
import { ViewContent } from "@/components/charts/view-content";
import { findPages } from "@/components/studies/registry";
import { Disclosure } from "@/components/ui/disclosure";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Verbatim } from "@/components/ui/verbatim";
import { loadRepeatingStudy } from "@/lib/batches/repeating-study";
import { getStudy } from "@/lib/engine/engine";
import { findNames } from "@/lib/studies/registry";
import { runsHref } from "@/lib/transcripts/links";

function NoResultsYet({ batchId, kind }: { batchId: string; kind: string }): ReactNode {
  const { run, runs } = findNames(kind);
  return (
    <EmptyState title={`No ${run} has finished`}>
      Charts need finished {runs}. You can{" "}
      <Link href={runsHref(findNames(kind), { batch: batchId })} className="link">
        read the turns so far
      </Link>
      .
    </EmptyState>
  );
}

const LONGEST_SHOWN = 500_000;

interface Props {
  params: Promise<{ id: string; view?: string[] }>;
  searchParams: SearchParams;
}

export default async function BatchViewPage(props: Props): Promise<ReactNode> {
  const dashboard = await authorisePage("reader");
  const batch = await requireBatch(props);
  const asked = (await props.params).view?.join("/") ?? "";
  const { presentation } = getStudy(dashboard, batch.kind);
  const { slug, question } = presentation.tabs.find((view) => view.slug === asked) ?? notFound();
  const snapshot = await dashboard.getSnapshot(batch.id);
  const options = presentation.readViewOptions?.(snapshot, slug, await readQuery(props.searchParams)) ?? {};
  const { answer, isCurrent } = await dashboard.analyst.askAllowingStale("view", [batch], { slug, ...options });
  const { ViewControls, ViewFooter } = findPages(batch.kind);
  const view = { batch, snapshot, slug, options };
  const controls = ViewControls && <ViewControls {...view} />;
  const working = !isCurrent && <WorkingNotice hasEarlier={answer !== undefined} isLive={batch.status === "running"} />;

  if (!answer) {
    return (
      <>
        {Object.values(options).some(Boolean) && controls}
        {working}
        {answer === null && <NoResultsYet batchId={batch.id} kind={batch.kind} />}
      </>
    );
  }
  return (
    <>
      {working}
      <ViewContent question={question} view={answer} controls={controls} filePrefix={batch.id} />
      {slug === "settings" ? (
        <StudyFile study={await loadRepeatingStudy(dashboard, batch)} />
      ) : ViewFooter ? (
        <ViewFooter {...view} />
      ) : (
        <Link href={`/method?kind=${batch.kind}`} className="link block text-sm">
          How these figures are made
        </Link>
      )}
    </>
  );
}

function StudyFile({ study }: { study: unknown }): ReactNode {
  const text = JSON.stringify(study, null, 2);
  return (
    <Disclosure summary="The study file that repeats this batch">
      {text.length <= LONGEST_SHOWN ? (
        <Verbatim label="Study file">{text}</Verbatim>
      ) : (
        <p className="text-sm">It is too long to show. Download “Everything”, which holds it as study.json.</p>
      )}
    </Disclosure>
  );
}
