"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { saveFile } from "@/components/charts/downloads";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { FileField, TextAreaField } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useUnsavedWarning } from "@/components/ui/use-unsaved-warning";
import { formatCount, pluralise } from "@/lib/base/wording";
import type { StoredDraws } from "@/lib/studies/triage/cohorts/import/draw-cohorts";
import { MAX_FILE_BYTES, MAX_ROWS } from "@/lib/tables/sheet";
import { ColumnFields } from "./column-fields";
import { ConditionFields } from "./condition-fields";
import { CohortPreview, ImportSummary } from "./import-summary";
import { GroupingFields, IncompleteRows } from "./row-fields";
import { SupplyFields } from "./supply-fields";
import { useImport, type Importer, type Source } from "./use-import";
import { ValueFields } from "./value-fields";

function SourcePicker({ onOpen }: { onOpen(source: Source): void }): ReactNode {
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

type Store = (json: string) => Promise<ActionResult<string>>;

const TOO_MUCH = {
  faults: [
    {
      field: "",
      message: "These cohorts come to more than 50 MB. Leave out some columns, or import the table in parts.",
    },
  ],
};

function Steps({ importer }: { importer: Importer }): ReactNode {
  const { opened, reading, preview, change } = importer;
  if (!opened?.table || !reading) return null;
  const shared = { table: opened.table, reading, change };
  return (
    <>
      <ColumnFields {...shared} importer={importer} />
      {preview &&
        [ValueFields, ConditionFields, SupplyFields, IncompleteRows, GroupingFields].map((Step, index) => (
          <Step key={index} {...shared} preview={preview} />
        ))}
    </>
  );
}

function Review({ importer, store }: { importer: Importer; store: Store }): ReactNode {
  const { name, opened, reading, preview, isWorking } = importer;
  const router = useRouter();
  const { run, isBusy, faults } = useAction();
  useUnsavedWarning(reading !== (opened?.table?.guess ?? null) && !isBusy);

  async function send(): ReturnType<Store> {
    const json = await importer.json();
    return new Blob([json]).size > MAX_FILE_BYTES ? TOO_MUCH : store(json);
  }

  async function downloadKey(): Promise<void> {
    saveFile(new Blob([await importer.keyCsv()], { type: "text/csv" }), `${reading?.name}-key.csv`);
  }

  return (
    <div className="flex flex-col gap-6 lg:grid lg:grid-cols-[minmax(0,1fr)_21rem]">
      {/* The margin keeps a focused field clear of the faults on a narrow screen. */}
      <div className="space-y-5 max-lg:**:scroll-mb-[35vh]">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <h2 className="min-w-0 font-semibold">{name}</h2>
          <button type="button" className="button button-small" onClick={importer.close}>
            Choose another table
          </button>
        </div>
        <Steps importer={importer} />
        {preview && <CohortPreview preview={preview} />}
      </div>
      <ImportSummary preview={preview}>
        <FaultList title="Nothing was stored" faults={faults} />
        {preview?.hasKey && (
          <button type="button" className="button w-full" disabled={isWorking} onClick={() => void downloadKey()}>
            Download the key to the ids
          </button>
        )}
        <button
          type="button"
          className="button button-primary w-full"
          disabled={isWorking || isBusy || !preview?.cohortCount}
          onClick={() => run(send, (href) => router.push(href))}
        >
          {isBusy ? "Storing…" : preview?.cohortCount ? `Store ${pluralise(preview.cohortCount, "cohort")}` : "Store"}
        </button>
      </ImportSummary>
    </div>
  );
}

export function ImportForm({ store, storedDraws }: { store: Store; storedDraws: StoredDraws }): ReactNode {
  const importer = useImport(storedDraws);
  const isOpen = importer.name !== null;
  return (
    <div inert={!useHydrated()} className="space-y-5">
      <FaultList title="This could not be read" faults={importer.faults} />
      {/* Hidden and not removed, so that pasted cells are still there to correct. */}
      <div hidden={isOpen} className="space-y-3">
        <SourcePicker onOpen={importer.open} />
        {importer.isWorking && <p className="text-muted">Reading…</p>}
      </div>
      {isOpen && <Review importer={importer} store={store} />}
    </div>
  );
}
