import { useRouter, useSearchParams } from "next/navigation";
import { useState } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { useAction, type ActionState } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { NO_PRICE } from "@/lib/models/prices";

export type Launch = (study: unknown, token: string, from?: string) => Promise<ActionResult<string>>;

export interface Launcher extends Pick<ActionState, "faults" | "refusals" | "faultAt" | "onRowRemoved"> {
  launch(study: unknown): void;
  /** Call when every model has a price, to dismiss any fault about a missing price. */
  onPriced(): void;
  isLaunching: boolean;
  isReady: boolean;
}

export function useLaunch(action: Launch, onLaunched?: () => void): Launcher {
  const router = useRouter();
  const from = useSearchParams().get("from") || undefined;
  // Generated in the browser for each visit: a token from the server would be reused after the Back button.
  const [token] = useState(() => crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const { run, isBusy, faults, refusals, faultAt, dismiss, onRowRemoved } = useAction();
  return {
    faults,
    refusals,
    faultAt,
    onRowRemoved,
    onPriced: () => dismiss(({ message }) => message.startsWith(NO_PRICE)),
    isLaunching: isBusy,
    isReady: useHydrated() && !isBusy,
    launch: (study) =>
      run(
        () => action(study, token, from),
        (id) => {
          onLaunched?.();
          router.push(`/batches/${id}`);
        },
      ),
  };
}
