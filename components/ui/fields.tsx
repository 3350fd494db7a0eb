import { useId, type ComponentProps, type ReactNode } from "react";
import { isolateLabel } from "@/lib/base/direction";
import { BidiText } from "./bidi";

export interface Choice {
  value: string;
  label: string;
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  fault?: string;
}

type ControlProps = Pick<ComponentProps<"input">, "id" | "className" | "aria-invalid" | "aria-describedby">;

export function FaultText({ id, children }: { id?: string; children: ReactNode }): ReactNode {
  return children ? (
    <p id={id} className="text-[0.8125rem] font-medium text-danger">
      <BidiText>{children}</BidiText>
    </p>
  ) : null;
}

function Field({ label, hint, fault, control }: FieldProps & { control(props: ControlProps): ReactNode }): ReactNode {
  const id = useId();
  const described = [fault && `${id}-fault`, hint && `${id}-hint`].filter(Boolean).join(" ");
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block text-sm font-medium">
        <BidiText>{label}</BidiText>
      </label>
      {control({
        id,
        className: "control",
        "aria-invalid": fault ? true : undefined,
        "aria-describedby": described || undefined,
      })}
      <FaultText id={`${id}-fault`}>{fault}</FaultText>
      {hint && (
        <p id={`${id}-hint`} className="text-[0.8125rem] text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

interface ValueProps extends FieldProps {
  value: string;
  onChange(value: string): void;
}

export function TextField({
  label,
  hint,
  fault,
  onChange,
  ...input
}: ValueProps & Omit<ComponentProps<"input">, "onChange">): ReactNode {
  const control = (props: ControlProps): ReactNode => (
    <input dir="auto" autoComplete="off" {...props} {...input} onChange={({ target }) => onChange(target.value)} />
  );
  return <Field {...{ label, hint, fault, control }} />;
}

export function TextAreaField({
  label,
  hint,
  fault,
  onChange,
  ...area
}: ValueProps & Omit<ComponentProps<"textarea">, "onChange">): ReactNode {
  const control = (props: ControlProps): ReactNode => (
    <textarea
      dir="auto"
      rows={4}
      {...props}
      className="control block h-auto py-2"
      {...area}
      onChange={({ target }) => onChange(target.value)}
    />
  );
  return <Field {...{ label, hint, fault, control }} />;
}

/** Clears the input after `onChoose`, so that a corrected file of the same name can be chosen again. */
export function FileField({
  label,
  hint,
  fault,
  onChoose,
  ...input
}: FieldProps & { onChoose(files: File[]): void } & ComponentProps<"input">): ReactNode {
  return (
    <Field
      label={label}
      hint={hint}
      fault={fault}
      control={(props) => (
        <input
          type="file"
          {...props}
          {...input}
          className="block w-full cursor-pointer rounded-md border border-dashed border-edge p-5 text-sm text-transparent file:mr-3 file:cursor-pointer file:rounded-md file:border file:border-edge/60 file:bg-surface file:px-3.5 file:py-1.5 file:font-medium file:text-ink hover:bg-wash"
          onChange={({ target }) => {
            const files = [...(target.files ?? [])];
            target.value = "";
            if (files.length > 0) onChoose(files);
          }}
        />
      )}
    />
  );
}

export function SelectField({ value, onChange, choices, ...field }: ValueProps & { choices: Choice[] }): ReactNode {
  return (
    <Field
      {...field}
      control={(props) => (
        <select {...props} value={value} onChange={({ target }) => onChange(target.value)}>
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {isolateLabel(choice.label)}
            </option>
          ))}
        </select>
      )}
    />
  );
}

export function Tick({ children, ...input }: ComponentProps<"input">): ReactNode {
  return (
    <label className="flex min-h-7 cursor-pointer items-center gap-2 text-sm">
      <input type="checkbox" {...input} />
      <BidiText>{children}</BidiText>
    </label>
  );
}

export function toChoices(words: Record<string, string>): Choice[] {
  return Object.entries(words).map(([value, label]) => ({ value, label }));
}

export function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
