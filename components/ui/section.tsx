import type { ReactNode } from "react";
import { BidiText } from "./bidi";

interface Props {
  id?: string;
  title: string;
  lead?: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ id, title, lead, aside, children }: Props): ReactNode {
  return (
    <section id={id} className="min-w-0 space-y-4">
      <div className="space-y-1">
        <div className="flex flex-wrap items-baseline justify-between gap-x-4 gap-y-2">
          <h2 className="min-w-0 font-serif text-2xl font-semibold tracking-tight">
            <BidiText>{title}</BidiText>
          </h2>
          {aside}
        </div>
        {lead && (
          <p className="max-w-[95ch] text-muted">
            <BidiText>{lead}</BidiText>
          </p>
        )}
      </div>
      {children}
    </section>
  );
}
