import { ModelHistory } from "@/lib/models/model-gateway";
import { canonicalModel } from "@/lib/models/model-name";
import { computeBill, type Bill } from "@/lib/models/prices";
import type { EmbeddingReply, ModelReply, ModelRequest } from "@/lib/models/provider";
import type { CallControl, CompletedCall } from "@/lib/models/send-call";
import type { Db } from "@/lib/store/database";
import type { Charge } from "@/lib/store/journal-entries";
import { loadPrices } from "@/lib/store/prices";
import { addTrialCall, listTrialCalls } from "@/lib/store/spending";
import type { Embed } from "@/lib/study-kit/protocol";
import { chargeForReply, chargeForTry, estimateEmbedding, estimateReply, toSpending, type Estimate } from "./charge";
import type { Engine } from "./engine";
import { mismatchIn, type EmbedTexts } from "./vector-store";

export const NEVER = new AbortController().signal;
/** Somebody is waiting at the page, so a fault is reported after one more try. */
const TRIES = 2;

/** At today's prices. */
export async function billTrials(db: Db, charges?: Charge[]): Promise<Bill> {
  return computeBill((charges ?? (await listTrialCalls(db))).flatMap(toSpending), await loadPrices(db));
}

/** Calls models outside any batch, for a search or a trial turn. It keeps the charges and the vectors, and no reply. */
export class TrialCaller {
  readonly charges: Charge[] = [];
  embeddingCalls = 0;

  constructor(private readonly engine: Pick<Engine, "models" | "vectors" | "database">) {}

  complete(request: ModelRequest): Promise<CompletedCall<ModelReply>> {
    return this.pay(estimateReply(request), (control) =>
      this.engine.models.complete(request, { ...control, history: new ModelHistory(), waivers: [] }),
    );
  }

  readonly embed: Embed = async (comparison, choose) => {
    const { models, vectors } = this.engine;
    const embedTexts: EmbedTexts = async (texts) => {
      const request = { model: comparison.model, texts };
      const { reply } = await this.pay(estimateEmbedding(request), (control) => models.embed(request, control));
      this.embeddingCalls++;
      return reply.vectors;
    };
    const compared = {
      kept: await vectors.getVectors(comparison, { embedTexts, owner: this, withRetry: (work) => work() }),
      query: await embedTexts(comparison.query),
    };
    const fault = mismatchIn(comparison.model, compared);
    if (fault) throw fault;
    return choose(compared);
  };

  private async pay<Reply extends ModelReply | EmbeddingReply>(
    asked: Estimate,
    send: (control: CallControl) => Promise<CompletedCall<Reply>>,
  ): Promise<CompletedCall<Reply>> {
    const estimate = { ...asked, model: canonicalModel(asked.model) };
    const bill = (charge: Charge): Promise<void> => {
      this.charges.push(charge);
      return addTrialCall(this.engine.database.db, charge);
    };
    const call = await send({
      stop: NEVER,
      abort: NEVER,
      tries: TRIES,
      begin: () =>
        Promise.resolve({
          fail: ({ details, message }) => bill(chargeForTry(estimate, details.cost, message)),
          billCheck: (usage) => bill(chargeForTry(estimate, usage)),
        }),
    });
    await bill(chargeForReply(estimate, call.reply, call.durationMs));
    return call;
  }
}
