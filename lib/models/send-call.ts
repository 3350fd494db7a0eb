import type { Usage } from "./provider";
import { isProviderFault, ProviderFault } from "./provider-fault";
import { withRetries, type RetryPolicy } from "./with-retries";

/** One sending of a request, from when it has a place among the calls in flight. */
export interface Try {
  /** Aborts when a user drops it. */
  dropped?: AbortSignal;
  /** Bills a try that gave no result, and frees its place. */
  fail(fault: ProviderFault): Promise<void>;
  /** Bills a second request that only checked the first one's reply. */
  billCheck(usage: Usage): Promise<void>;
}

export interface CallControl<Started extends Try = Try> {
  /** Start no further try, but let the one in flight finish: it is paid for. */
  stop: AbortSignal;
  abort: AbortSignal;
  /** In place of the usual number. */
  tries?: number;
  /** Waits for a place, before each try. */
  begin(provider: string): Promise<Started>;
}

export interface CompletedCall<Reply, Started extends Try = Try> {
  reply: Reply;
  durationMs: number;
  /** The try that was answered, which the caller bills and ends. */
  answered: Started;
}

interface Sending<Reply> {
  provider: string;
  timeoutMs: number;
  retryPolicy: RetryPolicy;
  send(signal: AbortSignal, started: Try): Promise<Reply>;
}

async function tryOnce<Reply, Started extends Try>(
  { provider, timeoutMs, send }: Sending<Reply>,
  { abort, begin }: CallControl<Started>,
): Promise<CompletedCall<Reply, Started>> {
  const started = await begin(provider);
  const startedAt = performance.now();
  // Not AbortSignal.any or .timeout, which in Node 20 keep each call's memory for as long as the batch or the limit lasts.
  const ending = new AbortController();
  const endWith = (message: string, status?: number) => (): void =>
    ending.abort(new ProviderFault(message, "retry", { status, cost: "unknown" }));
  // The SDKs stop their clock at the headers, so a body that stalls needs this one.
  const timer = setTimeout(
    endWith(`${provider} did not answer in time. Raise EQUIPOISE_TIMEOUT_SECONDS if the model is slow.`, 408),
    timeoutMs,
  );
  const onAbort = endWith(`A call to ${provider} was stopped before its reply came.`);
  abort.addEventListener("abort", onAbort);
  started.dropped?.addEventListener("abort", endWith(`A call to ${provider} was dropped by hand.`));
  try {
    if (abort.aborted) throw new ProviderFault(`A call to ${provider} was stopped before it was sent.`, "retry");
    const reply = await send(ending.signal, started);
    return { reply, answered: started, durationMs: Math.round(performance.now() - startedAt) };
  } catch (error) {
    // A reply whose check was cut short has a count, which stands.
    const isCounted = isProviderFault(error) && typeof error.details.cost === "object";
    const cause: unknown = ending.signal.aborted && !isCounted ? ending.signal.reason : error;
    const unread = `${provider} sent a reply that could not be read: ${String(cause)}`;
    const fault = isProviderFault(cause) ? cause : new ProviderFault(unread, "fail", { cost: "unknown" });
    await started.fail(fault);
    throw fault;
  } finally {
    clearTimeout(timer);
    abort.removeEventListener("abort", onAbort);
  }
}

/** Sends one request until it is answered, within a time limit for each try. Every try that fails is billed. */
export function sendCall<Reply, Started extends Try>(
  sending: Sending<Reply>,
  control: CallControl<Started>,
): Promise<CompletedCall<Reply, Started>> {
  const { stop, tries = sending.retryPolicy.tries } = control;
  return withRetries(() => tryOnce(sending, control), { ...sending.retryPolicy, tries }, stop);
}
