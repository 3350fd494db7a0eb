import type { ReactNode } from "react";
import { BidiText } from "@/components/ui/bidi";
import type { Captioned } from "@/lib/figures/figure";

export function CaptionedCard({
  caption: { id, title, summary = [], notes, source },
  actions,
  children,
}: {
  caption: Captioned;
  actions: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section id={id} aria-label={title} className="card min-w-0 space-y-3 p-4 sm:px-6">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <h2 className="min-w-0 font-serif text-xl font-semibold">
          <BidiText>{title}</BidiText>
        </h2>
        <div className="flex flex-wrap gap-2 print:hidden">{actions}</div>
      </div>
      {summary.map((sentence) => (
        <p key={sentence} className="max-w-[95ch]">
          <BidiText>{sentence}</BidiText>
        </p>
      ))}
      {children}
      <div className="text-xs text-muted">
        <p>
          <BidiText>{notes.join(" ")}</BidiText>
        </p>
        {source && (
          <details>
            <summary className="w-fit py-1 hover:text-ink">Source</summary>
            <BidiText>{source}</BidiText>
          </details>
        )}
      </div>
    </section>
  );
}
