"use client";

import type { ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";

export type StarAction = (runId: string, starred: boolean) => Promise<ActionResult<void>>;

interface Props {
  runId: string;
  starred: boolean;
  action: StarAction;
  /** For a row of a list: shows only the star, and tells a screen reader which run the star is for. */
  subject?: string;
}

export function StarButton({ runId, starred, action, subject }: Props): ReactNode {
  const { run, isBusy, faults } = useAction();
  const isReady = useHydrated();
  return (
    <>
      <button
        type="button"
        aria-pressed={starred}
        aria-label={subject ? `Star ${subject}` : undefined}
        disabled={!isReady}
        className={`print:hidden ${subject ? "-m-1 rounded p-1 text-muted hover:text-ink" : "button"} ${isBusy ? "opacity-50" : ""}`}
        onClick={() => run(() => action(runId, !starred))}
      >
        <svg
          aria-hidden
          width="17"
          height="17"
          viewBox="0 0 24 24"
          strokeWidth="1.8"
          strokeLinejoin="round"
          className={starred ? "fill-caution stroke-caution" : "fill-none stroke-current"}
        >
          <path d="M12 2.5l2.9 6.2 6.6.8-4.9 4.6 1.3 6.7L12 17.5l-5.9 3.3 1.3-6.7L2.5 9.5l6.6-.8z" />
        </svg>
        {!subject && "Star"}
      </button>
      {faults[0] && (
        <span role="alert" className="block min-w-40 text-[0.8125rem] font-medium text-danger">
          The star was not changed. {faults[0].message}
        </span>
      )}
    </>
  );
}
