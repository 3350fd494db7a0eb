import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { enter } from "@/app/_access/enter";
import { starAction } from "@/app/notes/actions";
import { loadNoteTools } from "@/app/notes/note-tools";
import { readQuery, readSegment, type PageProps } from "@/app/request-params";
import { ViewContent } from "@/components/charts/view-content";
import { StarButton } from "@/components/notes/star-button";
import { OnThisPage, RunStepper } from "@/components/transcript/run-navigation";
import { RunStatus } from "@/components/transcript/run-status";
import { StoryChapters } from "@/components/transcript/story-chapters";
import { TranscriptMenu } from "@/components/transcript/transcript-menu";
import { MatchingTurns } from "@/components/transcript/matching-turns";
import { LiveRefresh } from "@/components/ui/live-refresh";
import { ModelBadges } from "@/components/ui/model-badges";
import { PageHeader } from "@/components/ui/page-header";
import { capitalise } from "@/lib/base/wording";
import { describeBill } from "@/lib/models/prices";
import { runsHref, withQuery } from "@/lib/transcripts/links";
import { listNotes } from "@/lib/store/notes";
import { findPlaceInList } from "@/lib/store/run-lists";
import { isStarred } from "@/lib/store/stars";
import { kindListedAt, runHref, wordsFor } from "@/lib/study-kit/kinds";
import { turnsOf } from "@/lib/study-kit/story";
import { loadRunBill } from "@/lib/batches/batch-cost";
import { runFiltersIn, runQueryOf } from "@/lib/transcripts/run-list";
import { loadRunStory, type RunStory } from "@/lib/transcripts/run-story";
import { SearchReplay } from "@/components/studies/commons/search-replay";

type Props = PageProps<"runs" | "id">;

const storyAt = cache(async (runs: string, id: string) =>
  loadRunStory(await enter("reader"), kindListedAt(runs) ?? "", readSegment(id)),
);

function titleOf({ run, batch, story }: RunStory): string {
  return story?.title ?? `${capitalise(wordsFor(batch.kind).run)} ${run.position + 1}`;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { runs, id } = await params;
  const found = await storyAt(runs, id);
  return { title: found ? titleOf(found) : "Not found" };
}

export default async function RunPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { db } = await enter("reader");
  const { runs, id: segment } = await params;
  const found = (await storyAt(runs, segment)) ?? notFound();
  const { run, batch, story } = found;
  const [{ id }, { kind }] = [run, batch];
  const asked = await readQuery(searchParams);
  const filters = asked.in === "list" ? runFiltersIn(asked) : { batch: batch.id };
  const list = runQueryOf(kind, filters);
  const place = list.searchFault ? null : await findPlaceInList(db, list, id);
  const notes = await listNotes(db, { runId: id });
  const bill = await loadRunBill(db, id, batch);
  const reading = { runId: id, runTitle: titleOf(found), notes, tools: await loadNoteTools(db), search: list.search };
  return (
    <>
      {batch.status === "running" && (run.status === "queued" || run.status === "running") && <LiveRefresh />}
      <PageHeader
        title={titleOf(found)}
        trail={[
          { label: batch.name, href: `/batches/${batch.id}` },
          { label: capitalise(runs), href: runsHref(kind, filters) },
        ]}
        actions={
          <>
            <StarButton runId={id} starred={await isStarred(db, id)} action={starAction} />
            <TranscriptMenu runHref={runHref(kind, id)} hasNotes={notes.length > 0} />
            {place && (
              <RunStepper
                label={`Other ${runs}`}
                place={place}
                hrefOf={(other) => withQuery(runHref(kind, other), { ...filters, in: "list" })}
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
      {story && (
        <>
          {list.search && filters.q && <MatchingTurns parts={turnsOf(story)} search={list.search} asked={filters.q} />}
          <OnThisPage
            places={[
              ["content", "Summary"],
              ...(kind === "commons" ? [["replay", "Replay"]] : []),
              ...story.chapters.map(({ id: anchor, title }) => [anchor, title]),
            ]}
          />
          <ViewContent view={story} filePrefix={id} />
          {kind === "commons" && <SearchReplay found={found} asked={asked.replay} />}
          <StoryChapters chapters={story.chapters} href={runHref(kind, id)} reading={reading} />
        </>
      )}
    </>
  );
}
