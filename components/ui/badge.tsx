import type { ReactNode } from "react";
import { BidiText } from "./bidi";

const TONES = {
  plain: "bg-wash text-ink",
  good: "bg-good/10 text-good",
  active: "bg-accent/10 text-accent",
  caution: "bg-caution-wash text-caution",
  danger: "bg-danger-wash text-danger",
};

export type Tone = keyof typeof TONES;

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={`inline-block max-w-full rounded px-2 py-0.5 font-sans text-xs font-medium ${TONES[tone]}`}>
      <BidiText>{children}</BidiText>
    </span>
  );
}
