import { setMaxListeners } from "node:events";
import { storableText } from "@/lib/base/storable";
import type { CallControl, CompletedCall, Pass } from "@/lib/models/model-gateway";
import { billOf, whyOverBudget } from "@/lib/models/prices";
import type { EmbeddingReply, EmbeddingRequest, ModelReply, ModelRequest } from "@/lib/models/provider";
import { isProviderFault, ProviderFault } from "@/lib/models/provider-fault";
import { addWarning, pauseBatch, type Batch } from "@/lib/store/batches";
import { loadSpending } from "@/lib/store/spending";
import type { Engine } from "./engine";
import type { CallGate } from "./limits/call-gate";
import type { Patience } from "./patience";

/** Stores a call's reply. The call keeps its place until then, so a crash or a budget costs at most the places. */
export type Keep<Reply, Value> = (call: CompletedCall<Reply>) => Promise<Value>;

/** The tries of one step that were never answered. */
export interface History {
  ranOutBefore: boolean;
  record(faults: string[], ranOut: boolean): Promise<unknown>;
}

/** Makes one batch's paid calls, within its limits and its budget, and pauses it when no call can succeed. */
export class BatchCaller {
  private readonly stopping = new AbortController();
  private readonly aborting = new AbortController();
  private readonly refusedSettings = new Set<string>();
  private readonly warnings = new Set<string>();
  /** By model, when the latest call that was answered went out. */
  private readonly lastGoodSending = new Map<string, number>();
  isPausing = false;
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
    this.isPausing = true;
    this.pausing = patience
      .until(() => pauseBatch(engine.database.db, this.batch.id, storableText(reason)))
      .catch(engine.reportError)
      .finally(() => (this.isPausing = false));
  }

  async complete<Value>(request: ModelRequest, keep: Keep<ModelReply, Value>, history?: History): Promise<Value> {
    const call = await this.pay(
      request.model,
      (control) => this.parts.engine.models.complete(request, control),
      history,
    );
    // The warning first, so that no crash can leave a reply that was made without a setting unmarked.
    return this.warn(call.reply.warnings ?? [])
      .then(() => keep(call))
      .finally(() => call.pass?.end("answered"));
  }

  async embed<Value>(request: EmbeddingRequest, keep: Keep<EmbeddingReply, Value>): Promise<Value> {
    const call = await this.pay(request.model, (control) => this.parts.engine.models.embed(request, control));
    return keep(call).finally(() => call.pass?.end("answered"));
  }

  private async pay<Reply>(
    model: string,
    send: (control: CallControl) => Promise<CompletedCall<Reply>>,
    history?: History,
  ): Promise<CompletedCall<Reply>> {
    const faults: ProviderFault[] = [];
    let firstFaultAt = Infinity;
    const onFault = (error: unknown): void => {
      if (!isProviderFault(error)) return;
      if (error.remedy === "pause") this.pause(error.message);
      if (error.remedy === "retry" && faults.push(error) === 1) firstFaultAt = performance.now();
    };
    try {
      const call = await send({
        stop: this.stopped,
        abort: this.aborting.signal,
        refusedSettings: this.refusedSettings,
        admit: (provider) => this.admit(provider),
        onFault,
      });
      this.lastGoodSending.set(
        model,
        Math.max(performance.now() - call.durationMs, this.lastGoodSending.get(model) ?? 0),
      );
      return call;
    } catch (error) {
      const isOutOfTries =
        isProviderFault(error) && error.remedy === "pause" && !this.stopped.aborted && faults.length > 1;
      // A server that answers others, or fails this one call again after a pause, is not down: the fault is this run's.
      const isOwnFault =
        isOutOfTries &&
        faults.every(({ status }) => status !== null && status !== 429) &&
        ((this.lastGoodSending.get(model) ?? 0) > firstFaultAt ||
          (history?.ranOutBefore === true && faults.every(({ status }) => status === 500 || status === 408)));
      if (!isOwnFault) onFault(error);
      if (faults.length > 0)
        await history?.record(
          faults.map(({ message }) => message),
          isOutOfTries,
        );
      throw isOwnFault ? new ProviderFault(error.message, "fail") : error;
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
