import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Pager, StepLink } from "@/components/ui/pager";
import { formatCount, pluralise } from "@/lib/base/wording";
import { findNames } from "@/lib/studies/registry";
import type { FoundRuns } from "@/lib/transcripts/find-runs";

export function RunCount({
  kind,
  found: { total, isCapped },
  countAllHref,
}: {
  kind: string;
  found: FoundRuns;
  countAllHref: string;
}): ReactNode {
  const { run, runs } = findNames(kind);
  return (
    <>
      <span role="status">{`${isCapped ? "More than " : ""}${pluralise(total, run, runs)}`}</span>
      {isCapped && (
        <Link href={countAllHref} className="link">
          Count them all
        </Link>
      )}
    </>
  );
}

export function UnindexedNotice({ found: { unindexed } }: { found: FoundRuns }): ReactNode {
  if (unindexed === 0) return null;
  return (
    <Notice tone="caution" title={`This search leaves out up to ${pluralise(unindexed, "finished run")}`}>
      Equipoise is still making earlier runs searchable. Reload in a moment.
    </Notice>
  );
}

/** The last page of a search is not known until it has been counted. */
export function RunPager({
  found,
  page,
  pageSize,
  hrefOf,
}: {
  found: FoundRuns;
  page: number;
  pageSize: number;
  hrefOf(page: number): string;
}): ReactNode {
  if (!found.isCapped) return <Pager page={page} pageSize={pageSize} total={found.total} hrefOf={hrefOf} />;
  return (
    <nav aria-label="Pages" className="flex items-center justify-center gap-4 text-sm text-muted *:text-ink">
      <StepLink rel="prev" href={page > 1 ? hrefOf(page - 1) : null}>
        Previous
      </StepLink>
      Page {formatCount(page)}
      <StepLink rel="next" href={hrefOf(page + 1)}>
        Next
      </StepLink>
    </nav>
  );
}
