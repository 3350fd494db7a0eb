import { setMaxListeners } from "node:events";
import { storableText } from "@/lib/base/storable";
import type { CallControl, CompletedCall, Pass } from "@/lib/models/model-gateway";
import { billOf, whyOverBudget } from "@/lib/models/prices";
import type { EmbeddingReply, EmbeddingRequest, ModelRequest } from "@/lib/models/provider";
import { isProviderFault } from "@/lib/models/provider-fault";
import { addWarning, pauseBatch, type Batch } from "@/lib/store/batches";
import { loadSpending } from "@/lib/store/spending";
import type { Engine } from "./engine";
import type { CallGate } from "./limits/call-gate";
import type { Patience } from "./patience";

/** Stores a call's reply. The call keeps its place until then, so a crash or a budget costs at most the places. */
export type Keep<Reply, Value> = (call: CompletedCall<Reply>) => Promise<Value>;

/** Makes one batch's paid calls, within its limits and its budget, and pauses it when no call can succeed. */
export class BatchCaller {
  private readonly stopping = new AbortController();
  private readonly aborting = new AbortController();
  private readonly refusedSettings = new Set<string>();
  private readonly warnings = new Set<string>();
  /** Resolves once a pause is in the database. */
  pausing: Promise<void> = Promise.resolve();

  /** `batch` is replaced as it changes, since its budget may. */
  constructor(
    public batch: Batch,
    private readonly parts: { engine: Engine; gate: CallGate; patience: Patience },
  ) {
    setMaxListeners(0, this.stopping.signal, this.aborting.signal);
  }

  get stopped(): AbortSignal {
    return this.stopping.signal;
  }

  /** Starts no further call. Those in flight are paid for, so they finish and are journalled. */
  stop(): void {
    this.stopping.abort();
  }

  abort(): void {
    this.stop();
    this.aborting.abort();
  }

  pause(reason: string): void {
    if (this.stopped.aborted) return;
    const { engine, patience } = this.parts;
    this.stop();
    engine.log.info({ batch: this.batch.id, reason }, "Batch paused");
    this.pausing = patience
      .until(() => pauseBatch(engine.database.db, this.batch.id, storableText(reason)))
      .catch(engine.reportError);
  }

  async complete<Value>(request: ModelRequest, keep: Keep<CompletedCall["reply"], Value>): Promise<Value> {
    const call = await this.pay((control) => this.parts.engine.models.complete(request, control));
    // The warning first, so that no crash can leave a reply that was made without a setting unmarked.
    return this.warn(call.reply.warnings ?? [])
      .then(() => keep(call))
      .finally(() => call.pass?.end("answered"));
  }

  async embed<Value>(request: EmbeddingRequest, keep: Keep<EmbeddingReply, Value>): Promise<Value> {
    const call = await this.pay((control) => this.parts.engine.models.embed(request, control));
    return keep(call).finally(() => call.pass?.end("answered"));
  }

  private async pay<Reply>(send: (control: CallControl) => Promise<Reply>): Promise<Reply> {
    const onFault = (error: unknown): void => {
      if (isProviderFault(error) && error.remedy === "pause") this.pause(error.message);
    };
    try {
      return await send({
        stop: this.stopped,
        abort: this.aborting.signal,
        refusedSettings: this.refusedSettings,
        admit: (provider) => this.admit(provider),
        onFault,
      });
    } catch (error) {
      onFault(error);
      throw error;
    }
  }

  private async admit(provider: string): Promise<Pass> {
    const { engine, gate, patience } = this.parts;
    const pass = await gate.admit(this.batch, provider, this.stopped);
    try {
      const { id, budget, prices } = this.batch;
      // Read afresh for each call, since other workers spend too.
      const spent =
        (budget.usd ?? budget.tokens) === undefined
          ? null
          : await patience.until(() => loadSpending(engine.database.db, [id]));
      const reason = spent && whyOverBudget(billOf(spent, prices), budget);
      if (reason) this.pause(reason);
      this.stopped.throwIfAborted();
      return pass;
    } catch (error) {
      pass.end("failed");
      throw error;
    }
  }

  private async warn(warnings: string[]): Promise<void> {
    const { engine, patience } = this.parts;
    for (const warning of warnings.filter((one) => !this.warnings.has(one))) {
      await patience.until(() => addWarning(engine.database.db, this.batch.id, storableText(warning)));
      this.warnings.add(warning);
    }
  }
}
