import { useEffect, useRef, type ReactNode } from "react";
import type { InputFault } from "@/lib/base/input-error";
import { BidiText } from "./bidi";
import { Notice } from "./notice";

interface Props {
  /** What did not happen, such as "Nothing was saved". */
  title: string;
  faults: InputFault[];
  /** For a form whose faults can change between refusals, which must not move the focus. */
  refusals?: number;
  /** Turns a field's dotted path into its label on the page. */
  nameOf?(field: string): string;
}

/** Takes the focus when it appears, so that the faults are never off the screen. */
export function FaultList({ title, faults, refusals, nameOf = (field) => field }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const refusal = refusals ?? faults;
  useEffect(() => box.current?.focus(), [refusal]);
  if (faults.length === 0) return null;
  return (
    <div ref={box} role="alert" tabIndex={-1} className="outline-none">
      <Notice tone="danger" title={title}>
        {faults.map(({ field, message }, index) => (
          <p key={index} className="first-letter:uppercase">
            {field && <span className="font-medium">{nameOf(field)}: </span>}
            <BidiText>{message}</BidiText>
          </p>
        ))}
      </Notice>
    </div>
  );
}
