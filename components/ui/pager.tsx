import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { formatCount } from "@/lib/base/wording";
import { Link } from "./link";

export function StepLink({
  href,
  rel,
  children,
}: {
  href: string | null;
  rel: "prev" | "next";
  children: ReactNode;
}): ReactNode {
  if (href === null) {
    return (
      <button type="button" disabled className="button">
        {children}
      </button>
    );
  }
  return (
    <Link href={href} rel={rel} className="button">
      {children}
    </Link>
  );
}

export function Pager({
  page,
  pageSize,
  total,
  hrefOf,
}: {
  page: number;
  pageSize: number;
  total: number;
  hrefOf(page: number): string;
}): ReactNode {
  const pages = Math.max(1, Math.ceil(total / pageSize));
  if (page > pages) redirect(hrefOf(pages));
  if (pages === 1) return null;
  return (
    <nav
      aria-label="Pages"
      className="flex items-center justify-center gap-4 text-sm text-muted tabular-nums *:text-ink"
    >
      <StepLink rel="prev" href={page > 1 ? hrefOf(page - 1) : null}>
        Previous
      </StepLink>
      Page {formatCount(page)} of {formatCount(pages)}
      <StepLink rel="next" href={page < pages ? hrefOf(page + 1) : null}>
        Next
      </StepLink>
    </nav>
  );
}
