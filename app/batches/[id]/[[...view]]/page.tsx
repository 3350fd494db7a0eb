import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { enter } from "@/app/_access/enter";
import { batchOf } from "@/app/batches/[id]/load-batch";
import { readQuery, type SearchParams } from "@/app/request-params";
import { NoResultsYet } from "@/components/batch/no-results-yet";
import { ScopeControls } from "@/components/studies/triage/scope-controls";
import { WorkingNotice } from "@/components/batch/working-notice";
import { ViewContent } from "@/components/charts/view-content";
import { Disclosure } from "@/components/ui/disclosure";
import { Link } from "@/components/ui/link";
import { Verbatim } from "@/components/ui/verbatim";
import { studyOf } from "@/lib/engine/engine";
import type { Scope } from "@/lib/studies/triage/analysis/batch-results";
import { withQuery } from "@/lib/studies/triage/links";
import { loadRepeatingStudy } from "@/lib/batches/repeating-study";
import { scopeIn, triageSnapshotOf } from "@/lib/studies/triage/queries/triage-batch";

const LONGEST_SHOWN = 500_000;

interface Props {
  params: Promise<{ id: string; view?: string[] }>;
  searchParams: SearchParams;
}

export default async function BatchViewPage(props: Props): Promise<ReactNode> {
  const dashboard = await enter("reader");
  const batch = await batchOf(props);
  const asked = (await props.params).view?.join("/") ?? "";
  const { slug, question } =
    studyOf(dashboard, batch.kind).reports.tabs.find((view) => view.slug === asked) ?? notFound();
  const query = await readQuery(props.searchParams);
  // Only debates can be narrowed to a profile or a scale.
  const snapshot = batch.kind === "triage" && (await triageSnapshotOf(dashboard, batch.id));
  const scope = snapshot ? scopeIn(snapshot, query) : {};
  const published = (slug === "paper" && query.published === "yes") || undefined;
  const { answer, isCurrent } = await dashboard.analyst.glance("view", [batch], { slug, published, ...scope });
  const controls = snapshot && <ScopeControls snapshot={snapshot} withPublished={slug === "paper"} />;
  const working = !isCurrent && <WorkingNotice hasEarlier={answer !== undefined} isLive={batch.status === "running"} />;

  if (!answer) {
    return (
      <>
        {(scope.first ?? scope.opponent ?? scope.scale) && controls}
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
      ) : snapshot ? (
        <Footnotes batchId={batch.id} slug={slug} scope={scope} />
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

function Footnotes({ batchId, slug, scope }: { batchId: string; slug: string; scope: Scope }): ReactNode {
  return (
    <p className="flex flex-wrap gap-x-6 text-sm">
      <Link href={withQuery(`/batches/${batchId}/settings`, scope)} className="link py-1">
        What was left out, and why
      </Link>
      <Link href="/method#gain" className="link py-1">
        How these figures are made
      </Link>
      {slug !== "" && (
        <span className="py-1 text-muted">Only a primary outcome named at launch is more than exploratory.</span>
      )}
    </p>
  );
}
