import type { ReactNode } from "react";
import { BidiText } from "@/components/ui/bidi";
import { pluralise } from "@/lib/base/wording";
import type { TranscriptPart } from "@/lib/study-kit/transcript";
import { toAnchor } from "@/lib/transcripts/links";
import { matchesIn, type Search } from "@/lib/transcripts/search";

export function MatchingTurns({
  parts,
  search,
  asked,
}: {
  parts: TranscriptPart[];
  search: Search;
  asked: string;
}): ReactNode {
  const matching = parts.filter(({ text }) => matchesIn(text, search).length > 0);
  if (matching.length === 0) return null;
  return (
    <nav
      aria-label="Turns that match"
      className="flex flex-wrap gap-x-4 rounded-md bg-wash px-4 py-2 text-sm *:py-0.5 print:hidden"
    >
      <p className="w-full">
        <mark dir="auto" className="match">
          {asked}
        </mark>{" "}
        is highlighted in {pluralise(matching.length, "turn")}:
      </p>
      {matching.map(({ path, heading }) => (
        <a key={path} href={`#${toAnchor(path)}`} className="link">
          <BidiText>{heading}</BidiText>
        </a>
      ))}
    </nav>
  );
}
