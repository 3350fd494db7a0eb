"use client";

import { useEffect, useState, useSyncExternalStore, type ReactNode } from "react";

interface Props {
  summary: ReactNode;
  anchors: string[];
  /** True if a folded turn has a note or a search match. */
  isWanted: boolean;
  children: ReactNode;
}

function watchHash(onChange: () => void): () => void {
  addEventListener("hashchange", onChange);
  return () => removeEventListener("hashchange", onChange);
}

/** A long run has hundreds of private turns, so they are rendered only when opened by a click or a link. */
export function FoldedTurns({ summary, anchors, isWanted, children }: Props): ReactNode {
  const linked = useSyncExternalStore(
    watchHash,
    () => anchors.find((anchor) => location.hash === `#${anchor}`),
    () => undefined,
  );
  const [wasOpened, setOpened] = useState(isWanted);
  const isAskedFor = isWanted || linked !== undefined;
  useEffect(() => {
    if (linked) document.getElementById(linked)?.scrollIntoView();
  }, [linked]);
  return (
    // Once it is open, only the reader closes it.
    <details open={isAskedFor || wasOpened} className="min-w-0" onToggle={() => setOpened(true)}>
      <summary className="py-1 text-sm text-muted hover:text-ink">{summary}</summary>
      <div className="space-y-3 py-2">{(isAskedFor || wasOpened) && children}</div>
    </details>
  );
}
