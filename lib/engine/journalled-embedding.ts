import { randomUUID } from "node:crypto";
import { isProviderFault, ProviderFault } from "@/lib/models/provider-fault";
import type { Charge } from "@/lib/store/journal-entries";
import type { ComparedVectors, Comparison } from "@/lib/study-kit/protocol";
import type { LiveWork } from "./run-tools";
import { StepLedger, type StepAddress } from "./step-ledger";
import { mismatchIn } from "./vector-store";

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
  { vectors, caller, writer, databaseRetry }: LiveWork,
  address: StepAddress,
  ledger: StepLedger,
  comparison: Comparison,
  keep: (compared: ComparedVectors, charge: Charge) => Promise<Value>,
): Promise<Value> {
  const { model } = comparison;
  /** Never replayed, and under a new name each time, so that a request repeated after a crash is billed as well. */
  const bill = (name: string, charge: Charge, reply: unknown): Promise<unknown> =>
    writer.write(
      {
        ...address,
        ...charge,
        step: `${address.step}/${name}/${randomUUID()}`,
        request: null,
        requestHash: null,
        reply: JSON.stringify(reply),
      },
      [],
    );

  const kept = await vectors.getVectors(comparison, {
    owner: caller,
    withRetry: (work) => databaseRetry.run(work),
    embedTexts: (texts) =>
      caller
        .embed(
          { model, texts },
          new StepLedger(writer, { ...address, step: `${address.step}/texts` }, null),
          (reply, charge) => bill("texts", charge, { embedded: texts.length }).then(() => reply.vectors),
        )
        .catch(asPause),
  });
  return caller.embed({ model, texts: comparison.query }, ledger, async (reply, charge) => {
    const compared = { kept, query: reply.vectors };
    const fault = mismatchIn(model, compared);
    if (!fault) return keep(compared, charge);
    await bill("unused", charge, null);
    throw fault;
  });
}
