import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { Markdown } from "@/components/ui/markdown";
import { findDirection } from "@/lib/base/direction";
import { pluralise } from "@/lib/base/wording";
import { citePassage } from "@/lib/retrieval/citation";
import { splitParagraphs } from "@/lib/retrieval/document-parts";
import type { Passage } from "@/lib/retrieval/passages";

/** For a PDF or a text file, whose asterisks and numbers must not be read as Markdown. */
export function PlainText({ children }: { children: string }): ReactNode {
  return (
    <div className="reading whitespace-pre-line">
      {splitParagraphs(children).map((paragraph, index) => (
        <p key={index} dir={findDirection(paragraph)}>
          {paragraph}
        </p>
      ))}
    </div>
  );
}

export function PassageText({ passage: { text, pages, isPlain } }: { passage: Passage }): ReactNode {
  return pages || isPlain ? <PlainText>{text}</PlainText> : <Markdown isWrapped>{text}</Markdown>;
}

export function RetrievedPassages({ passages }: { passages: Passage[] }): ReactNode {
  if (passages.length === 0) return null;
  return (
    <Disclosure summary={`${pluralise(passages.length, "passage")} retrieved`}>
      <ol className="space-y-1 border-l-2 pl-4">
        {passages.map((passage, index) => (
          <li key={index}>
            <Disclosure summary={citePassage(passage)}>
              <PassageText passage={passage} />
            </Disclosure>
          </li>
        ))}
      </ol>
    </Disclosure>
  );
}
