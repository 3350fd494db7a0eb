/** A lease keeps the connection from its first statement until it ends. Null is a statement on its own. */
export type Lease = number | null;

interface Turn {
  lease: Lease;
  isRead: boolean;
  run(): Promise<unknown>;
}

/** Shares one connection: first come, first served, except that nothing cuts into a lease or writes during a hold. */
export class Turns {
  private readonly queue: Turn[] = [];
  private holder: Lease = null;
  private isRunning = false;
  /** While above 0, only reads are served. */
  writeHolds = 0;

  take<Value>(lease: Lease, isRead: boolean, work: () => Value | Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      this.queue.push({ lease, isRead, run: () => Promise.resolve().then(work).then(resolve, reject) });
      void this.serve();
    });
  }

  /** To be called in the lease's last turn. */
  endLease(): void {
    this.holder = null;
  }

  private isDue({ lease, isRead }: Turn): boolean {
    return this.holder === null ? isRead || this.writeHolds === 0 : lease === this.holder;
  }

  private async serve(): Promise<void> {
    if (this.isRunning) return;
    this.isRunning = true;
    for (let next; (next = this.queue.findIndex((turn) => this.isDue(turn))) >= 0;) {
      const [turn] = this.queue.splice(next, 1);
      this.holder = turn?.lease ?? null;
      await turn?.run();
    }
    this.isRunning = false;
  }
}
