import { mayDeleteNote, mayEditNote, SOLE_USER, type Viewer } from "@/lib/access/roles";
import { InputError } from "@/lib/base/input-error";
import {
  tagKey,
  type NewNote,
  type Note,
  type NoteContent,
  type NoteEdit,
  type TagCount,
} from "@/lib/transcripts/note";
import type { Db } from "./database";
import type { Prisma } from "./generated/client";

export interface NoteFilters {
  tag?: string;
  batch?: string;
  runId?: string;
}

function buildWhere({ tag, batch, runId }: NoteFilters): Prisma.NoteWhereInput {
  return { runId, ...(batch && { run: { batchId: batch } }), ...(tag && { tags: { some: { key: tagKey(tag) } } }) };
}

/** A tag that another note already has keeps that note's spelling. */
async function replaceTags(tx: Prisma.TransactionClient, noteId: string, names: string[]): Promise<void> {
  await tx.noteTag.deleteMany({ where: { noteId } });
  const inUse = await tx.noteTag.groupBy({ by: ["key", "name"], where: { key: { in: names.map(tagKey) } } });
  const data = names.map((name) => ({
    noteId,
    key: tagKey(name),
    name: inUse.find(({ key }) => key === tagKey(name))?.name ?? name,
  }));
  await tx.noteTag.createMany({ data, skipDuplicates: true });
}

async function checkWriter(
  tx: Prisma.TransactionClient,
  id: string,
  isAllowed: (note: { authorId: string | null }) => boolean,
): Promise<void> {
  const note = await tx.note.findUnique({ where: { id }, select: { author: true, authorId: true } });
  if (note && !isAllowed(note))
    throw InputError.at("", `This note is ${note.author ? `by ${note.author}` : "not yours"}. Add one of your own.`);
}

export function addNote(db: Db, { tags, ...note }: NewNote, viewer: Viewer = SOLE_USER): Promise<void> {
  return db.$transaction(async (tx) => {
    await checkWriter(tx, note.id, (stored) => mayEditNote(viewer, stored));
    if ((await tx.run.count({ where: { id: note.runId } })) === 0)
      throw InputError.at("", "This run no longer exists.");
    await tx.note.upsert({
      where: { id: note.id },
      create: { ...note, author: viewer.person?.name, authorId: viewer.person?.id },
      update: { ...note, version: { increment: 1 } },
    });
    await replaceTags(tx, note.id, tags);
  });
}

function saysTheSame(stored: { text: string; tags: { key: string }[] }, { text, tags }: NoteContent): boolean {
  const keys = new Set(tags.map(tagKey));
  return stored.text === text && stored.tags.length === keys.size && stored.tags.every(({ key }) => keys.has(key));
}

export function editNote(db: Db, { id, version, ...content }: NoteEdit, viewer: Viewer = SOLE_USER): Promise<void> {
  return db.$transaction(async (tx) => {
    await checkWriter(tx, id, (stored) => mayEditNote(viewer, stored));
    const { count } = await tx.note.updateMany({
      where: { id, version },
      data: { text: content.text, version: version + 1 },
    });
    if (count > 0) return replaceTags(tx, id, content.tags);
    const stored = await tx.note.findUnique({ where: { id }, include: { tags: true } });
    // Not a conflict: the same edit was resent because its response was lost.
    if (stored && saysTheSame(stored, content)) return;
    const event = stored ? "changed" : "deleted";
    throw InputError.at("", `This note was ${event} in another window. Copy what you typed, then reload the page.`);
  });
}

export async function deleteNote(db: Db, id: string, viewer: Viewer = SOLE_USER): Promise<void> {
  await checkWriter(db, id, (stored) => mayDeleteNote(viewer, stored));
  await db.note.deleteMany({ where: { id } });
}

export async function listNotes(
  db: Db,
  filters: NoteFilters,
  { skip, take, newestFirst = false }: { skip?: number; take?: number; newestFirst?: boolean } = {},
): Promise<Note[]> {
  const rows = await db.note.findMany({
    where: buildWhere(filters),
    omit: { position: true },
    include: {
      tags: { select: { name: true }, orderBy: { key: "asc" } },
      run: { select: { batch: { select: { id: true, name: true, kind: true } } } },
    },
    orderBy: { position: newestFirst ? "desc" : "asc" },
    skip,
    take,
  });
  return rows.map(({ run: { batch }, tags, createdAt, ...note }) => ({
    ...note,
    tags: tags.map(({ name }) => name),
    createdAt: createdAt.toISOString(),
    batchId: batch.id,
    batchName: batch.name,
    kind: batch.kind,
  }));
}

export function countNotes(db: Db, filters: NoteFilters): Promise<number> {
  return db.note.count({ where: buildWhere(filters) });
}

/** How many notes have each tag, the commonest first. */
export async function countTags(db: Db, batch?: string): Promise<TagCount[]> {
  const groups = await db.noteTag.groupBy({
    by: ["key"],
    where: { note: buildWhere({ batch }) },
    _count: true,
    _min: { name: true },
    orderBy: [{ _count: { key: "desc" } }, { key: "asc" }],
  });
  return groups.map(({ key, _min, _count }) => ({ name: _min.name ?? key, count: _count }));
}
