import { randomUUID } from "node:crypto";
import { storable } from "@/lib/base/storable";
import type { CompletedCall } from "@/lib/models/model-gateway";
import type { EmbeddingReply } from "@/lib/models/provider";
import { isProviderFault, ProviderFault } from "@/lib/models/provider-fault";
import type { NewJournalEntry } from "@/lib/store/journal-entries";
import type { Comparison, ComparedVectors } from "@/lib/study/study-kind";
import { tokenCount } from "./journalled-request";
import type { LiveWork } from "./run-tools";
import { mismatchIn } from "./vector-store";

type Bill = Pick<NewJournalEntry, "model" | "inputTokens" | "outputTokens" | "retries" | "durationMs">;

function billOf(model: string, { reply, retries, durationMs }: CompletedCall<EmbeddingReply>): Bill {
  return { model, inputTokens: tokenCount(reply.inputTokens), outputTokens: 0, retries: storable(retries), durationMs };
}

/** Every run needs the same texts, so a request for them that is rejected would fail them all. */
function asPause(error: unknown): never {
  if (!isProviderFault(error) || error.remedy !== "fail") throw error;
  throw new ProviderFault(
    `The passages could not be embedded. Check that the model is an embedding model. ${error.message}`,
    "pause",
  );
}

/** Journals each request for kept texts under the run that made it, and gives the query's bill for its own step. */
export async function embedForRun(
  { vectors, embed, writer }: LiveWork,
  { step, ...run }: Pick<NewJournalEntry, "runId" | "batchId" | "step">,
  comparison: Comparison,
): Promise<{ compared: ComparedVectors; bill: Bill }> {
  const { model } = comparison;
  const kept = await vectors.vectorsOf(comparison, async (texts) => {
    const call = await embed({ model, texts }).catch(asPause);
    // Never replayed, and under a new name each time, so that a request repeated after a crash is billed as well.
    const entry = { ...run, step: `${step}/texts/${randomUUID()}`, request: null, requestHash: null };
    await writer.write({ ...entry, ...billOf(model, call), reply: JSON.stringify({ embedded: texts.length }) }, []);
    return call.reply.vectors;
  });
  const call = await embed({ model, texts: comparison.query });
  const compared = { kept, query: call.reply.vectors };
  const fault = mismatchIn(model, compared);
  if (!fault) return { compared, bill: billOf(model, call) };
  const unused = { ...run, step: `${step}/unused/${randomUUID()}`, request: null, requestHash: null, reply: "null" };
  await writer.write({ ...unused, ...billOf(model, call) }, []);
  throw fault;
}
