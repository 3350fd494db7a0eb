import { useState, useTransition } from "react";
import { withoutRow, type InputFault } from "@/lib/base/input-error";
import { attempt, type ActionResult } from "./action-result";

export interface ActionState {
  /** Calls a server action, and hands its value to `then` unless it was refused. */
  run<Value>(action: () => Promise<ActionResult<Value>>, then?: (value: Value) => void): void;
  isBusy: boolean;
  faults: InputFault[];
  /** Counts the refusals. Unlike `faults`, it does not change when a row is removed. */
  refusals: number;
  setFaults(faults: InputFault[]): void;
  dismiss(isStale: (fault: InputFault) => boolean): void;
  /** Call when a row is removed from the list at this path, so that each fault stays with its row. */
  onRowRemoved(list: string, index: number): void;
  /** The fault messages for a field and for its nested fields. */
  faultAt(field: string): string | undefined;
}

export function useAction(): ActionState {
  const [faults, setFaults] = useState<InputFault[]>([]);
  const [refusals, setRefusals] = useState(0);
  const [isBusy, start] = useTransition();
  return {
    faults,
    refusals,
    isBusy,
    setFaults,
    onRowRemoved: (list, index) => setFaults((before) => withoutRow(before, list, index)),
    dismiss: (isStale) =>
      setFaults((before) => (before.some(isStale) ? before.filter((fault) => !isStale(fault)) : before)),
    run: (action, then) =>
      start(async () => {
        const result = await attempt(action);
        setFaults(result.faults ?? []);
        if (result.faults) setRefusals((count) => count + 1);
        else start(() => then?.(result.value));
      }),
    faultAt: (name) =>
      faults
        .filter(({ field }) => field === name || field.startsWith(`${name}.`))
        .map(({ message }) => message)
        .join(" ") || undefined,
  };
}
