import type { Metadata } from "next";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import {
  budgetAction,
  deleteBatchAction,
  dropCallsAction,
  editBatchAction,
  resumeAction,
  stopAction,
} from "@/app/actions";
import { OnlyFor } from "@/components/access/viewer";
import { BatchAbout, BatchTags } from "@/components/batch/batch-about";
import { BatchControls } from "@/components/batch/batch-controls";
import { BatchProgress } from "@/components/batch/batch-progress";
import { BatchStatusBadge } from "@/components/batch/batch-status-badge";
import { EditBatchButton } from "@/components/batch/edit-batch-button";
import { BudgetForm } from "@/components/batch/money-controls";
import { findPages, listFollowUps } from "@/components/studies/registry";
import { PlannedDeleteButton } from "@/components/ui/delete-button";
import { Link } from "@/components/ui/link";
import { LiveRefresh } from "@/components/ui/live-refresh";
import { LocalTime } from "@/components/ui/local-time";
import { ModelBadges } from "@/components/ui/model-badges";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { TabLinks } from "@/components/ui/tab-links";
import { mayDelete } from "@/lib/access/roles";
import { itemAt } from "@/lib/base/collections";
import { capitalise, pluralise } from "@/lib/base/wording";
import { loadLineage } from "@/lib/batches/batch-details";
import { getStudy } from "@/lib/engine/engine";
import { loadProgress } from "@/lib/engine/progress";
import { describeBill, describeBudget } from "@/lib/models/prices";
import { findBatch, listBatches, loadFacet, loadSpec } from "@/lib/store/batches";
import { listFailures } from "@/lib/store/runs";
import { runsHref } from "@/lib/transcripts/links";
import { findRequestedBatch, requireBatch, type BatchRequest } from "./load-batch";

type Props = BatchRequest & { children: ReactNode };

function NoNotices({ children }: { children: ReactNode }): ReactNode {
  return children;
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: (await findRequestedBatch(props))?.name ?? "Not found" };
}

export default async function BatchLayout(props: Props): Promise<ReactNode> {
  const dashboard = await authorisePage("reader");
  const { db, worker } = dashboard;
  const batch = await requireBatch(props);
  const progress = await loadProgress(db, batch);
  const models = (await loadFacet(db, "model", [batch.id])).get(batch.id) ?? [];
  const spec = await loadSpec(db, batch.id);
  const lineage = await loadLineage(db, batch, spec);
  const hasAbout = batch.description !== "" || lineage.parent !== null || lineage.reruns.length > 0;
  const { qualifyCount, viewFilters, BatchNotices = NoNotices } = findPages(batch.kind);
  const { names, protocol, presentation } = getStudy(dashboard, batch.kind);
  const { run, runs } = names;
  const home = `/batches/${batch.id}`;
  const listTabs = (areDetails: boolean): { label: string; href: string }[] =>
    presentation.tabs
      .filter(({ isDetail = false }) => isDetail === areDetails)
      .map(({ slug, tab }) => ({ label: tab, href: slug ? `${home}/${slug}` : home }));
  const details = [...listTabs(true), { label: "Cost", href: `${home}/cost` }];
  const canBeFollowed =
    presentation.conversation && batch.finishedAt && batch.doneRuns > 0 && batch.status !== "running";
  const source = batch.sourceId ? await findBatch(db, batch.sourceId) : null;
  const derived = (await listBatches(db, { take: 10 }, { sourceId: batch.id, isArchived: false })).filter(
    ({ doneRuns }) => doneRuns > 0,
  );
  return (
    <>
      {(batch.status === "running" || progress.isSettling) && <LiveRefresh />}
      <PageHeader
        title={<bdi>{batch.name}</bdi>}
        trail={[
          { label: "Batches", href: "/batches" },
          ...(source ? [{ label: source.name, href: `/batches/${source.id}` }] : []),
        ]}
        actions={
          <>
            <BatchControls
              id={batch.id}
              runs={runs}
              canCompare={presentation.compare !== undefined}
              status={batch.status}
              canRetry={batch.failedRuns > 0 && !batch.importedAt}
              hasOwnTexts={protocol.ownTexts?.findState(await dashboard.getSnapshot(batch.id)) === "present"}
              stop={stopAction}
              resume={resumeAction}
            />
            <OnlyFor role="researcher">
              {canBeFollowed &&
                listFollowUps().map(({ kind, label }) => (
                  <Link key={kind} href={`/batches/new?kind=${kind}&batch=${batch.id}`} className="button">
                    {label}
                  </Link>
                ))}
              <EditBatchButton
                details={{
                  name: batch.name,
                  description: batch.description,
                  tags: batch.tags.join(", "),
                  archived: batch.archivedAt !== null,
                }}
                save={editBatchAction.bind(null, batch.id)}
              />
            </OnlyFor>
            {mayDelete(dashboard.viewer, batch) && (
              <PlannedDeleteButton name={batch.name} then="/batches" remove={deleteBatchAction.bind(null, batch.id)} />
            )}
          </>
        }
        facts={
          <>
            <BatchStatusBadge status={batch.status} />
            <ModelBadges models={models} />
            <span>
              {pluralise(batch.runCount, run, runs)}
              {qualifyCount?.(spec)}
              {progress.calls + progress.bill.retries > 0 && `, ${describeBill(progress.bill)}`}
            </span>
            <span>
              <LocalTime time={batch.createdAt.toISOString()} />
              {batch.author && (
                <>
                  , by <bdi>{batch.author}</bdi>
                </>
              )}
            </span>
            <code>{batch.id}</code>
            <BatchTags batch={batch} />
          </>
        }
      >
        {hasAbout && <BatchAbout description={batch.description} {...lineage} />}
      </PageHeader>
      {batch.status === "running" && worker?.isHeldUp && (
        <Notice tone="caution" title="The database is not taking writes, so the work is waiting">
          Check that its disk has room. Keep Equipoise running: it holds the replies in hand, and carries on by itself.
        </Notice>
      )}
      <BatchNotices batch={batch} spec={spec}>
        <BatchProgress
          batch={batch}
          progress={progress}
          drop={dropCallsAction.bind(null, batch.id)}
          failures={progress.failed > 0 ? await listFailures(db, batch.id) : []}
        >
          <OnlyFor role="researcher">
            <BudgetForm key={describeBudget(batch.budget)} batch={batch} save={budgetAction} />
          </OnlyFor>
        </BatchProgress>
      </BatchNotices>
      <TabLinks
        label="Views of this batch"
        keep={viewFilters}
        tabs={[
          ...listTabs(false),
          { label: "Details", href: itemAt(details, 0).href, children: details },
          ...derived.toReversed().map(({ id, kind }, index) => ({
            label: `${getStudy(dashboard, kind).names.title}${derived.length > 1 ? ` ${index + 1}` : ""} →`,
            href: `/batches/${id}`,
          })),
          { label: `${capitalise(runs)} →`, href: runsHref(names, { batch: batch.id }) },
        ]}
      />
      {props.children}
    </>
  );
}
