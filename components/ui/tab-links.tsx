"use client";

import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "./link";

interface Tab {
  label: string;
  href: string;
  isCurrent?: boolean;
}

interface Props {
  label: string;
  /** A tab with `children` leads to the first of them, and shows them all while one is open. */
  tabs: (Tab & { children?: Tab[] })[];
  /** The query parameters that are kept when the user changes tab. */
  keep?: string[];
}

export function TabLinks({ label, tabs, keep = [] }: Props): ReactNode {
  const path = usePathname();
  const kept = new URLSearchParams([...useSearchParams()].filter(([name]) => keep.includes(name))).toString();
  const withKept = (href: string): string => (kept ? `${href}${href.includes("?") ? "&" : "?"}${kept}` : href);
  const opened = tabs.find(({ children }) => children?.some(({ href }) => href === path));
  return (
    <div className="space-y-2 text-sm font-medium print:hidden">
      <nav aria-label={label} className="flex flex-wrap gap-x-6 border-b">
        {tabs.map(({ label: name, href, isCurrent = href === path }) => (
          <Link
            key={href}
            href={withKept(href)}
            scroll={false}
            aria-current={href === opened?.href ? "true" : isCurrent ? "page" : undefined}
            className="-mb-px border-b-2 border-transparent py-2 text-muted hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
          >
            {name}
          </Link>
        ))}
      </nav>
      {opened && (
        <nav aria-label={opened.label} className="flex flex-wrap gap-1">
          {opened.children?.map(({ label: name, href }) => (
            <Link
              key={href}
              href={withKept(href)}
              scroll={false}
              aria-current={href === path ? "page" : undefined}
              className="rounded-md px-2.5 py-1 text-muted hover:text-ink aria-[current]:bg-wash aria-[current]:text-ink"
            >
              {name}
            </Link>
          ))}
        </nav>
      )}
    </div>
  );
}
