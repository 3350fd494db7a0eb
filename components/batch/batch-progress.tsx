import type { ReactNode } from "react";
import { OnlyFor } from "@/components/access/viewer";
import { ActionButton } from "@/components/ui/action-button";
import type { ActionResult } from "@/components/ui/action-result";
import { Link } from "@/components/ui/link";
import { LocalTime } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { capitalise, formatCount, formatDuration, pluralise } from "@/lib/base/wording";
import type { Progress } from "@/lib/engine/progress";
import { describeBudget } from "@/lib/models/prices";
import type { Batch } from "@/lib/store/batches";
import { findNames } from "@/lib/studies/registry";
import type { StudyNames } from "@/lib/study-kit/presentation";
import { runsHref } from "@/lib/transcripts/links";

export type DropCalls = (calls: string[]) => Promise<ActionResult<void>>;

const WORTH_TELLING_SECONDS = 10;

function FailedTries({ bill, lastFault }: Progress): ReactNode {
  if (!lastFault) return null;
  return (
    <Notice tone="caution" title={`${pluralise(bill.retries, "try has", "tries have")} failed`}>
      <p>
        The last, on <LocalTime time={lastFault.at} />: {lastFault.message}
      </p>
    </Notice>
  );
}

function LongestWait({ longestWait, drop }: Pick<Progress, "longestWait"> & { drop: DropCalls }): ReactNode {
  if (!longestWait || longestWait.seconds < WORTH_TELLING_SECONDS) return null;
  const { seconds, calls } = longestWait;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-[0.8125rem] text-muted">
      <p>
        A call has waited {formatDuration(seconds)} for its reply. One that is dropped is sent again, and may be charged
        twice.
      </p>
      <OnlyFor role="researcher">
        <ActionButton action={drop.bind(null, calls)} subject="no reply yet">
          {calls.length === 1 ? "Drop it" : `Drop the ${calls.length} slowest`}
        </ActionButton>
      </OnlyFor>
    </div>
  );
}

interface Props {
  batch: Batch;
  progress: Progress;
  failures: { error: string; count: number }[];
  drop: DropCalls;
  /** Shown while the batch is paused. */
  children?: ReactNode;
}

function ProgressBar({
  total,
  done,
  failed,
  secondsLeft,
  run,
  runs,
  children,
}: Progress & StudyNames & { children: ReactNode }): ReactNode {
  return (
    <div className="card space-y-2 p-4">
      <div className="flex flex-wrap justify-between gap-x-4 text-sm tabular-nums">
        <p className="font-medium">
          {formatCount(done)} of {pluralise(total, run, runs)} done
        </p>
        <p className="text-muted">
          {secondsLeft === null ? "Working out the time left…" : `About ${formatDuration(secondsLeft)} left`}
        </p>
      </div>
      <div
        role="progressbar"
        aria-label={`${capitalise(runs)} ended`}
        aria-valuemin={0}
        aria-valuemax={total}
        aria-valuenow={done + failed}
        className="h-1.5 overflow-hidden rounded-full bg-rule"
      >
        <div
          className="h-full bg-accent transition-[width] duration-700"
          style={{ width: `${(100 * (done + failed)) / total}%` }}
        />
      </div>
      <p className="text-[0.8125rem] text-muted">
        You can close this page. The batch runs on the server, and carries on after a restart.
      </p>
      {children}
    </div>
  );
}

export function BatchProgress({ batch, progress, failures, drop, children }: Props): ReactNode {
  const words = findNames(batch.kind);
  const { run, runs } = words;
  const budget = describeBudget(batch.budget);
  const wait = <LongestWait longestWait={progress.longestWait} drop={drop} />;
  const sofar = `${formatCount(progress.done)} of ${pluralise(progress.total, run, runs)} done`;
  return (
    <>
      {batch.status === "running" && (
        <>
          <ProgressBar {...progress} {...words}>
            {batch.expectedCalls > 0 && (
              <p className="text-[0.8125rem] text-muted">
                <Link href={`/batches/${batch.id}/cost#budget`} className="link">
                  {budget === "" ? "It has no budget" : `Its budget is ${budget}`}
                </Link>
                .
              </p>
            )}
            {wait}
          </ProgressBar>
          <FailedTries {...progress} />
        </>
      )}
      {batch.status === "paused" && batch.importedAt && (
        <Notice title={`Not whole yet, with ${sofar}`}>{batch.pauseReason}</Notice>
      )}
      {batch.status === "paused" && !batch.importedAt && (
        <Notice tone="caution" title={`Paused, with ${sofar}`}>
          <p>{batch.pauseReason}</p>
          <p>
            Nothing is lost. Resuming repeats no call that was answered.
            {progress.isSettling && " The calls that were in flight are finishing."}
          </p>
          {wait}
          {children}
        </Notice>
      )}
      {batch.status === "cancelled" && (
        <Notice title={`Cancelled, with ${sofar}`}>The results cover the finished {runs} only.</Notice>
      )}
      {batch.warnings.length > 0 && (
        <Notice tone="caution" title="Not everything ran as you asked">
          {batch.warnings.join("\n")}
        </Notice>
      )}
      {progress.failed > 0 && (
        <Notice
          tone="danger"
          title={`${pluralise(progress.failed, run, runs)} failed, and ${progress.failed === 1 ? "is" : "are"} in no result`}
        >
          {failures.map(({ error, count }) => (
            <p key={error}>
              {count} × {error}
            </p>
          ))}
          <Link href={runsHref(findNames(batch.kind), { batch: batch.id, outcome: "failed" })} className="link">
            See the failed {runs}
          </Link>
        </Notice>
      )}
    </>
  );
}
