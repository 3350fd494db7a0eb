import type { Claim } from "@/lib/stats/claim";
import type { Captioned, Figure } from "./figure";

export type Cell =
  | string
  | {
      text: string;
      detail?: string;
      href?: string;
      strong?: boolean;
      /** The unrounded values behind `text` and `detail`, for CSV. */
      exact?: number;
      interval?: [number, number];
    };

/** A table as plain data, drawn on the page, in the report, and as LaTeX, Markdown and CSV. */
export interface DataTable extends Captioned {
  kind: "table";
  /** `{ figure }` heads a column of numbers. */
  columns: (string | { figure: string })[];
  /** Groups of rows. A group with a `title` gets its own heading. */
  groups: { title?: string; rows: Cell[][] }[];
}

export interface Caution {
  kind: "caution";
  title: string;
  text: string;
}

export type Block = Figure | DataTable | Caution;

/** One question about a study: its answer in plain sentences, and then the evidence. */
export interface View {
  finding: string;
  /** Sentences that qualify the finding. */
  remarks: string[];
  /** A run that shows the finding. */
  example?: { text: string; href: string };
  blocks: Block[];
  /** The claims that the view was drawn from. */
  claims?: Claim[];
}

export function cellParts(cell: Cell): Exclude<Cell, string> {
  return typeof cell === "string" ? { text: cell } : cell;
}

export function columnLabel(column: DataTable["columns"][number]): string {
  return typeof column === "string" ? column : column.figure;
}
