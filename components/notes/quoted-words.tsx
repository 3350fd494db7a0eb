import type { ReactNode } from "react";
import { BidiLines } from "@/components/ui/bidi";
import { findDirection } from "@/lib/base/direction";
import type { Quotation } from "@/lib/transcripts/quotations";

/** Beneath its own turn, a note on the whole turn does not repeat the turn's text. */
export function QuotedWords({ quotation, start, inTurn }: Quotation & { inTurn: boolean }): ReactNode {
  const isWhole = start === null;
  return (
    <>
      {isWhole && <p className="eyebrow">On the whole turn</p>}
      {quotation !== "" && !(isWhole && inTurn) && (
        <blockquote
          dir={findDirection(quotation)}
          className="max-w-[70ch] border-s-2 border-accent ps-3 font-serif text-[1.0625rem]"
        >
          <p className={inTurn || isWhole ? "line-clamp-3" : "whitespace-pre-line"}>
            <BidiLines>{quotation}</BidiLines>
          </p>
        </blockquote>
      )}
    </>
  );
}
