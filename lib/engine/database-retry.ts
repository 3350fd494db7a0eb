import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { describeOutage, isOutage } from "@/lib/store/outage";

const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 2000;

/** Retries a query through a lost connection or a full disk, so that a paid reply waits in memory until it can be stored. */
export class DatabaseRetry {
  private failing = 0;

  /** `givingUp` aborts when the process must end anyway. */
  constructor(
    private readonly log: Logger,
    private readonly givingUp: AbortSignal,
  ) {}

  get isWaiting(): boolean {
    return this.failing > 0;
  }

  /** `work` must be safe to repeat, since a write may have been committed though its answer was lost. */
  async run<Value>(work: () => Promise<Value>): Promise<Value> {
    let hasFailed = false;
    try {
      for (let delayMs = FIRST_DELAY_MS; ; delayMs = Math.min(delayMs * 2, LONGEST_DELAY_MS)) {
        try {
          return await work();
        } catch (error) {
          if (!isOutage(error) || this.givingUp.aborted) throw error;
          if (!hasFailed && this.failing++ === 0)
            this.log.warn(
              { cause: describeOutage(error) },
              "The database cannot be used. Check its connection and its disk. No call is made meanwhile, and the replies in hand are kept until it is back.",
            );
          hasFailed = true;
          await sleep(delayMs);
        }
      }
    } finally {
      if (hasFailed && --this.failing === 0 && !this.givingUp.aborted)
        this.log.warn("The database is back, and the work carries on.");
    }
  }
}
