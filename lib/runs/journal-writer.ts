import { setImmediate as nextTurn } from "node:timers/promises";
import QuickLRU from "quick-lru";
import type { Prepared } from "@/lib/store/connections";
import { writeJournalEntries, type NewJournalEntry, type PromptPart, type Receipt } from "@/lib/store/journal-entries";
import { isOutage } from "@/lib/store/outage";
import type { Patience } from "./patience";

interface Waiting {
  entry: NewJournalEntry;
  parts: PromptPart[];
  resolve(receipt: Receipt): void;
  reject(error: unknown): void;
}

/** Commits the entries that are ready together, which costs a fifth of committing each alone. */
export class JournalWriter {
  private waiting: Waiting[] = [];
  private isWriting = false;
  private readonly storedHashes = new QuickLRU<string, true>({ maxSize: 5000 });

  constructor(
    private readonly prepared: Prepared,
    private readonly patience: Patience,
  ) {}

  /** Resolves once the entry is committed, however long the database is away. */
  write(entry: NewJournalEntry, parts: PromptPart[]): Promise<Receipt> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ entry, parts, resolve, reject });
      if (!this.isWriting) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.isWriting = true;
    while (this.waiting.length > 0) {
      await nextTurn();
      await this.commitOrReject(this.waiting.splice(0));
    }
    this.isWriting = false;
  }

  private async commitOrReject(group: Waiting[]): Promise<void> {
    try {
      await this.commit(group);
    } catch (error) {
      // An entry that the database refuses must not take the others with it.
      if (group.length > 1 && !isOutage(error)) for (const one of group) await this.commitOrReject([one]);
      else for (const { reject } of group) reject(error);
    }
  }

  private async commit(group: Waiting[]): Promise<void> {
    const unstored = group.flatMap(({ parts }) => parts).filter(({ hash }) => !this.storedHashes.get(hash));
    const parts = [...new Map(unstored.map((part) => [part.hash, part])).values()];
    const receipts = await this.patience.until(() =>
      writeJournalEntries(
        this.prepared,
        group.map(({ entry }) => entry),
        parts,
      ),
    );
    for (const { hash } of parts) this.storedHashes.set(hash, true);
    receipts.forEach((receipt, index) => group[index]?.resolve(receipt));
  }
}
