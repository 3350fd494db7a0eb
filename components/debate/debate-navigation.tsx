import type { ReactNode } from "react";
import { StepLink } from "@/components/ui/pager";
import { distinct } from "@/lib/base/collections";
import { formatCount } from "@/lib/base/wording";
import type { PlaceInList } from "@/lib/store/run-lists";
import { listedDebateHref, type DebateFilters } from "@/lib/triage/links";
import type { DebateView } from "@/lib/views/triage-debate";

/** Steps through the list that the reader came from, in its order. */
export function DebateStepper({
  place,
  filters,
  view,
}: {
  place: PlaceInList;
  filters: DebateFilters;
  view?: string;
}): ReactNode {
  const hrefOf = (id: string | null): string | null => id && listedDebateHref(id, filters, view);
  return (
    <nav aria-label="Other debates" className="flex items-center gap-3 text-sm tabular-nums print:hidden">
      <StepLink rel="prev" href={hrefOf(place.previous)}>
        Previous
      </StepLink>
      <span className="text-muted">
        {formatCount(place.place)} of {place.isCapped && "more than "}
        {formatCount(place.total)}
      </span>
      <StepLink rel="next" href={hrefOf(place.next)}>
        Next
      </StepLink>
    </nav>
  );
}

export function DebateNavigation({ transcript }: Pick<DebateView, "transcript">): ReactNode {
  const hasBegun = transcript.solos.length > 0;
  const places = [
    hasBegun && ["scores", "Scores"],
    ["patients", "Patients"],
    hasBegun && ["solos", "Solos"],
    ...distinct(transcript.turns.map(({ round }) => round)).map((round) => [`round-${round}`, `Round ${round}`]),
    Boolean(transcript.outcome ?? transcript.draft) && ["closing", "Closing"],
    transcript.reflections.length > 0 && ["reflection", "Reflection control"],
  ].filter((place) => place !== false);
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
    </nav>
  );
}
