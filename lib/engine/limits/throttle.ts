/** Once the ceiling has climbed this far past the load that was refused, the provider has recovered. */
const FORGET_AT = 2;

/**
 * Lowers the calls in flight at a provider that answers 429, and raises them again, as TCP does: halved for a refusal,
 * and one more for each full round of answers.
 */
export class Throttle {
  private level: number | null = null;
  private refusedAt = 0;
  /** Rises with each cut. Calls that went out before a cut say nothing about the level after it. */
  round = 0;

  get ceiling(): number | null {
    return this.level === null ? null : Math.floor(this.level);
  }

  refused(round: number, inFlight: number): void {
    if (round !== this.round) return;
    this.round++;
    this.refusedAt = Math.max(this.refusedAt, inFlight);
    this.level = Math.max(1, Math.min(this.level ?? Infinity, inFlight) / 2);
  }

  answered(): void {
    if (this.level === null) return;
    this.level += 1 / this.level;
    if (this.level > this.refusedAt * FORGET_AT) [this.level, this.refusedAt] = [null, 0];
  }
}
