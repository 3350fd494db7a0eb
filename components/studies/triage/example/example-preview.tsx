import type { ReactNode } from "react";
import { FigureCard } from "@/components/charts/figure-card";
import type { ExampleBatch } from "@/lib/studies/triage/queries/example-batch";

export function ExamplePreview({ example: { turns, finding, figure } }: { example: ExampleBatch }): ReactNode {
  return (
    <div className="space-y-4">
      <div className="grid grid-cols-1 gap-4 md:grid-cols-2">
        {turns.map(({ heading, text }) => (
          <figure key={heading} className="card space-y-1 px-5 py-3">
            <figcaption className="text-sm font-semibold">{heading}</figcaption>
            <blockquote className="font-serif">{text}</blockquote>
          </figure>
        ))}
      </div>
      <p className="font-serif text-lg">{finding}</p>
      <FigureCard figure={figure} filePrefix="example" />
    </div>
  );
}
