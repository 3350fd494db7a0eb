import type { Engine } from "./engine";

const MEGABYTE = 1024 * 1024;
/** Enough for the replies in flight and a few segments of PostgreSQL's log. */
const LEAST_FREE_BYTES = 100 * MEGABYTE;
const TIDY_EVERY_MS = 120_000;

/** Looks after the embedded database while batches run. A server looks after itself. */
export class Housekeeping {
  private tidiedAt = Date.now();
  private tidying: Promise<void> | undefined;

  constructor(private readonly engine: Engine) {}

  /** Stopping before the disk is full leaves room to store what is in flight. */
  async whyToPause(): Promise<string | null> {
    if (Date.now() - this.tidiedAt > TIDY_EVERY_MS) this.tidy();
    const free = await this.engine.database.freeBytes();
    if (free === null || free >= LEAST_FREE_BYTES) return null;
    return `The disk that holds the database is nearly full, with ${Math.floor(free / MEGABYTE)} MB left. Free more than ${LEAST_FREE_BYTES / MEGABYTE} MB, then resume.`;
  }

  tidy(): void {
    this.tidiedAt = Date.now();
    this.tidying ??= this.engine.database
      .tidy()
      .catch(this.engine.reportError)
      .finally(() => (this.tidying = undefined));
  }

  async idle(): Promise<void> {
    await this.tidying;
  }
}
