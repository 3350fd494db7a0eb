import { hasEnded } from "@/lib/base/batch-status";
import { contentHash } from "@/lib/base/content-hash";
import { shorten } from "@/lib/base/wording";
import { getStudy, type Engine } from "@/lib/engine/engine";
import { findBatch, listBatches, loadSpec } from "@/lib/store/batches";
import { countTags, listNotes } from "@/lib/store/notes";
import {
  getCodebook,
  LONGEST_EXAMPLE,
  MOST_CODES,
  MOST_EXAMPLES,
  type Code,
  type Codebook,
} from "@/lib/studies/coding/codebook";
import { codingSpecSchema } from "@/lib/studies/coding/spec";

const RECENT = { take: 100 };

export interface FormChoices {
  batches: { value: string; label: string }[];
  codebooks: { label: string; codebook: Codebook }[];
  /** A code for each tag on the batch's own notes, since examples are sent to the judge. The user writes the question. */
  fromTags: Code[];
}

export async function loadFormChoices(engine: Engine, chosenId: string): Promise<FormChoices> {
  const { db } = engine.database;
  const [chosen, recent] = [await findBatch(db, chosenId), await listBatches(db, RECENT, { isArchived: false })];
  const finished = recent.filter(
    (one) => one.id !== chosenId && getStudy(engine, one.kind).presentation.conversation && hasEnded(one),
  );
  const codebooks = new Map<string, FormChoices["codebooks"][number]>();
  for (const { id, name } of await listBatches(db, RECENT, { kind: "coding" })) {
    const codebook = getCodebook(codingSpecSchema.parse(await loadSpec(db, id)).codebook);
    if (!codebooks.has(contentHash(codebook)))
      codebooks.set(contentHash(codebook), { label: `${codebook.name}, from ${name} (${id})`, codebook });
  }
  const fromTags: Code[] = [];
  for (const { name } of (chosen ? await countTags(db, chosen.id) : []).slice(0, MOST_CODES)) {
    const notes = await listNotes(db, { tag: name, batch: chosenId }, { skip: 0, take: MOST_EXAMPLES });
    const examples = notes.flatMap(({ quotation, start }) =>
      start === null ? [] : shorten(quotation, LONGEST_EXAMPLE - 1),
    );
    fromTags.push({ name, question: "", examples });
  }
  return {
    batches: [...(chosen ? [chosen] : []), ...finished].map(({ id, name }) => ({
      value: id,
      label: `${name} (${id})`,
    })),
    codebooks: [...codebooks.values()],
    fromTags,
  };
}
