"use client";

import { useState, type ReactNode } from "react";
import { attempt, type ActionResult } from "@/components/ui/action-result";
import { FileField, Tick } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { useHydrated } from "@/components/ui/use-hydrated";
import { pluralise } from "@/lib/base/wording";
import { listPages } from "@/lib/retrieval/citation";
import { FILE_ENDINGS, FORMAT_NAMES, MAX_MEGABYTES, findFileProblem } from "@/lib/retrieval/limits";
import type { AddedDocument } from "@/lib/studies/triage/queries/edit-library";

type Upload = (form: FormData) => Promise<ActionResult<AddedDocument>>;

interface Outcome {
  fileName: string;
  result: ActionResult<AddedDocument>;
}

async function send(upload: Upload, file: File, modelWritten: boolean): Promise<Outcome["result"]> {
  const message = findFileProblem(file);
  if (message) return { faults: [{ field: "", message }] };
  const form = new FormData();
  form.set("file", file);
  form.set("modelWritten", String(modelWritten));
  return attempt(() => upload(form));
}

function OutcomeNotice({ fileName, result }: Outcome): ReactNode {
  if (result.faults) {
    return (
      <Notice tone="danger" title={`${fileName} was not added`}>
        {result.faults.map(({ message }) => message).join(" ")}
      </Notice>
    );
  }
  const { title, pages, pagesWithoutText: blank, notes } = result.value;
  if (blank.length === 0) return <Notice title={`Added “${title}”`}>{notes.join(" ")}</Notice>;
  return (
    <Notice
      tone="caution"
      title={`Added “${title}”, but found no text on ${blank.length} of its ${pluralise(pages, "page")}`}
    >
      Blank or scanned: {blank.length === 1 ? "page" : "pages"} {listPages(blank)}. Agents cannot read a scanned page
      until it has been through text recognition (OCR).
    </Notice>
  );
}

export function UploadForm({ upload }: { upload: Upload }): ReactNode {
  const [modelWritten, setModelWritten] = useState(false);
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const [progress, setProgress] = useState("");

  /** Uploads one file at a time, so that each gets the whole size limit and a bad file does not fail the others. */
  async function addAll(files: File[]): Promise<void> {
    setOutcomes([]);
    for (const [index, file] of files.entries()) {
      setProgress(`Reading ${file.name}${files.length > 1 ? ` (${index + 1} of ${files.length})` : ""}…`);
      const result = await send(upload, file, modelWritten);
      setOutcomes((before) => [...before, { fileName: file.name, result }]);
    }
    setProgress("");
  }

  return (
    <div className="space-y-2">
      <FileField
        label="Add files"
        hint={`Choose or drop ${FORMAT_NAMES} files, up to ${MAX_MEGABYTES} MB each. Only their text is kept.`}
        accept={FILE_ENDINGS.join()}
        multiple
        disabled={!useHydrated() || progress !== ""}
        onChoose={(files) => void addAll(files)}
      />
      <Tick checked={modelWritten} onChange={({ target }) => setModelWritten(target.checked)}>
        Mark the files that I add next as model-written
      </Tick>
      <div role="status" className="space-y-2">
        {outcomes.map((outcome, index) => (
          <OutcomeNotice key={index} {...outcome} />
        ))}
        {progress && <p className="text-sm text-muted">{progress}</p>}
      </div>
    </div>
  );
}
