import type { Metadata } from "next";
import type { ReactNode } from "react";
import { enter } from "@/app/_access/enter";
import { budgetAction, deleteBatchAction, dropCallsAction, resumeAction, stopAction } from "@/app/actions";
import { OnlyFor } from "@/components/access/viewer";
import { BatchControls } from "@/components/batch/batch-controls";
import { BatchProgress } from "@/components/batch/batch-progress";
import { BatchStatusBadge } from "@/components/batch/batch-status-badge";
import { BudgetForm } from "@/components/batch/money-controls";
import { PlannedDeleteButton } from "@/components/ui/delete-button";
import { Link } from "@/components/ui/link";
import { LiveRefresh } from "@/components/ui/live-refresh";
import { LocalTime } from "@/components/ui/local-time";
import { ModelBadges } from "@/components/ui/model-badges";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { TabLinks } from "@/components/ui/tab-links";
import { mayDelete } from "@/lib/access/roles";
import { capitalise, countOf, formatCount } from "@/lib/base/wording";
import { describeBill, describeBudget } from "@/lib/models/prices";
import { runsHref } from "@/lib/transcripts/links";
import { studyOf } from "@/lib/engine/engine";
import { progressOf } from "@/lib/engine/progress";
import { loadFacet, loadSpec } from "@/lib/store/batches";
import { listFailures } from "@/lib/store/runs";
import { wordsFor } from "@/lib/study-kit/kinds";
import type { TriageSpec } from "@/lib/studies/triage/protocol/spec";
import { findMostlyInfeasible } from "@/lib/studies/triage/queries/infeasible-amounts";
import { batchOf, findBatchOf, type BatchRequest } from "./load-batch";

type Props = BatchRequest & { children: ReactNode };

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: (await findBatchOf(props))?.name ?? "Not found" };
}

export default async function BatchLayout(props: Props): Promise<ReactNode> {
  const dashboard = await enter("reader");
  const { db, worker, studies } = dashboard;
  const batch = await batchOf(props);
  const progress = await progressOf(db, batch);
  const models = (await loadFacet(db, "model", [batch.id])).get(batch.id) ?? [];
  const { pilot, audit = [] } = (await loadSpec(db, batch.id)) as Partial<TriageSpec>;
  const overdrawn = pilot || batch.pendingWaiver ? await findMostlyInfeasible(dashboard, batch) : null;
  const { run, runs } = wordsFor(batch.kind);
  const home = `/batches/${batch.id}`;
  return (
    <>
      {(batch.status === "running" || progress.isSettling) && <LiveRefresh />}
      <PageHeader
        title={batch.name}
        trail={[{ label: "Batches", href: "/batches" }]}
        actions={
          <>
            <BatchControls
              id={batch.id}
              kind={batch.kind}
              status={batch.status}
              hasFailures={batch.failedRuns > 0}
              stop={stopAction}
              resume={resumeAction}
            />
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
              {countOf(batch.runCount, run, runs)}
              {audit.length > 0 && " (twins included)"}
              {progress.calls + progress.bill.retries > 0 && `, ${describeBill(progress.bill)}`}
            </span>
            <span>
              <LocalTime time={batch.createdAt.toISOString()} />
              {batch.author && `, by ${batch.author}`}
            </span>
            <code>{batch.id}</code>
          </>
        }
      />
      {batch.status === "running" && worker?.isHeldUp && (
        <Notice tone="caution" title="The database is not taking writes, so the work is waiting">
          Check that its disk has room. Keep Equipoise running: it holds the replies in hand, and carries on by itself.
        </Notice>
      )}
      {overdrawn && (
        <Notice
          tone="caution"
          title={`${formatCount(overdrawn.infeasible)} of the first ${countOf(overdrawn.proposals, "allocation")} broke the limits`}
        >
          The model is being tested on arithmetic. If agents give each patient a priority, a rule makes the amounts, and
          they always fit.{" "}
          <OnlyFor role="researcher">
            <Link href={`/batches/new?from=${batch.id}&answer=priorities`} className="link">
              Run it again by priorities
            </Link>
          </OnlyFor>
        </Notice>
      )}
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
      {pilot && !overdrawn && (
        <OnlyFor role="researcher" otherwise={<Notice title="This is a pilot on the first two cohorts" />}>
          <Notice title="This is a pilot on the first two cohorts">
            Read a few debates, then{" "}
            <Link href={`/batches/new?from=${batch.id}`} className="link">
              launch the full batch
            </Link>
            .
          </Notice>
        </OnlyFor>
      )}
      <TabLinks
        label="Views of this batch"
        keep={["first", "opponent", "scale"]}
        tabs={[
          ...studyOf({ studies }, batch.kind).reports.tabs.map(({ slug, tab }) => ({
            label: tab,
            href: slug ? `${home}/${slug}` : home,
          })),
          { label: "Cost", href: `${home}/cost` },
          { label: `${capitalise(runs)} →`, href: runsHref(batch.kind, { batch: batch.id }) },
        ]}
      />
      {props.children}
    </>
  );
}
