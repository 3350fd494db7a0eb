import type { ReactNode } from "react";
import { OnlyFor } from "@/components/access/viewer";
import { ActionButton } from "@/components/ui/action-button";
import type { ActionResult } from "@/components/ui/action-result";
import { LocalTime } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { formatDuration, pluralise } from "@/lib/base/wording";
import type { Progress } from "@/lib/engine/progress";

export type DropCalls = (calls: string[]) => Promise<ActionResult<void>>;

const WORTH_TELLING_SECONDS = 10;

export function FailedTries({ bill, lastFault }: Progress): ReactNode {
  if (!lastFault) return null;
  return (
    <Notice tone="caution" title={`${pluralise(bill.retries, "try has", "tries have")} failed`}>
      <p>
        The last, on <LocalTime time={lastFault.at} />: {lastFault.message}
      </p>
    </Notice>
  );
}

export function LongestWait({ longestWait, drop }: Pick<Progress, "longestWait"> & { drop: DropCalls }): ReactNode {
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
