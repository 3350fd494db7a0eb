"use client";

import { useEffect, useRef, useState, type ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { hashSecret } from "@/lib/base/hash-secret";

/** Shows a link or token of which only a hash is stored. The text is selected, as plain HTTP has no clipboard API. */
export function ShownOnce({
  title,
  secret,
  hashes,
  children,
}: {
  title: string;
  /** A token, or a link that ends in its secret. */
  secret: string;
  /** Those of the secrets that still work. One that is revoked or withdrawn leaves the page. */
  hashes: string[];
  children: ReactNode;
}): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const isLive = hashes.includes(hashSecret(secret.slice(secret.lastIndexOf("/") + 1)));
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [secret, isLive]);
  if (!isLive) return null;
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
