import type { ReactNode } from "react";
import { BidiText } from "./bidi";

/** Lets a wide table scroll within the page, by keyboard too. */
export function Scrollable({
  label,
  className = "",
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div role="group" aria-label={label} tabIndex={0} className={`relative overflow-x-auto ${className}`}>
      {children}
    </div>
  );
}

/** A column's heading; `{ figure }` for a column of numbers. */
export type Heading = string | { figure: ReactNode };

export function HeadRow({ head }: { head: Heading[] }): ReactNode {
  return (
    <tr>
      {head.map((heading, index) => (
        <th key={index} scope="col" className={typeof heading === "string" ? undefined : "figure whitespace-normal!"}>
          <BidiText>{typeof heading === "string" ? heading : heading.figure}</BidiText>
        </th>
      ))}
    </tr>
  );
}

export function Table({
  label,
  head,
  foot,
  children,
}: {
  label: string;
  head: Heading[];
  foot?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <Scrollable label={label} className="card">
      <table className="data-table">
        <caption className="sr-only">{label}</caption>
        <thead>
          <HeadRow head={head} />
        </thead>
        <tbody>{children}</tbody>
        {foot && <tfoot>{foot}</tfoot>}
      </table>
    </Scrollable>
  );
}
