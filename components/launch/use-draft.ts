import { useMemo, useState } from "react";
import { withStorage } from "@/components/ui/browser-storage";
import { useHydrated } from "@/components/ui/use-hydrated";

export interface Draft<Values> {
  values: Values;
  change(changes: Partial<Values>): void;
  /** True if the values were restored from an earlier visit. */
  isRestored: boolean;
  /** Restores the values that the form opened with. */
  reset(): void;
  /** Deletes the saved draft, but keeps the values on the page. */
  forget(): void;
}

/** A form's values, saved in sessionStorage so that they survive navigation for as long as the tab is open. */
export function useDraft<Values extends object>(form: string, makeInitial: () => Values): Draft<Values> {
  const key = `draft of ${form}`;
  const [initial] = useState(makeInitial);
  const [typed, setTyped] = useState<Values | null>(null);
  const [isReset, setReset] = useState(false);
  const isHydrated = useHydrated();
  const restored = useMemo(() => {
    if (!isHydrated || isReset) return null;
    const stored = withStorage(
      "sessionStorage",
      (storage) => JSON.parse(storage.getItem(key) ?? "null") as Record<"initial" | "values", Values> | null,
    );
    // Ignore a draft that began from different initial values, such as another batch's.
    return stored && JSON.stringify(stored.initial) === JSON.stringify(initial) ? stored.values : null;
  }, [key, initial, isHydrated, isReset]);
  const values = typed ?? restored ?? initial;
  const forget = (): void => void withStorage("sessionStorage", (storage) => storage.removeItem(key));
  return {
    values,
    isRestored: restored !== null,
    forget,
    change(changes) {
      const changed = { ...values, ...changes };
      withStorage("sessionStorage", (storage) => storage.setItem(key, JSON.stringify({ initial, values: changed })));
      setTyped(changed);
    },
    reset() {
      forget();
      setTyped(null);
      setReset(true);
    },
  };
}
