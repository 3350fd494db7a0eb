import { setMaxListeners } from "node:events";
import { getOrCreate } from "@/lib/base/collections";
import { storableText } from "@/lib/base/storable";
import { ModelHistory } from "@/lib/models/model-gateway";
import { computeBill, whyOverBudget } from "@/lib/models/prices";
import type { EmbeddingReply, EmbeddingRequest, ModelReply, ModelRequest } from "@/lib/models/provider";
import { isProviderFault, ProviderFault } from "@/lib/models/provider-fault";
import type { CallControl, CompletedCall, Try } from "@/lib/models/send-call";
import { addWarning, pauseBatch, type Batch } from "@/lib/store/batches";
import type { Charge } from "@/lib/store/journal-entries";
import { loadSpending } from "@/lib/store/spending";
import { chargeForReply, chargeForTry, estimateEmbedding, estimateReply, type Estimate } from "./charge";
import type { DatabaseRetry } from "./database-retry";
import type { Engine } from "./engine";
import type { CallGate, Permit } from "./limits/call-gate";
import type { StepLedger } from "./step-ledger";

/** Stores a call's reply. It is stored before its permit serves another call, which bounds what a crash repeats. */
export type Keep<Reply, Value> = (reply: Reply, charge: Charge) => Promise<Value>;

interface OpenTry extends Try {
  id: string;
  permit: Permit;
}

/** The statuses with which one request can fail again and again on a healthy server. */
const REPEATABLE = [200, 408, 500];

/** Makes one batch's paid calls, within its limits and its budget, and pauses it when no call can succeed. */
export class BatchCaller {
  private readonly stopping = new AbortController();
  private readonly aborting = new AbortController();
  private readonly inFlight = new Map<string, AbortController>();
  private readonly histories = new Map<string, ModelHistory>();
  private readonly longestReplies = new Map<string, number>();
  private readonly warnings = new Set<string>();
  /** By model, when the latest call that was answered went out. */
  private readonly lastGoodSending = new Map<string, number>();
  isPausing = false;
  /** Resolves once a pause is in the database. */
  pausing: Promise<void> = Promise.resolve();

  /** `batch` is replaced as it changes, since its budget may. */
  constructor(
    public batch: Batch,
    private readonly parts: { engine: Engine; gate: CallGate; databaseRetry: DatabaseRetry; workerId: number },
  ) {
    setMaxListeners(0, this.stopping.signal, this.aborting.signal);
  }

  get stopped(): AbortSignal {
    return this.stopping.signal;
  }

  private get hasBudget(): boolean {
    return (this.batch.budget.usd ?? this.batch.budget.tokens) !== undefined;
  }

  /** Starts no further call. Those in flight are paid for, so they finish and are journalled. */
  stop(): void {
    this.stopping.abort();
  }

  abort(): void {
    this.stop();
    this.aborting.abort();
  }

  /** Gives up these open calls, which are then tried again. */
  drop(ids: string[]): void {
    for (const id of ids) this.inFlight.get(id)?.abort();
  }

  /** `waiver` is what the user accepts by resuming. A waiver that is already accepted causes no pause. */
  pause(reason: string, waiver?: string): void {
    if (this.stopped.aborted || (waiver && this.batch.waivers.includes(waiver))) return;
    const { engine, databaseRetry } = this.parts;
    this.stop();
    engine.log.info({ batch: this.batch.id, reason }, "Batch paused");
    this.isPausing = true;
    this.pausing = databaseRetry
      .run(() => pauseBatch(engine.database.db, this.batch.id, storableText(reason), waiver))
      .catch(engine.reportError)
      .finally(() => (this.isPausing = false));
  }

  complete<Value>(request: ModelRequest, ledger: StepLedger, keep: Keep<ModelReply, Value>): Promise<Value> {
    const { model } = request;
    const history = getOrCreate(this.histories, model, () => new ModelHistory());
    const longestReply = (): number => this.longestReplies.get(model) ?? 0;
    return this.pay(
      estimateReply(request, longestReply()),
      ledger,
      (control) => this.parts.engine.models.complete(request, { ...control, history, waivers: this.batch.waivers }),
      async (reply, charge, handOver) => {
        this.longestReplies.set(model, Math.max(longestReply(), charge.outputTokens ?? 0));
        // The warning first, so that no crash can leave a reply that was made without a setting unmarked.
        await this.warn(reply.warnings ?? []);
        const stored = keep(reply, charge);
        handOver();
        return stored;
      },
    );
  }

