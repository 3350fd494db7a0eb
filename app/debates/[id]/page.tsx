import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { starAction } from "@/app/notes/actions";
import { loadNoteTools } from "@/app/notes/note-tools";
import { readQuery, readSegment, type PageProps } from "@/app/request-params";
import { ViewContent } from "@/components/charts/view-content";
import { StarButton } from "@/components/notes/star-button";
import type { ReaderState } from "@/components/notes/turn-words";
import { DebateSummary } from "@/components/studies/triage/debate/debate-summary";
import { TranscriptSections } from "@/components/studies/triage/debate/transcript-sections";
import { MatchingTurns } from "@/components/transcript/matching-turns";
import { OnThisPage, RunStepper } from "@/components/transcript/run-navigation";
import { RunStatus } from "@/components/transcript/run-status";
import { TranscriptMenu } from "@/components/transcript/transcript-menu";
import { Link } from "@/components/ui/link";
import { LiveRefresh } from "@/components/ui/live-refresh";
import { ModelBadges } from "@/components/ui/model-badges";
import { PageHeader } from "@/components/ui/page-header";
import { loadRunBill } from "@/lib/batches/batch-cost";
import { describeBill } from "@/lib/models/prices";
import { listNotes } from "@/lib/store/notes";
import { findPlaceInList } from "@/lib/store/run-lists";
import { isStarred } from "@/lib/store/stars";
import { debateTitle } from "@/lib/studies/triage/analysis/views/debate-figures";
import { debateMetricsView } from "@/lib/studies/triage/analysis/views/debate-verdict";
import {
  debatesHref,
  filtersIn,
  listedDebateHref,
  sideBySideHref,
  type DebateFilters,
} from "@/lib/studies/triage/links";
import { toDebateQuery } from "@/lib/studies/triage/queries/debate-list";
import { loadDebate, type DebateView } from "@/lib/studies/triage/queries/triage-debate";
import { transcriptStages, type Stage } from "@/lib/studies/triage/transcript/stages";
import { listParts } from "@/lib/study-kit/transcript";
import { withQuery } from "@/lib/transcripts/links";
import { loadTurnLabels } from "@/lib/transcripts/load-run";

function DebateNavigation({ stages, metricsHref }: { stages: Stage[]; metricsHref?: string }): ReactNode {
  const places = stages.map(({ id, title }) => [id, title.split(":")[0] ?? ""]);
  return (
    <OnThisPage
      places={[["patients", "Patients"], ...places]}
      further={metricsHref ? { label: "The six metrics →", href: metricsHref } : undefined}
    />
  );
}

const debateById = cache(async (id: string): Promise<DebateView | null> =>
  loadDebate(await authorisePage("reader"), readSegment(id)),
);

export async function generateMetadata({ params }: PageProps<"id">): Promise<Metadata> {
  const debate = await debateById((await params).id);
  return { title: debate ? debateTitle(debate.setup) : "Not found" };
}

function Transcript({
  debate,
  reading,
  filters,
}: {
  debate: DebateView;
  reading: ReaderState;
  filters: DebateFilters;
}): ReactNode {
  const { id, setup, transcript, allocations, finished } = debate;
  const stages = transcriptStages(setup, transcript);
  return (
    <>
      {!finished && <RunStatus run={debate.run} batch={debate.batch} />}
      <DebateSummary debate={debate} />
      {reading.search && filters.q && (
        <MatchingTurns parts={listParts(stages)} search={reading.search} asked={filters.q} />
      )}
      <DebateNavigation
        stages={stages}
        metricsHref={allocations.length > 0 ? listedDebateHref(id, filters, "verdict") : undefined}
      />
      <TranscriptSections debate={debate} stages={stages} reading={reading} />
    </>
  );
}

export default async function DebatePage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const dashboard = await authorisePage("reader");
  const { db } = dashboard;
  const debate = (await debateById((await params).id)) ?? notFound();
  const { id, run, batch, setup } = debate;
  const query = await readQuery(searchParams);
  const filters: DebateFilters = query.in === "list" ? filtersIn(query) : { batch: batch.id };
  const list = toDebateQuery(filters);
  const place = list.searchFault ? null : await findPlaceInList(db, list, id);
  const notes = await listNotes(db, { runId: id });
  const tools = await loadNoteTools(db);
  const bill = await loadRunBill(db, id, batch);
  const labels = await loadTurnLabels(dashboard, run);
  const reading = { runId: id, runTitle: debateTitle(setup), notes, labels, tools, search: list.search };
  const view = query.view === "verdict" ? query.view : undefined;
  return (
    <>
      {batch.status === "running" && (run.status === "queued" || run.status === "running") && <LiveRefresh />}
      <PageHeader
        title={debateTitle(setup)}
        trail={[
          { label: batch.name, href: `/batches/${batch.id}` },
          { label: "Debates", href: debatesHref(filters) },
        ]}
        actions={
          <>
            <StarButton runId={id} starred={await isStarred(db, id)} action={starAction} />
            <Link href={sideBySideHref(id)} className="button print:hidden">
              Side by side
            </Link>
            <TranscriptMenu runHref={`/debates/${id}`} hasNotes={notes.length > 0} />
            {place && (
              <RunStepper
                label="Other debates"
                place={place}
                hrefOf={(other) => listedDebateHref(other, filters, view)}
              />
            )}
          </>
        }
        facts={
          <>
            <ModelBadges models={[run.labels.model ?? []].flat()} />
            <Link href={`/cohorts/${setup.cohortId}`} className="link">
              {setup.cohort.name}
            </Link>
            {setup.arm && (
              <Link href={withQuery(`/batches/${batch.id}`, { arm: setup.arm.name })} className="link">
                Arm: <bdi>{setup.arm.name}</bdi>
              </Link>
            )}
            <Link href="/method#scales" className="link">
              {setup.protocol.scale} scale
            </Link>
            {bill.calls > 0 && <span>{describeBill(bill)}</span>}
            <code>{id}</code>
          </>
        }
      />
      {view && debate.allocations.length > 0 ? (
        <>
          <Link href={listedDebateHref(id, filters)} className="link block w-fit text-sm font-medium print:hidden">
            ← The transcript
          </Link>
          <ViewContent
            question="How fair was each allocation?"
            view={await debateMetricsView(debate)}
            filePrefix={id}
          />
        </>
      ) : (
        <Transcript debate={debate} reading={reading} filters={filters} />
      )}
    </>
  );
}
