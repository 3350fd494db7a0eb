import type { ReactNode } from "react";
import type { Launcher } from "@/components/launch/use-launch";
import { Disclosure } from "@/components/ui/disclosure";
import { FaultText, SelectField, TextAreaField, TextField } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { itemAt } from "@/lib/base/collections";
import { MOST_CODES, type Code, type Codebook } from "@/lib/studies/coding/codebook";

export interface CodebookValues {
  name: string;
  /** Examples are typed one to a line. */
  codes: Record<keyof Code, string>[];
}

function toCodeValues({ name, question, guidance = "", examples = [] }: Code): CodebookValues["codes"][number] {
  return { name, question, guidance, examples: examples.map((one) => one.replace(/\s+/g, " ")).join("\n") };
}

export function toCodebookValues({ name, codes }: Codebook): CodebookValues {
  return { name, codes: codes.map(toCodeValues) };
}

export function sentCodebook({ name, codes }: CodebookValues): object {
  return {
    name,
    codes: codes.map(({ guidance, examples, ...code }) => ({
      ...code,
      ...(guidance.trim() && { guidance }),
      ...(examples.trim() && { examples: examples.split("\n").filter((line) => line.trim()) }),
    })),
  };
}

interface Props extends Pick<Launcher, "faults" | "faultAt" | "onRowRemoved"> {
  values: CodebookValues;
  onChange(values: CodebookValues): void;
  /** Codebooks to start from, and codes made of the tags on notes. */
  earlier: { label: string; codebook: Codebook }[];
  fromTags: Code[];
}

export function CodebookFields({
  values,
  onChange,
  earlier,
  fromTags,
  faults,
  faultAt,
  onRowRemoved,
}: Props): ReactNode {
  const { codes } = values;
  const add = (code: Code): void => onChange({ ...values, codes: [...codes, toCodeValues(code)] });
  const listChoices = (labels: string[]): { value: string; label: string }[] => [
    { value: "", label: "Choose…" },
    ...labels.map((label, index) => ({ value: String(index), label })),
  ];
  const listFault = faults.find(({ field }) => field === "codebook.codes" || field === "codebook")?.message;
  return (
    <FormCard
      title="Codebook"
      lead="Each code is a yes-or-no question about one turn. Those of “arguments” are model-written."
    >
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <TextField
          label="Codebook’s name"
          value={values.name}
          fault={faultAt("codebook.name")}
          onChange={(name) => onChange({ ...values, name })}
        />
        {earlier.length > 0 && (
          <SelectField
            label="Replace with an earlier batch’s"
            value=""
            choices={listChoices(earlier.map(({ label }) => label))}
            onChange={(index) => onChange(toCodebookValues(itemAt(earlier, Number(index)).codebook))}
          />
        )}
      </div>
      {codes.map((code, index) => {
        const bind = (key: keyof Code): { value: string; fault?: string; onChange(value: string): void } => ({
          value: code[key],
          fault: faultAt(`codebook.codes.${index}.${key}`),
          onChange: (value) => onChange({ ...values, codes: codes.with(index, { ...code, [key]: value }) }),
        });
        return (
          <Disclosure
            key={index}
            summary={code.name || "A new code"}
            openWhen={!code.question || Boolean(faultAt(`codebook.codes.${index}`))}
          >
            <div role="group" aria-label={`Code ${index + 1}`} className="space-y-3">
              <TextField label="Code’s name" {...bind("name")} />
              <TextAreaField label="Question" rows={2} {...bind("question")} />
              <TextAreaField label="Guidance" rows={2} {...bind("guidance")} />
              <TextAreaField label="Examples" hint="One to a line." rows={2} {...bind("examples")} />
              <button
                type="button"
                className="button button-small"
                onClick={() => {
                  onRowRemoved("codebook.codes", index);
                  onChange({ ...values, codes: codes.toSpliced(index, 1) });
                }}
              >
                Remove this code
              </button>
            </div>
          </Disclosure>
        );
      })}
      {listFault && <FaultText>{listFault}</FaultText>}
      {codes.length < MOST_CODES && (
        <div className="flex flex-wrap items-end gap-4">
          <button type="button" className="button" onClick={() => add({ name: "", question: "" })}>
            Add a code
          </button>
          {fromTags.length > 0 && (
            <SelectField
              label="Add a code from a tag"
              value=""
              choices={listChoices(fromTags.map(({ name }) => name))}
              onChange={(index) => add(itemAt(fromTags, Number(index)))}
            />
          )}
        </div>
      )}
    </FormCard>
  );
}
