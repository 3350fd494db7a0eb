import { useState, type ReactNode } from "react";
import { FileField, TextAreaField } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { formatCount } from "@/lib/base/wording";
import { MAX_ROWS } from "@/lib/tables/sheet";
import type { Source } from "./use-import";

export function SourcePicker({ onOpen }: { onOpen(source: Source): void }): ReactNode {
  const [pasted, setPasted] = useState("");
  return (
    <div className="grid grid-cols-1 gap-5 md:grid-cols-2">
      <FormCard title="From a file">
        <FileField
          label="CSV, TSV, XLSX or JSON"
          hint={`Choose a file, or drop it above. Up to 50 MB and ${formatCount(MAX_ROWS)} rows.`}
          onChoose={([file]) => file && onOpen({ blob: file, name: file.name })}
        />
      </FormCard>
      <FormCard title="From a spreadsheet">
        <TextAreaField
          label="Paste the cells, with their header"
          wrap="off"
          spellCheck={false}
          value={pasted}
          onChange={setPasted}
        />
        <button
          type="button"
          className="button"
          disabled={pasted.trim() === ""}
          onClick={() => onOpen({ blob: new Blob(["\uFEFF", pasted]), name: null })}
        >
          Read the pasted table
        </button>
      </FormCard>
    </div>
  );
}
