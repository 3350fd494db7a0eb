import { setImmediate as nextTurn } from "node:timers/promises";
import QuickLRU from "quick-lru";
import { itemAt } from "@/lib/base/collections";
import type { Prepared } from "@/lib/store/connections";
import {
  writeJournalEntries,
  type NewJournalEntry,
  type PromptPart,
  type Receipt,
  type StoredPromptPart,
} from "@/lib/store/journal-entries";
import type { NewOpenCall } from "@/lib/store/open-calls";
import { isOutage } from "@/lib/store/outage";
import type { DatabaseRetry } from "./database-retry";

interface Waiting {
  entries: NewJournalEntry[];
  parts: StoredPromptPart[];
  opened: NewOpenCall[];
  resolve(receipts: Receipt[]): void;
  reject(error: unknown): void;
}

/** Commits the entries that are ready together, which costs a fifth of committing each alone. */
export class JournalWriter {
  private waiting: Waiting[] = [];
  private isWriting = false;
  private readonly storedParts = new QuickLRU<string, true>({ maxSize: 5000 });

  constructor(
    private readonly prepared: Prepared,
    private readonly databaseRetry: DatabaseRetry,
  ) {}

  /** Resolves once the entry is committed, however long the database is away. */
  async write(entry: NewJournalEntry, parts: PromptPart[]): Promise<Receipt> {
    const ofBatch = parts.map((part) => ({ ...part, batchId: entry.batchId }));
    return itemAt(await this.enqueue({ entries: [entry], parts: ofBatch, opened: [] }), 0);
  }

  async open(call: NewOpenCall): Promise<void> {
    await this.enqueue({ entries: [], parts: [], opened: [call] });
  }

  private enqueue(rows: Omit<Waiting, "resolve" | "reject">): Promise<Receipt[]> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ ...rows, resolve, reject });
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
    const keyed = group.flatMap(({ parts }) => parts).map((part) => [part.batchId + part.hash, part] as const);
    const unstored = new Map(keyed.filter(([key]) => !this.storedParts.get(key)));
    const receipts = await this.databaseRetry.run(() =>
      writeJournalEntries(
        this.prepared,
        group.flatMap(({ entries }) => entries),
        [...unstored.values()],
        group.flatMap(({ opened }) => opened),
      ),
    );
    for (const key of unstored.keys()) this.storedParts.set(key, true);
    for (const { entries, resolve } of group) resolve(receipts.splice(0, entries.length));
  }
}
