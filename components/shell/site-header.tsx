"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { OnlyFor, useViewer } from "@/components/access/viewer";
import { Link } from "@/components/ui/link";

const PLACES = ["Batches", "Debates", "Notes", "Cohorts", "Profiles", "Library", "Method", "Settings"];

/** `runLists` are the URL segments of every study's list of runs. They all belong to the Debates tab. */
export function SiteHeader({ runLists }: { runLists: string[] }): ReactNode {
  const section = usePathname().split("/")[1] ?? "";
  const current = runLists.includes(section) ? "/debates" : `/${section === "wordings" ? "profiles" : section}`;
  const person = useViewer()?.person;
  return (
    <header className="border-b bg-surface print:hidden">
      <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-8 px-4 py-2 sm:px-8">
        <Link href="/" className="flex items-center gap-2 py-1 font-serif text-xl font-semibold tracking-tight">
          <svg aria-hidden viewBox="3 5 18 15" width="22" height="20" fill="currentColor">
            <path d="M3.5 12.3h17v1.4h-17zM12 13l-3.2 6.5h6.4zM15 6.5h5v5h-5z" />
            <circle cx="6.5" cy="9" r="2.6" />
          </svg>
          Equipoise
        </Link>
        <OnlyFor role="reader">
          <nav aria-label="Main" className="order-last flex w-full flex-wrap gap-x-6 text-sm lg:order-none lg:w-auto">
            {PLACES.map((place) => {
              const href = `/${place.toLowerCase()}`;
              return (
                <Link
                  key={href}
                  href={href}
                  aria-current={href === current ? "true" : undefined}
                  className="py-2 font-medium text-muted hover:text-ink aria-[current]:text-ink aria-[current]:underline aria-[current]:underline-offset-8"
                >
                  {place}
                </Link>
              );
            })}
          </nav>
        </OnlyFor>
        <div className="ml-auto flex items-center gap-4">
          {person && (
            <Link
              href="/account"
              aria-label={`Account of ${person.name}`}
              className="quiet-link max-w-32 truncate py-2 text-sm font-medium text-muted"
            >
              <bdi>{person.name}</bdi>
            </Link>
          )}
          <OnlyFor role="researcher">
            <Link href="/batches/new" className="button">
              New batch
            </Link>
          </OnlyFor>
        </div>
      </div>
    </header>
  );
}
