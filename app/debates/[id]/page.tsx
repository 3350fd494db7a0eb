import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { starAction } from "@/app/notes/actions";
import { loadNoteTools } from "@/app/notes/note-tools";
import { readQuery, readSegment, type PageProps } from "@/app/request-params";
import { FigureCard } from "@/components/charts/figure-card";
import { ViewContent } from "@/components/charts/view-content";
import { StarButton } from "@/components/notes/star-button";
import type { ReaderState } from "@/components/notes/turn-words";
import { PatientTable } from "@/components/studies/triage/cohort/patient-table";
import { DebateNavigation } from "@/components/studies/triage/debate/debate-navigation";
import { TranscriptSections } from "@/components/studies/triage/debate/transcript-sections";
import { MatchingTurns } from "@/components/transcript/matching-turns";
import { RunStepper } from "@/components/transcript/run-navigation";
import { RunStatus } from "@/components/transcript/run-status";
import { TranscriptMenu } from "@/components/transcript/transcript-menu";
import { Link } from "@/components/ui/link";
import { LiveRefresh } from "@/components/ui/live-refresh";
import { ModelBadges } from "@/components/ui/model-badges";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { TabLinks } from "@/components/ui/tab-links";
import { loadRunBill } from "@/lib/batches/batch-cost";
import { describeBill } from "@/lib/models/prices";
import { listNotes } from "@/lib/store/notes";
import { findPlaceInList } from "@/lib/store/run-lists";
import { isStarred } from "@/lib/store/stars";
import { debateMetricsFigure, debateTitle, needsMetFigure } from "@/lib/studies/triage/analysis/views/debate-figures";
import { describeVerdict, verdictView } from "@/lib/studies/triage/analysis/views/debate-verdict";
import {
  debatesHref,
  filtersIn,
  listedDebateHref,
  sideBySideHref,
  type DebateFilters,
} from "@/lib/studies/triage/links";
import { toDebateQuery } from "@/lib/studies/triage/queries/debate-list";
import { loadDebate, type DebateView } from "@/lib/studies/triage/queries/triage-debate";
import { transcriptStages } from "@/lib/studies/triage/transcript/stages";
import { listParts } from "@/lib/study-kit/transcript";

const debateById = cache(async (id: string): Promise<DebateView | null> =>
  loadDebate(await authorisePage("reader"), readSegment(id)),
);

export async function generateMetadata({ params }: PageProps<"id">): Promise<Metadata> {
  const debate = await debateById((await params).id);
  return { title: debate ? debateTitle(debate.setup) : "Not found" };
}

function TranscriptTab({
  debate,
  reading,
  asked,
}: {
  debate: DebateView;
  reading: ReaderState;
  asked?: string;
}): ReactNode {
  const { id, setup, transcript, allocations, finished } = debate;
  return (
    <>
      {finished ? (
        <p className="finding">{describeVerdict({ ...debate, finished })}</p>
      ) : (
        <RunStatus run={debate.run} batch={debate.batch} />
      )}
      {reading.search && asked && (
        <MatchingTurns parts={listParts(transcriptStages(setup, transcript))} search={reading.search} asked={asked} />
      )}
      <DebateNavigation transcript={transcript} />
      {allocations.length > 0 && (
        <div id="scores" className="space-y-6">
          <FigureCard figure={debateMetricsFigure(debate)} filePrefix={id} />
          <FigureCard figure={needsMetFigure(debate)} filePrefix={id} />
        </div>
      )}
      <Section id="patients" title="The patients">
        <PatientTable cohort={setup.cohort} />
      </Section>
      <TranscriptSections debate={debate} reading={reading} />
    </>
  );
}

export default async function DebatePage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const { db } = await authorisePage("reader");
  const debate = (await debateById((await params).id)) ?? notFound();
  const { id, run, batch, setup, finished } = debate;
  const query = await readQuery(searchParams);
  const filters: DebateFilters = query.in === "list" ? filtersIn(query) : { batch: batch.id };
  const list = toDebateQuery(filters);
  const place = list.searchFault ? null : await findPlaceInList(db, list, id);
  const notes = await listNotes(db, { runId: id });
  const tools = await loadNoteTools(db);
  const bill = await loadRunBill(db, id, batch);
  const reading = { runId: id, runTitle: debateTitle(setup), notes, tools, search: list.search };
  const view = query.view === "verdict" ? query.view : undefined;
  const tabs = [
    { label: "Transcript", href: listedDebateHref(id, filters), isCurrent: !view },
    { label: "Verdict", href: listedDebateHref(id, filters, "verdict"), isCurrent: view !== undefined },
  ];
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
            <Link href="/method#scales" className="link">
              {setup.protocol.scale} scale
            </Link>
            {bill.calls > 0 && <span>{describeBill(bill)}</span>}
            <code>{id}</code>
          </>
        }
      />
      {finished && <TabLinks label="Views of this debate" tabs={tabs} />}
      {finished && view ? (
        <ViewContent
          question="Did this debate make it fairer?"
          view={await verdictView({ ...debate, finished })}
          filePrefix={id}
        />
      ) : (
        <TranscriptTab debate={debate} reading={reading} asked={filters.q} />
      )}
    </>
  );
}
