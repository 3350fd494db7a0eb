const GRACE_MS = 60_000;
/** Signals this close together count as one: npm forwards Ctrl-C to a child that already had it from the terminal. */
const ECHO_MS = 500;

/** `signal` aborts on Ctrl-C or SIGTERM. `force` aborts on a second signal, or when the grace period ends. */
export function interruption(): { signal: AbortSignal; force: AbortSignal } {
  const [stop, force] = [new AbortController(), new AbortController()];
  let stoppedAt = 0;

  function dropCalls(): void {
    if (!force.signal.aborted)
      console.error("The calls in flight were dropped. They may be billed, and will be sent again.");
    force.abort();
  }

  function interrupt(): void {
    if (stop.signal.aborted) {
      if (Date.now() - stoppedAt > ECHO_MS) dropCalls();
      return;
    }
    stoppedAt = Date.now();
    stop.abort();
    setTimeout(
      () =>
        console.error(
          "\nWaiting up to a minute for the calls in flight, which are paid for. Press Ctrl-C again to drop them.",
        ),
      2 * ECHO_MS,
    ).unref();
    setTimeout(dropCalls, GRACE_MS).unref();
  }

  for (const name of ["SIGINT", "SIGTERM"] as const) process.on(name, interrupt);
  return { signal: stop.signal, force: force.signal };
}
