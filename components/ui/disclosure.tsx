"use client";

import { useEffect, useRef, type ComponentProps, type ReactNode } from "react";
import { BidiText } from "./bidi";

interface Props extends ComponentProps<"details"> {
  summary: ReactNode;
  /** Opens the disclosure when true, as when a field inside has a fault. Only the user closes it. */
  openWhen?: boolean;
}

export function Disclosure({ summary, openWhen = false, children, ...props }: Props): ReactNode {
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (openWhen && details.current) details.current.open = true;
  }, [openWhen]);
  return (
    <details ref={details} className="min-w-0" {...props}>
      <summary className="py-1 font-sans text-sm text-muted hover:text-ink">
        <BidiText>{summary}</BidiText>
      </summary>
      <div className="space-y-3 py-2">{children}</div>
    </details>
  );
}
