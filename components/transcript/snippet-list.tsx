import type { ReactNode } from "react";
import { BidiText } from "@/components/ui/bidi";
import { Link } from "@/components/ui/link";
import { findDirection } from "@/lib/base/direction";
import { toAnchor } from "@/lib/transcripts/links";
import type { Snippets } from "@/lib/transcripts/snippets";

/** `href` is the run's page, with the search in its address. */
export function SnippetList({ snippets: { shown, hasMore }, href }: { snippets: Snippets; href: string }): ReactNode {
  return (
    <ul className="sticky left-3 w-[min(60rem,100vw-4rem)] space-y-2 border-l-2 pl-3 sm:w-[min(60rem,100vw-7rem)]">
      {shown.map(({ path, heading, pieces }) => (
        <li key={path}>
          <Link href={`${href}#${toAnchor(path)}`} className="group block">
            <span className="block text-xs text-muted group-hover:text-accent group-hover:underline">
              <BidiText>{heading}</BidiText>
            </span>
            <span dir={findDirection(pieces.map(({ text }) => text).join(""))} className="block font-serif text-base">
              {pieces.map(({ text, kinds }, index) =>
                kinds.length === 0 ? (
                  text
                ) : (
                  <mark key={index} className="match">
                    {text}
                  </mark>
                ),
              )}
            </span>
          </Link>
        </li>
      ))}
      {hasMore && <li className="text-xs text-muted">And in later turns.</li>}
    </ul>
  );
}