  embed<Value>(request: EmbeddingRequest, ledger: StepLedger, keep: Keep<EmbeddingReply, Value>): Promise<Value> {
    return this.pay(
      estimateEmbedding(request),
      ledger,
      (control) => this.parts.engine.models.embed(request, control),
      keep,
    );
  }

  private async pay<Reply extends ModelReply | EmbeddingReply, Value>(
    estimate: Estimate,
    ledger: StepLedger,
    send: (control: CallControl<OpenTry>) => Promise<CompletedCall<Reply, OpenTry>>,
    keep: (reply: Reply, charge: Charge, handOver: () => void) => Promise<Value>,
  ): Promise<Value> {
    const { model } = estimate;
    const statuses: (number | undefined)[] = [];
    let firstFaultAt = Infinity;
    const onFault = ({ remedy, message, details }: ProviderFault): void => {
      if (remedy === "pause") this.pause(message);
      if (remedy === "retry" && statuses.push(details.status) === 1) firstFaultAt = performance.now();
    };
    const { reply, durationMs, answered } = await send({
      stop: this.stopped,
      abort: this.aborting.signal,
      begin: (provider) => this.begin(provider, estimate, ledger, onFault),
    }).catch((error: unknown) => {
      if (!isProviderFault(error) || error.remedy !== "pause" || this.stopped.aborted) throw error;
      const { waiver } = error.details;
      // A server that answers others, or fails this one call again after a pause, is not down: the fault is this run's.
      const isOwnFault =
        !waiver &&
        statuses.length > 1 &&
        statuses.every((status) => status !== undefined && status !== 429) &&
        ((this.lastGoodSending.get(model) ?? 0) > firstFaultAt ||
          (ledger.earlierFaults >= statuses.length && statuses.every((status = 0) => REPEATABLE.includes(status))));
      if (isOwnFault) throw new ProviderFault(error.message, "fail");
      const choice = waiver
        ? " Resume to go on without that setting wherever it is refused, or run the batch again with another."
        : "";
      this.pause(error.message + choice, waiver);
      throw error;
    });
    this.inFlight.delete(answered.id);
    this.lastGoodSending.set(model, Math.max(performance.now() - durationMs, this.lastGoodSending.get(model) ?? 0));
    const charge = { ...chargeForReply(estimate, reply, durationMs), closes: answered.id };
    let isHeld = true;
    const release = (): void => {
      if (isHeld) answered.permit.end("answered");
      isHeld = false;
    };
    // The journal commits in order, so the next try cannot be opened before a reply that is already in its queue.
    // A budget is read from the database, and so must wait for the commit.
    return keep(reply, charge, () => void (this.hasBudget || release())).finally(release);
  }

  /** `onFault` is called before the try's permit goes to another call. */
  private async begin(
    provider: string,
    estimate: Estimate,
    ledger: StepLedger,
    onFault: (fault: ProviderFault) => void,
  ): Promise<OpenTry> {
    const permit = await this.parts.gate.acquire(this.batch, provider, this.stopped);
    const id = await this.keepToBudget()
      .then(() => ledger.open(estimate, this.parts.workerId))
      .catch((error: unknown) => {
        permit.end("failed");
        throw error;
      });
    const startedAt = performance.now();
    return {
      id,
      permit,
      dropped: getOrCreate(this.inFlight, id, () => new AbortController()).signal,
      billCheck: (usage) => ledger.bill(chargeForTry(estimate, usage)),
      fail: async (fault) => {
        const { cost, status } = fault.details;
        this.inFlight.delete(id);
        onFault(fault);
        await ledger
          .bill({
            ...chargeForTry(estimate, cost, fault.message),
            durationMs: Math.round(performance.now() - startedAt),
            closes: id,
          })
          .finally(() => permit.end(status === 429 ? "throttled" : "failed"));
      },
    };
  }

  private async keepToBudget(): Promise<void> {
    const { engine, databaseRetry } = this.parts;
    const { id, budget, prices } = this.batch;
    if (this.hasBudget) {
      // Read afresh for each call, since other workers spend too.
      const reason = whyOverBudget(
        computeBill(await databaseRetry.run(() => loadSpending(engine.database.db, [id])), prices),
        budget,
      );
      if (reason) this.pause(reason);
    }
    this.stopped.throwIfAborted();
  }

  private async warn(warnings: string[]): Promise<void> {
    const { engine, databaseRetry } = this.parts;
    for (const warning of warnings.filter((one) => !this.warnings.has(one))) {
      await databaseRetry.run(() => addWarning(engine.database.db, this.batch.id, storableText(warning)));
      this.warnings.add(warning);
    }
  }
}
