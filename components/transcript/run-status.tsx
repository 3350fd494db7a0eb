import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { Batch } from "@/lib/store/batches";
import type { Run } from "@/lib/store/runs";
import { findNames } from "@/lib/studies/registry";

/** For a run that is not done. */
export function RunStatus({ run, batch }: { run: Run; batch: Batch }): ReactNode {
  const subject = `This ${findNames(batch.kind).run}`;
  const kept = "Every turn so far is kept, and shown below.";
  if (run.status === "failed") {
    return (
      <Notice tone="danger" title={`${subject} failed, and is in no result`}>
        <p>{run.error}</p>
        <p>{kept} Retry it from its batch.</p>
      </Notice>
    );
  }
  if (run.status === "cancelled") return <Notice title={`${subject} was cancelled with its batch`}>{kept}</Notice>;
  if (batch.status === "paused")
    return (
      <Notice tone="caution" title={`${subject} is paused with its batch`}>
        {kept}
      </Notice>
    );
  return (
    <Notice title={run.status === "running" ? `${subject} is under way` : `${subject} is waiting to start`}>
      Turns appear here as they are given.
    </Notice>
  );
}
