import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { StepLink } from "@/components/ui/pager";
import { formatCount } from "@/lib/base/wording";
import type { PlaceInList } from "@/lib/store/run-lists";

/** Steps through the list that the reader came from, in its order. */
export function RunStepper({
  label,
  place,
  hrefOf,
}: {
  label: string;
  place: PlaceInList;
  hrefOf(id: string): string;
}): ReactNode {
  return (
    <nav aria-label={label} className="flex items-center gap-3 text-sm tabular-nums print:hidden">
      <StepLink rel="prev" href={place.previous && hrefOf(place.previous)}>
        Previous
      </StepLink>
      <span className="text-muted">
        {formatCount(place.place)} of {place.isCapped && "more than "}
        {formatCount(place.total)}
      </span>
      <StepLink rel="next" href={place.next && hrefOf(place.next)}>
        Next
      </StepLink>
    </nav>
  );
}

/** Each place is an anchor and its label. */
export function OnThisPage({
  places,
  further,
}: {
  places: string[][];
  further?: { label: string; href: string };
}): ReactNode {
  return (
    <nav
      aria-label="On this page"
      className="sticky top-0 z-20 flex gap-x-6 overflow-x-auto border-b bg-paper text-sm font-medium whitespace-nowrap print:hidden"
    >
      {places.map(([id, label]) => (
        <a key={id} href={`#${id}`} className="py-2.5 text-muted -outline-offset-2 hover:text-ink">
          {label}
        </a>
      ))}
      {further && (
        <Link href={further.href} className="link ml-auto py-2.5 -outline-offset-2">
          {further.label}
        </Link>
      )}
    </nav>
  );
}
