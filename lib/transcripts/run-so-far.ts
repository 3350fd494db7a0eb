import { JournalMismatch, journalledTools, NotYetAnswered } from "@/lib/engine/run-tools";
import type { Db } from "@/lib/store/database";
import { readJournal } from "@/lib/store/journal-entries";
import type { Run } from "@/lib/store/runs";
import type { RunTools } from "@/lib/study-kit/study-kind";

/** An unfinished run has no result yet, but replaying its journal gives all that was paid for. Null if nothing was. */
export async function replaySoFar(db: Db, run: Run, play: (tools: RunTools) => Promise<unknown>): Promise<unknown> {
  const journal = await readJournal(db, [run.id]);
  if (journal.length === 0) return null;
  const tools = journalledTools(run, journal);
  try {
    await play(tools);
  } catch (error) {
    const isEndOfJournal = error instanceof NotYetAnswered || error instanceof JournalMismatch;
    // A failed run's own error is shown beside what it had reached.
    if (!isEndOfJournal && run.status !== "failed") throw error;
  }
  return tools.soFar();
}
