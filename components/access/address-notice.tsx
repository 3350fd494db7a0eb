"use client";

import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { useHydrated } from "@/components/ui/use-hydrated";

/** Only the browser knows which address was opened, since a proxy may rewrite the Host header. */
export function AddressNotice({ publicUrl }: { publicUrl: string }): ReactNode {
  const [path, query] = [usePathname(), useSearchParams().toString()];
  if (!useHydrated() || location.origin === publicUrl) return null;
  return (
    <Notice tone="caution" title="You cannot sign in or save at this address">
      <p>
        Use the dashboard at{" "}
        <a href={publicUrl + path + (query && `?${query}`)} className="link">
          {publicUrl}
        </a>
        .
      </p>
    </Notice>
  );
}
