import type { Engine } from "./engine";

const MEGABYTE = 1024 * 1024;
/** Enough for the replies in flight and a few segments of PostgreSQL's log. */
const LEAST_FREE_BYTES = 100 * MEGABYTE;
const VACUUM_EVERY_MS = 120_000;

/** Looks after the embedded database while batches run. A server looks after itself. */
export class Housekeeping {
  private vacuumedAt = Date.now();
  private vacuuming: Promise<void> | undefined;

  constructor(private readonly engine: Engine) {}

  /** Stopping before the disk is full leaves room to store what is in flight. */
  async whyToPause(): Promise<string | null> {
    if (Date.now() - this.vacuumedAt > VACUUM_EVERY_MS) this.vacuum();
    const free = await this.engine.database.freeBytes();
    if (free === null || free >= LEAST_FREE_BYTES) return null;
    return `The disk that holds the database is nearly full, with ${Math.floor(free / MEGABYTE)} MB left. Free more than ${LEAST_FREE_BYTES / MEGABYTE} MB, then resume.`;
  }

  vacuum(): void {
    this.vacuumedAt = Date.now();
    this.vacuuming ??= this.engine.database
      .vacuum()
      .catch(this.engine.reportError)
      .finally(() => (this.vacuuming = undefined));
  }

  async idle(): Promise<void> {
    await this.vacuuming;
  }
}
