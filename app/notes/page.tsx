import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { PAGE_SIZE, readPage, readQuery, type PageProps } from "@/app/request-params";
import { NoteList } from "@/components/notes/note-list";
import { BidiText } from "@/components/ui/bidi";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Menu } from "@/components/ui/menu";
import { ModelBadges } from "@/components/ui/model-badges";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { QuerySelect } from "@/components/ui/query-select";
import { distinct } from "@/lib/base/collections";
import { formatCount, pluralise } from "@/lib/base/wording";
import { listBatches } from "@/lib/store/batches";
import { countNotes, countTags, listNotes } from "@/lib/store/notes";
import { findNames } from "@/lib/studies/registry";
import { noteHref, notesHref, runsHref, withQuery } from "@/lib/transcripts/links";
import { tagKey, type Note, type TagCount } from "@/lib/transcripts/note";
import { loadNoteTools } from "./note-tools";

export const metadata = { title: "Notes" };

function TagLinks({ counts, tag, batch }: { counts: TagCount[]; tag?: string; batch?: string }): ReactNode {
  return (
    <nav aria-label="Tags" className="flex flex-wrap gap-1.5">
      <Link href={notesHref({ batch })} aria-current={tag ? undefined : "true"} className="tag">
        All notes
      </Link>
      {counts.map(({ name, count }) => (
        <Link
          key={name}
          href={notesHref({ tag: name, batch })}
          aria-current={tagKey(name) === tagKey(tag ?? "") ? "true" : undefined}
          className="tag"
        >
          {name} <span className="font-normal tabular-nums">({formatCount(count)})</span>
        </Link>
      ))}
    </nav>
  );
}

function NoteSource({ note }: { note: Note }): ReactNode {
  return (
    <header className="space-y-0.5">
      <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
        <h2 className="min-w-0 font-semibold">
          <a href={noteHref(findNames(note.kind), note)} className="link">
            <BidiText>{note.heading}</BidiText>
          </a>
        </h2>
        <ModelBadges models={[note.model]} />
      </div>
      <p className="text-[0.8125rem] text-muted">
        <BidiText>{note.runTitle}</BidiText> · <bdi>{note.batchName}</bdi> · <code>{note.runId}</code>
      </p>
    </header>
  );
}

export default async function NotesPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { db } = await authorisePage("reader");
  const { tag, batch, page: asked } = await readQuery(searchParams);
  const { page, ...range } = readPage(asked);
  if ((await countNotes(db, {})) === 0) {
    return (
      <>
        <PageHeader title="Notes" />
        <EmptyState title="No notes yet">
          <Link href="/debates" className="link">
            Open a debate
          </Link>{" "}
          and select some words in a turn to attach a note and tags.
        </EmptyState>
      </>
    );
  }
  const filters = { tag, batch };
  const total = await countNotes(db, filters);
  const notes = await listNotes(db, filters, { ...range, newestFirst: true });
  const tools = await loadNoteTools(db);
  const batches = (await listBatches(db)).map(({ id, name }) => ({ value: id, label: `${name} (${id})` }));
  const exports = [
    { label: "CSV", hint: "A row for each note", href: withQuery("/notes/export", { ...filters, format: "csv" }) },
    { label: "Markdown", hint: "Grouped by debate", href: withQuery("/notes/export", { ...filters, format: "md" }) },
  ];
  return (
    <>
      <PageHeader
        title="Notes"
        facts={
          <span role="status">
            <BidiText>{`${pluralise(total, "note")}${tag ? ` tagged “${tag}”` : ""}`}</BidiText>
          </span>
        }
        actions={total > 0 && <Menu label="Export" items={exports} />}
      />
      <div className="grid grid-cols-1 items-start gap-x-10 gap-y-6 lg:grid-cols-[17rem_minmax(0,50rem)]">
        <div role="search" aria-label="Filters" className="space-y-4">
          <QuerySelect name="batch" label="Batch" choices={batches} anyLabel="Any" />
          <TagLinks counts={await countTags(db, batch)} {...filters} />
          {tag &&
            distinct(notes.map(({ kind }) => kind)).map((kind) => (
              <Link key={kind} href={runsHref(findNames(kind), filters)} className="link block text-sm">
                List the {findNames(kind).runs} with this tag
              </Link>
            ))}
        </div>
        <div className="space-y-4">
          <NoteList entries={notes.map((note) => ({ note, source: <NoteSource note={note} /> }))} tools={tools} />
          {notes.length === 0 && <EmptyState title="No note matches">Choose another tag, batch or page.</EmptyState>}
          <Pager
            page={page}
            pageSize={PAGE_SIZE}
            total={total}
            hrefOf={(number) => notesHref({ ...filters, page: String(number) })}
          />
        </div>
      </div>
    </>
  );
}
