import type { StudyNames } from "@/lib/study-kit/presentation";
import { withQuery } from "@/lib/transcripts/links";
import { SEATS, type Seat } from "./protocol/seats";

const FILTER_NAMES = [
  "q",
  "batch",
  "arm",
  "framework",
  "profile",
  "first",
  "firstRole",
  "opponent",
  "third",
  "fourth",
  "fifth",
  "cohort",
  "model",
  "outcome",
  "twin",
  "having",
  "coding",
  "code",
  "tag",
  "starred",
  "scores",
  "sort",
  "order",
] as const;

/** The search parameters of the list of debates. `q` is the search, and `scores` says whose last allocation it shows. */
export type DebateFilters = Partial<Record<(typeof FILTER_NAMES)[number] | "page" | "count", string>>;

/** The search parameter that names the profile in each seat. */
export const SEAT_FILTERS = {
  first: "first",
  second: "opponent",
  third: "third",
  fourth: "fourth",
  fifth: "fifth",
} as const;
export type SeatFilters = Partial<Record<(typeof SEAT_FILTERS)[Seat], string>>;

export function toSeatFilters(findName: (seat: Seat) => string | undefined): SeatFilters {
  return Object.fromEntries(SEATS.flatMap((seat) => (findName(seat) ? [[SEAT_FILTERS[seat], findName(seat)]] : [])));
}

export function filtersIn(query: Record<string, string | undefined>): DebateFilters {
  return Object.fromEntries(FILTER_NAMES.flatMap((name) => (query[name] ? [[name, query[name]]] : [])));
}

/** A link to a debate that carries the list's filters, so that Previous and Next follow that list. */
export function listedDebateHref(id: string, filters: DebateFilters, view?: string): string {
  return withQuery(`/debates/${id}`, { ...filters, in: "list", view });
}

export function debatesHref(filters: DebateFilters): string {
  return withQuery("/debates", filters);
}

/** Without `otherId`, links to the page for choosing the other debate. */
export function sideBySideHref(id: string, otherId?: string): string {
  return withQuery(`/debates/${id}/beside`, { with: otherId });
}

export const TRIAGE_NAMES: StudyNames = { kind: "triage", title: "Triage debates", run: "debate", runs: "debates" };
