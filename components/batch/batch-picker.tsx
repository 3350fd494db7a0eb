import type { ReactNode } from "react";
import { QuerySelect } from "@/components/ui/query-select";
import type { Batch } from "@/lib/store/batches";

const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];

interface Props {
  batches: Batch[];
  query: Record<string, string | undefined>;
  letters: readonly string[];
  children: ReactNode;
}

/** A select for each chosen batch, plus an empty select for adding another. */
export function BatchPicker({ batches, query, letters, children }: Props): ReactNode {
  const choices = batches.map(({ id, name }) => ({ value: id, label: `${name} (${id})` }));
  const shown = letters.slice(0, Math.max(2, letters.findLastIndex((letter) => query[letter]) + 2));
  return (
    <div className="grid grid-cols-1 gap-3 sm:grid-cols-2 lg:grid-cols-4 print:hidden">
      {shown.map((letter, index) => (
        <QuerySelect key={letter} name={letter} label={`${ORDINALS[index]} batch`} anyLabel="None" choices={choices} />
      ))}
      {children}
    </div>
  );
}
