import { setTimeout as sleep } from "node:timers/promises";
import { isProviderFault, ProviderFault } from "./provider-fault";

export interface RetryPolicy {
  tries: number;
  firstDelayMs: number;
}

export const DEFAULT_RETRIES: RetryPolicy = { tries: 7, firstDelayMs: 1000 };
const LONGEST_WAIT_MS = 15 * 60_000;

/** The one layer that retries. A fault that outlasts every try pauses the batch, since other runs would meet it too. */
export async function withRetries<Value>(
  work: () => Promise<Value>,
  { tries, firstDelayMs }: RetryPolicy,
  signal: AbortSignal,
): Promise<Value> {
  for (let tried = 1; ; tried++) {
    signal.throwIfAborted();
    try {
      return await work();
    } catch (error) {
      signal.throwIfAborted();
      if (!isProviderFault(error) || error.remedy !== "retry") throw error;
      const backOffMs = firstDelayMs * 2 ** (tried - 1) * (0.5 + Math.random() / 2);
      const waitMs = Math.ceil(Math.max(backOffMs, error.details.retryAfterMs ?? 0));
      if (waitMs > LONGEST_WAIT_MS) throw new ProviderFault(error.message, "pause");
      if (tried >= tries) throw new ProviderFault(`After ${tries} tries: ${error.message}`, "pause");
      await sleep(waitMs, undefined, { signal });
    }
  }
}
