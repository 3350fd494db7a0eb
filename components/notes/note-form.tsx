import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { TextAreaField } from "@/components/ui/fields";
import { useAction } from "@/components/ui/use-action";
import { useUnsavedWarning } from "@/components/ui/use-unsaved-warning";
import { splitTags, type NoteContent } from "@/lib/transcripts/note";
import { TagField } from "./tag-field";

interface Props {
  label: string;
  initial?: NoteContent;
  tagsInUse: string[];
  save(content: NoteContent): Promise<ActionResult<void>>;
  onClose(): void;
  /** True if the form stays open when the page's filters change. */
  outlivesFilters?: boolean;
  /** The quotation. */
  children?: ReactNode;
}

export function NoteForm({ label, initial, tagsInUse, save, onClose, outlivesFilters, children }: Props): ReactNode {
  const [opened] = useState({ text: initial?.text ?? "", tags: initial?.tags.map((tag) => `${tag}, `).join("") ?? "" });
  const [text, setText] = useState(opened.text);
  const [tags, setTags] = useState(opened.tags);
  const { run, isBusy, faults, faultAt } = useAction();
  useUnsavedWarning(text !== opened.text || tags !== opened.tags, outlivesFilters);

  return (
    <form
      aria-label={label}
      className="max-w-2xl space-y-3 print:hidden"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) run(() => save({ text, tags: splitTags(tags) }), onClose);
      }}
      onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
        if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.requestSubmit();
      }}
    >
      {children}
      <TextAreaField autoFocus label="Note" rows={3} value={text} fault={faultAt("text")} onChange={setText} />
      <TagField value={tags} tagsInUse={tagsInUse} fault={faultAt("tags")} onChange={setTags} />
      <FaultList
        title="The note was not saved"
        faults={faults}
        nameOf={(field) => field.replace(/^text$/, "note").replace(/^tags\.(\d+)$/, (_, at) => `tag ${Number(at) + 1}`)}
      />
      <div className="flex gap-2">
        <button type="submit" disabled={isBusy} className="button button-primary">
          Save note
        </button>
        <button type="button" className="button" onClick={onClose}>
          Cancel
        </button>
      </div>
    </form>
  );
}
