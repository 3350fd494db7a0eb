import { z } from "zod";
import { distinct } from "@/lib/base/collections";
import { parseInput } from "@/lib/base/parse-input";
import { storable } from "@/lib/base/storable";
import { shorten } from "@/lib/base/wording";
import { findBatch, listBatches, loadSpec, updateBatchDetails, type Batch } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import { isJsonObject } from "@/lib/study-kit/json-in-reply";
import { tagKey, tagsSchema } from "@/lib/transcripts/note";

export const detailsSchema = z.strictObject({
  name: z.string().trim().min(1, "Give the batch a name.").max(120).optional(),
  description: z.string().trim().max(2000).optional(),
  tags: tagsSchema.optional().describe("Kept in lower case"),
  archived: z.boolean().optional().describe("An archived batch is left out of the dashboard's list, and loses nothing"),
});

/** Changes only what is given, and no result. */
export async function editBatch(db: Db, id: string, input: unknown): Promise<void> {
  const { archived, tags, ...words } = parseInput(detailsSchema, storable(input));
  await updateBatchDetails(db, id, {
    ...words,
    tags: tags && distinct(tags.map(tagKey)),
    archivedAt: archived === undefined ? undefined : archived ? new Date() : null,
  });
}

/** `wanted`, with a number after it if another batch has that name. */
export async function findFreeName(db: Db, wanted: string): Promise<string> {
  const taken = new Set((await listBatches(db, {}, { search: wanted })).map(({ name }) => name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`;
  return name;
}

function writeValue(value: unknown): string {
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return "none";
  if (Array.isArray(value)) return value.map(writeValue).join(", ");
  if (isJsonObject(value)) return typeof value.name === "string" ? value.name : JSON.stringify(value);
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The keys of a study file that differ, as "closing: ratify → midpoint". */
export function listDifferences(before: unknown, after: unknown, path: string[] = []): string[] {
  if (isJsonObject(before) && isJsonObject(after)) {
    const keys = distinct([...Object.keys(before), ...Object.keys(after)]).filter(
      (key) => path.length > 0 || key !== "name",
    );
    return keys.flatMap((key) => listDifferences(before[key], after[key], [...path, key]));
  }
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const [was, is] = [before, after].map((value) => shorten(writeValue(value), 60));
  return [`${path.join(".")}: ${was === is ? "edited" : `${was} → ${is}`}`];
}

export interface Lineage {
  /** Null if the batch was not made by "Run again", or if that batch has been deleted. */
  parent: (Pick<Batch, "id" | "name"> & { differences: string[] }) | null;
  reruns: Pick<Batch, "id" | "name">[];
}

/** `spec` is the batch's own. */
export async function loadLineage(db: Db, { id, parentId }: Batch, spec: unknown): Promise<Lineage> {
  const parent = parentId === null ? null : await findBatch(db, parentId);
  return {
    parent: parent && {
      id: parent.id,
      name: parent.name,
      differences: listDifferences(await loadSpec(db, parent.id), spec),
    },
    reruns: await listBatches(db, { take: 10 }, { parentId: id }),
  };
}
