import { randomUUID } from "node:crypto";
import type { CompletedCall } from "@/lib/models/model-gateway";
import type { EmbeddingReply } from "@/lib/models/provider";
import { isProviderFault, ProviderFault } from "@/lib/models/provider-fault";
import type { NewJournalEntry } from "@/lib/store/journal-entries";
import type { Comparison, ComparedVectors } from "@/lib/study/study-kind";
import { chargeOf, type Charge } from "./charge";
import type { LiveWork } from "./run-tools";
import { mismatchIn } from "./vector-store";

function embeddingCharge(model: string, call: CompletedCall<EmbeddingReply>): Charge {
  return chargeOf(model, call, { input: call.reply.inputTokens, output: 0, cacheRead: null, cacheWrite: null });
}

/** Every run needs the same texts, so a request for them that is rejected would fail them all. */
function asPause(error: unknown): never {
  if (!isProviderFault(error) || error.remedy !== "fail") throw error;
  throw new ProviderFault(
    `The passages could not be embedded. Check that the model is an embedding model. ${error.message}`,
    "pause",
  );
}

/** Journals each request for kept texts under the run that made it, and hands the query's charge to `keep`. */
export async function embedForRun<Value>(
  { vectors, caller, writer, patience }: LiveWork,
  { step, ...run }: Pick<NewJournalEntry, "runId" | "batchId" | "step">,
  comparison: Comparison,
  keep: (compared: ComparedVectors, charge: Charge) => Promise<Value>,
): Promise<Value> {
  const { model } = comparison;
  /** Never replayed, and under a new name each time, so that a request repeated after a crash is billed as well. */
  const bill = (name: string, call: CompletedCall<EmbeddingReply>, reply: unknown): Promise<unknown> =>
    writer.write(
      {
        ...run,
        step: `${step}/${name}/${randomUUID()}`,
        request: null,
        requestHash: null,
        ...embeddingCharge(model, call),
        reply: JSON.stringify(reply),
      },
      [],
    );

  const kept = await vectors.vectorsOf(comparison, {
    until: (work) => patience.until(work),
    buy: (texts) =>
      caller
        .embed({ model, texts }, (call) =>
          bill("texts", call, { embedded: texts.length }).then(() => call.reply.vectors),
        )
        .catch(asPause),
  });
  return caller.embed({ model, texts: comparison.query }, async (call) => {
    const compared = { kept, query: call.reply.vectors };
    const fault = mismatchIn(model, compared);
    if (!fault) return keep(compared, embeddingCharge(model, call));
    await bill("unused", call, null);
    throw fault;
  });
}
