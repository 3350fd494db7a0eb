import { useMemo, useState } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";

export interface Draft<Values> {
  values: Values;
  change(changes: Partial<Values>): void;
  /** It holds what was typed on an earlier visit. */
  isRestored: boolean;
  /** Goes back to what the form opened with. */
  reset(): void;
  /** Keeps what is on the page, but not for the next visit. */
  forget(): void;
}

/** A browser may refuse its storage, or have no room. The form then works without it. */
function withStorage<Value>(work: (storage: Storage) => Value): Value | null {
  try {
    return work(sessionStorage);
  } catch {
    return null;
  }
}

/** A form's values, which outlast a look at another page for as long as the tab is open. */
export function useDraft<Values extends object>(form: string, makeInitial: () => Values): Draft<Values> {
  const key = `draft of ${form}`;
  const [initial] = useState(makeInitial);
  const [typed, setTyped] = useState<Values | null>(null);
  const [isReset, setReset] = useState(false);
  const isHydrated = useHydrated();
  const restored = useMemo(() => {
    if (!isHydrated || isReset) return null;
    const stored = withStorage(
      (storage) => JSON.parse(storage.getItem(key) ?? "null") as Record<"initial" | "values", Values> | null,
    );
    // A draft that began from other values, such as another batch's, is not this form's.
    return stored && JSON.stringify(stored.initial) === JSON.stringify(initial) ? stored.values : null;
  }, [key, initial, isHydrated, isReset]);
  const values = typed ?? restored ?? initial;
  const forget = (): void => void withStorage((storage) => storage.removeItem(key));
  return {
    values,
    isRestored: restored !== null,
    forget,
    change(changes) {
      const changed = { ...values, ...changes };
      withStorage((storage) => storage.setItem(key, JSON.stringify({ initial, values: changed })));
      setTyped(changed);
    },
    reset() {
      forget();
      setTyped(null);
      setReset(true);
    },
  };
}
