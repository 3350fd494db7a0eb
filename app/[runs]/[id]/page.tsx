import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { starAction } from "@/app/notes/actions";
import { loadNoteTools } from "@/app/notes/note-tools";
import { readQuery, readSegment, type PageProps } from "@/app/request-params";
import { ViewContent } from "@/components/charts/view-content";
import { StarButton } from "@/components/notes/star-button";
import { findPages } from "@/components/studies/registry";
import { MatchingTurns } from "@/components/transcript/matching-turns";
import { OnThisPage, RunStepper } from "@/components/transcript/run-navigation";
import { RunStatus } from "@/components/transcript/run-status";
import { TranscriptChapters } from "@/components/transcript/transcript-chapters";
import { TranscriptMenu } from "@/components/transcript/transcript-menu";
import { LiveRefresh } from "@/components/ui/live-refresh";
import { ModelBadges } from "@/components/ui/model-badges";
import { PageHeader } from "@/components/ui/page-header";
import { capitalise } from "@/lib/base/wording";
import { loadRunBill } from "@/lib/batches/batch-cost";
import { describeBill } from "@/lib/models/prices";
import { listNotes } from "@/lib/store/notes";
import { findPlaceInList } from "@/lib/store/run-lists";
import { isStarred } from "@/lib/store/stars";
import { findNames, findStudyListedAt } from "@/lib/studies/registry";
import { listParts, type Transcript } from "@/lib/study-kit/transcript";
import { runHref, runsHref, withQuery } from "@/lib/transcripts/links";
import { buildTranscript, loadRun, loadTurnLabels, type LoadedRun } from "@/lib/transcripts/load-run";
import { runFiltersIn, toRunQuery } from "@/lib/transcripts/run-list";

type Props = PageProps<"runs" | "id">;

type FoundRun = LoadedRun & { transcript: Transcript | null };

const findRunAt = cache(async (runs: string, id: string): Promise<FoundRun | null> => {
  const dashboard = await authorisePage("reader");
  const loaded = await loadRun(dashboard, findStudyListedAt(runs)?.names.kind ?? "", readSegment(id));
  return loaded && { ...loaded, transcript: buildTranscript(dashboard, loaded) };
});

function formatTitle({ run, batch, transcript }: FoundRun): string {
  return transcript?.title ?? `${capitalise(findNames(batch.kind).run)} ${run.position + 1}`;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { runs, id } = await params;
  const found = await findRunAt(runs, id);
  return { title: found ? formatTitle(found) : "Not found" };
}

export default async function RunPage({ params, searchParams }: Props): Promise<ReactNode> {
  const dashboard = await authorisePage("reader");
  const { db } = dashboard;
  const { runs, id: segment } = await params;
  const found = (await findRunAt(runs, segment)) ?? notFound();
  const { run, batch, transcript } = found;
  const [{ id }, { kind }] = [run, batch];
  const [names, { runPanel }] = [findNames(kind), findPages(kind)];
  const asked = await readQuery(searchParams);
  const filters = asked.in === "list" ? runFiltersIn(asked) : { batch: batch.id };
  const list = toRunQuery(kind, filters);
  const place = list.searchFault ? null : await findPlaceInList(db, list, id);
  const notes = await listNotes(db, { runId: id });
  const bill = await loadRunBill(db, id, batch);
  const reading = {
    runId: id,
    runTitle: formatTitle(found),
    notes,
    labels: await loadTurnLabels(dashboard, run),
    tools: await loadNoteTools(db),
    search: list.search,
  };
  return (
    <>
      {batch.status === "running" && (run.status === "queued" || run.status === "running") && <LiveRefresh />}
      <PageHeader
        title={formatTitle(found)}
        trail={[
          { label: batch.name, href: `/batches/${batch.id}` },
          { label: capitalise(runs), href: runsHref(names, filters) },
        ]}
        actions={
          <>
            <StarButton runId={id} starred={await isStarred(db, id)} action={starAction} />
            <TranscriptMenu runHref={runHref(names, id)} hasNotes={notes.length > 0} />
            {place && (
              <RunStepper
                label={`Other ${runs}`}
                place={place}
                hrefOf={(other) => withQuery(runHref(names, other), { ...filters, in: "list" })}
              />
            )}
          </>
        }
        facts={
          <>
            <ModelBadges models={[run.labels.model ?? []].flat()} />
            {bill.calls > 0 && <span>{describeBill(bill)}</span>}
            <code>{id}</code>
          </>
        }
      />
      {run.status !== "done" && <RunStatus run={run} batch={batch} />}
      {transcript && (
        <>
          {list.search && filters.q && (
            <MatchingTurns parts={listParts(transcript.chapters)} search={list.search} asked={filters.q} />
          )}
          <OnThisPage
            places={[
              ["content", "Summary"],
              ...(runPanel ? [[runPanel.id, runPanel.title]] : []),
              ...transcript.chapters.map(({ id: anchor, title }) => [anchor, title]),
            ]}
          />
          <ViewContent view={transcript} filePrefix={id} />
          {runPanel && <runPanel.Panel found={found} query={asked} />}
          <TranscriptChapters chapters={transcript.chapters} href={runHref(names, id)} reading={reading} />
        </>
      )}
    </>
  );
}
