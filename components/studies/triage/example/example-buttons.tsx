"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultText } from "@/components/ui/fields";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";

interface Props {
  /** Imports the example unless it is there, and gives the pages of its batch and its typical debate. */
  open(): Promise<ActionResult<Record<"batch" | "debate", string>>>;
  children: ReactNode;
}

export function ExampleButtons({ open, children }: Props): ReactNode {
  const router = useRouter();
  const { run, isBusy, faults } = useAction();
  const disabled = !useHydrated() || isBusy;
  const goTo = (page: "batch" | "debate") => (): void => run(open, (pages) => router.push(pages[page]));
  return (
    <div className="flex flex-wrap items-center gap-3">
      <button type="button" className="button button-primary" disabled={disabled} onClick={goTo("debate")}>
        Read a debate
      </button>
      <button type="button" className="button" disabled={disabled} onClick={goTo("batch")}>
        See the results
      </button>
      {children}
      <div role="status" className="text-sm text-muted">
        {isBusy ? "Opening…" : <FaultText>{faults.map(({ message }) => message).join(" ")}</FaultText>}
      </div>
    </div>
  );
}
