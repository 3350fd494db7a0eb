import type { ComponentProps, ReactNode } from "react";
import type { Choice } from "./fields";

interface CellProps {
  /** For a screen reader, since a cell has no label of its own. */
  label: string;
  value: string;
  isFaulty?: boolean;
  /** A width, such as "w-20". */
  className?: string;
  onChange(value: string): void;
}

export function CellInput({
  label,
  isFaulty,
  onChange,
  className = "w-20",
  ...input
}: CellProps & Omit<ComponentProps<"input">, "onChange">): ReactNode {
  return (
    <input
      dir="auto"
      autoComplete="off"
      aria-label={label}
      aria-invalid={isFaulty || undefined}
      className={`control h-8 px-2 ${className}`}
      {...input}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function CellSelect({
  label,
  value,
  isFaulty,
  onChange,
  choices,
  className = "w-36",
}: CellProps & { choices: Choice[] }): ReactNode {
  return (
    <select
      aria-label={label}
      aria-invalid={isFaulty || undefined}
      className={`control h-8 px-1.5 ${className}`}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      {choices.map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ))}
    </select>
  );
}

/** `subject` tells a screen reader which row the button belongs to. */
export function RowButton({
  subject,
  children,
  ...button
}: { subject: string; children: string } & ComponentProps<"button">): ReactNode {
  return (
    <button type="button" className="button button-small" aria-label={`${children} ${subject}`} {...button}>
      {children}
    </button>
  );
}
