import { randomUUID } from "node:crypto";
import { prefixFailedTries, type Charge, type JournalEntry, type NewJournalEntry } from "@/lib/store/journal-entries";
import type { Estimate } from "./charge";
import type { JournalWriter } from "./journal-writer";
import type { PackedForJournal } from "./journalled-request";

export type StepAddress = Pick<NewJournalEntry, "runId" | "batchId" | "step">;

/** Records one step's tries: an open call as each starts, and a journal entry for each that gives no result. */
export class StepLedger {
  hasFailedTries = false;

  constructor(
    private readonly writer: JournalWriter,
    private readonly address: StepAddress,
    private readonly packed: PackedForJournal | null,
    private readonly journal: JournalEntry[] = [],
  ) {}

  /** The tries of this step that failed before the run was last taken up. */
  get earlierFaults(): number {
    const prefix = prefixFailedTries(this.address.step);
    return this.journal.flatMap(({ step, retries }) => (step.startsWith(prefix) ? retries : [])).length;
  }

  /** Gives the open call's id. */
  async open(estimate: Estimate, workerId: number): Promise<string> {
    const id = randomUUID();
    await this.writer.open({ id, workerId, ...this.address, ...estimate });
    return id;
  }

  async bill(charge: Charge): Promise<void> {
    const { request = null, requestHash = null, parts = [] } = this.packed ?? {};
    const step = prefixFailedTries(this.address.step) + (charge.closes ?? randomUUID());
    this.hasFailedTries ||= charge.retries.length > 0;
    await this.writer.write({ ...this.address, ...charge, step, request, requestHash, reply: "null" }, parts);
  }
}
