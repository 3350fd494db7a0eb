import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, TextAreaField, TextField, toChoices } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { RowButton } from "@/components/ui/grid-controls";
import { LAYERS, MODES, type RecordEntry } from "@/lib/studies/veil/translation-record";
import type { VeilFormState } from "./veil-values";

const TEXTS = [
  ["human", "Human original"],
  ["agent", "Agent counterpart"],
  ["why", "Why"],
] as const;
const VARIED_WITH = { "": "Nothing", model: "The models", language: "The languages", persona: "The personas" };
const NEW_ENTRY: RecordEntry = { layer: "prompts", choice: "", human: "", agent: "", mode: "explicit", why: "" };

export function RecordFields({
  form: {
    values: { record },
    change,
    faultAt,
    onRowRemoved,
  },
}: {
  form: VeilFormState;
}): ReactNode {
  return (
    <FormCard
      title="Translation record"
      lead="How each part of the human study became part of this one. These entries are model-written. Edit them now: the record is fixed at launch, and goes into the report."
    >
      <div>
        {record.map((entry, index) => {
          const edit = (changes: Partial<Record<keyof RecordEntry, string>>): void =>
            change({ record: record.with(index, { ...entry, ...changes } as RecordEntry) });
          const faultIn = (key: string): string | undefined => faultAt(`record.${index}.${key}`);
          return (
            <Disclosure
              key={index}
              summary={`${entry.choice || "A new entry"} · ${LAYERS[entry.layer]}`}
              openWhen={entry.choice === "" || faultAt(`record.${index}`) !== undefined}
            >
              <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
                <TextField
                  label="Choice"
                  value={entry.choice}
                  fault={faultIn("choice")}
                  onChange={(choice) => edit({ choice })}
                />
                <SelectField
                  label="Layer"
                  choices={toChoices(LAYERS)}
                  value={entry.layer}
                  onChange={(layer) => edit({ layer })}
                />
                <SelectField
                  label="Kind"
                  choices={toChoices(MODES)}
                  value={entry.mode}
                  onChange={(mode) => edit({ mode })}
                />
                <SelectField
                  label="It varies with"
                  choices={toChoices(VARIED_WITH)}
                  value={entry.factor ?? ""}
                  onChange={(factor) => edit({ factor: factor || undefined })}
                />
              </div>
              {TEXTS.map(([key, label]) => (
                <TextAreaField
                  key={key}
                  rows={2}
                  label={label}
                  value={entry[key]}
                  fault={faultIn(key)}
                  onChange={(text) => edit({ [key]: text })}
                />
              ))}
              <RowButton
                subject={`entry ${index + 1}`}
                onClick={() => {
                  change({ record: record.toSpliced(index, 1) });
                  onRowRemoved("record", index);
                }}
              >
                Remove
              </RowButton>
            </Disclosure>
          );
        })}
      </div>
      <RowButton subject="to the record" onClick={() => change({ record: [...record, NEW_ENTRY] })}>
        Add an entry
      </RowButton>
    </FormCard>
  );
}
