"use client";

import type { ReactNode } from "react";
import type { ActionResult } from "./action-result";
import { FaultText } from "./fields";
import { useAction } from "./use-action";
import { useHydrated } from "./use-hydrated";

interface Props<Value> {
  action(): Promise<ActionResult<Value>>;
  then?(value: Value): void;
  /** In a row of a table: tells a screen reader which row, and makes the button small. */
  subject?: string;
  children: string;
}

export function ActionButton<Value>({ action, then, subject, children }: Props<Value>): ReactNode {
  const { run, isBusy, faults } = useAction();
  return (
    <>
      <button
        type="button"
        className={subject ? "button button-small" : "button"}
        aria-label={subject && `${children}: ${subject}`}
        disabled={!useHydrated() || isBusy}
        onClick={() => run(action, then)}
      >
        {children}
      </button>
      {faults.length > 0 && (
        <div role="alert">
          <FaultText>{faults.map(({ message }) => message).join(" ")}</FaultText>
        </div>
      )}
    </>
  );
}
