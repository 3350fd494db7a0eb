interface Task {
  connection: number | null;
  isRead: boolean;
  run(): Promise<unknown>;
}

/** Shares one session: first come, first served, except that nothing cuts into a transaction or writes during a hold. */
export class SessionScheduler {
  private readonly queue: Task[] = [];
  private isRunning = false;
  /** The connection whose transaction is open. */
  holder: number | null = null;
  /** While any connection is in here, only reads are served. */
  readonly writeHolds = new Set<number>();

  schedule<Value>(connection: number | null, isRead: boolean, work: () => Value | Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      this.queue.push({ connection, isRead, run: () => Promise.resolve().then(work).then(resolve, reject) });
      void this.serve();
    });
  }

  private isDue({ connection, isRead }: Task): boolean {
    return this.holder === null ? isRead || this.writeHolds.size === 0 : connection === this.holder;
  }

  private async serve(): Promise<void> {
    if (this.isRunning) return;
    this.isRunning = true;
    for (let next; (next = this.queue.findIndex((task) => this.isDue(task))) >= 0;)
      await this.queue.splice(next, 1)[0]?.run();
    this.isRunning = false;
  }
}
