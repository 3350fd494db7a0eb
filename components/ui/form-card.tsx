import type { ReactNode } from "react";

export function FormCard({ title, lead, children }: { title: string; lead?: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="card min-w-0 p-5">
      <legend className="float-left w-full font-serif text-xl font-semibold">{title}</legend>
      <div className="clear-both space-y-4 pt-2">
        {lead && <p className="text-sm text-muted">{lead}</p>}
        {children}
      </div>
    </fieldset>
  );
}
