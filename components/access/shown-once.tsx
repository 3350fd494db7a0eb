"use client";

import { useEffect, useRef, useState, type ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

/** Shows a link or token of which only a hash is stored. The text is selected, as plain HTTP has no clipboard API. */
export function ShownOnce({
  title,
  secret,
  children,
}: {
  title: string;
  secret: string;
  children: ReactNode;
}): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [secret]);
  return (
    <Notice tone="caution" title={title}>
      <p>{children} Copy it now: it cannot be shown again.</p>
      <div className="flex gap-2">
        <input ref={field} readOnly aria-label={title} value={secret} className="control font-mono" />
        {isSecureContext && (
          <button
            type="button"
            className="button"
            onClick={() =>
              void navigator.clipboard.writeText(secret).then(
                () => setCopied(secret),
                () => field.current?.select(),
              )
            }
          >
            {copied === secret ? "Copied" : "Copy"}
          </button>
        )}
      </div>
    </Notice>
  );
}
