import { z } from "zod";
import { distinct } from "@/lib/base/collections";
import { listDifferences } from "@/lib/base/list-differences";
import { parseInput } from "@/lib/base/parse-input";
import { storable } from "@/lib/base/storable";
import { findBatch, listBatches, loadSpec, updateBatchDetails, type Batch } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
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
      differences: listDifferences({ ...((await loadSpec(db, parent.id)) as object), ...parent.amendments }, spec),
    },
    reruns: await listBatches(db, { take: 10 }, { parentId: id }),
  };
}
