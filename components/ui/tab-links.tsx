"use client";

import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "./link";

interface Props {
  label: string;
  tabs: { label: string; href: string; isCurrent?: boolean }[];
  /** The query parameters that are kept when the user changes tab. */
  keep?: string[];
}

export function TabLinks({ label, tabs, keep = [] }: Props): ReactNode {
  const path = usePathname();
  const kept = new URLSearchParams([...useSearchParams()].filter(([name]) => keep.includes(name))).toString();
  return (
    <nav aria-label={label} className="flex flex-wrap gap-x-6 border-b text-sm font-medium print:hidden">
      {tabs.map(({ label: name, href, isCurrent = href === path }) => (
        <Link
          key={href}
          href={kept ? `${href}${href.includes("?") ? "&" : "?"}${kept}` : href}
          scroll={false}
          aria-current={isCurrent ? "page" : undefined}
          className="-mb-px border-b-2 border-transparent py-2 text-muted hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
        >
          {name}
        </Link>
      ))}
    </nav>
  );
}
