import { useState, useTransition } from "react";
import type { InputFault } from "@/lib/base/input-error";
import { attempt, type ActionResult } from "./action-result";

export interface ActionState {
  /** Calls a server action, and hands its value to `then` unless it was refused. */
  run<Value>(action: () => Promise<ActionResult<Value>>, then?: (value: Value) => void): void;
  isBusy: boolean;
  faults: InputFault[];
  dismiss(isStale: (fault: InputFault) => boolean): void;
  /** The fault messages for a field and for its nested fields. */
  faultAt(field: string): string | undefined;
}

export function useAction(): ActionState {
  const [faults, setFaults] = useState<InputFault[]>([]);
  const [isBusy, start] = useTransition();
  return {
    faults,
    isBusy,
    dismiss: (isStale) =>
      setFaults((before) => (before.some(isStale) ? before.filter((fault) => !isStale(fault)) : before)),
    run: (action, then) =>
      start(async () => {
        const result = await attempt(action);
        setFaults(result.faults ?? []);
        if (!result.faults) start(() => then?.(result.value));
      }),
    faultAt: (name) =>
      faults
        .filter(({ field }) => field === name || field.startsWith(`${name}.`))
        .map(({ message }) => message)
        .join(" ") || undefined,
  };
}
