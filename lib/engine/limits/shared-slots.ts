import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { settleSlots } from "@/lib/store/call-slots";
import type { Db } from "@/lib/store/database";
import { chooseGrants, MINUTE_MS, type ProviderLimit, type Ticket } from "./choose-grants";
import type { Slots } from "./local-slots";

const POLL_MS = 25;
const SLOW_POLL_MS = 250;
const RENEW_MS = 3000;

/** The places of all the workers on a server, kept in the database. Those of a worker that has gone are freed by the others. */
export class SharedSlots implements Slots {
  private readonly waiting = new Map<string, Ticket & { grant(): void }>();
  private readonly held = new Map<string, Ticket>();
  private changedAt = 0;
  private hasNews = false;
  private loop: Promise<void> | undefined;

  constructor(
    private readonly db: Db,
    private readonly workerId: number,
    private readonly limitOf: (provider: string) => ProviderLimit | undefined,
    private readonly reportError: (error: unknown) => void,
  ) {}

  take(ticket: Ticket, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const forget = (): void => {
        this.waiting.delete(ticket.id);
        this.held.delete(ticket.id);
        this.announce();
      };
      const leave = (): void => {
        forget();
        reject(signal.reason as Error);
      };
      const grant = (): void => {
        signal.removeEventListener("abort", leave);
        this.waiting.delete(ticket.id);
        this.held.set(ticket.id, ticket);
        resolve(forget);
      };
      signal.addEventListener("abort", leave, { once: true });
      this.waiting.set(ticket.id, { ...ticket, grant });
      this.announce();
    });
  }

  /** Resolves once the last places have been given back. */
  async idle(): Promise<void> {
    await this.loop;
  }

  private announce(): void {
    [this.hasNews, this.changedAt] = [true, Date.now()];
    this.loop ??= this.keepInStep().finally(() => {
      this.loop = undefined;
      if (this.hasNews) this.announce();
    });
  }

  private async keepInStep(): Promise<void> {
    for (let settledAt = 0; this.hasNews || this.waiting.size + this.held.size > 0;) {
      await (this.hasNews ? nextTurn() : sleep(POLL_MS));
      const patience = this.waiting.size === 0 ? RENEW_MS : Date.now() - this.changedAt > RENEW_MS ? SLOW_POLL_MS : 0;
      if (!this.hasNews && Date.now() - settledAt < patience) continue;
      [this.hasNews, settledAt] = [false, Date.now()];
      try {
        const tickets = [...this.waiting.values(), ...this.held.values()].map((ticket) => ({
          ...ticket,
          isHeld: this.held.has(ticket.id),
        }));
        const state = { workerId: this.workerId, tickets, minuteMs: MINUTE_MS };
        for (const id of await settleSlots(this.db, state, (waiting, loads) =>
          chooseGrants(waiting, loads, this.limitOf),
        ))
          this.waiting.get(id)?.grant();
      } catch (error) {
        this.reportError(error);
        await sleep(1000);
      }
    }
  }
}
