import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { LiveRefresh } from "@/components/ui/live-refresh";
import { Notice } from "@/components/ui/notice";

/** Shown while the analysis lags behind the batch. `isLive` says that the page already refreshes itself. */
export function WorkingNotice({ hasEarlier, isLive }: { hasEarlier: boolean; isLive: boolean }): ReactNode {
  return (
    <>
      {!isLive && <LiveRefresh />}
      {!hasEarlier && (
        <EmptyState title="Working out the results">
          They appear here by themselves. A very large batch can take a few minutes, once.
        </EmptyState>
      )}
      {hasEarlier && !isLive && (
        <Notice tone="caution" title="These results lack the latest runs, and are being brought up to date" />
      )}
    </>
  );
}
