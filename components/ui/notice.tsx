import type { ReactNode } from "react";
import { BidiText } from "./bidi";

const TONES = {
  plain: "border-edge bg-wash",
  caution: "border-caution bg-caution-wash",
  danger: "border-danger bg-danger-wash",
};

export function Notice({
  tone = "plain",
  title,
  children,
}: {
  tone?: keyof typeof TONES;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={`min-w-0 space-y-1 rounded-r-md border-l-2 px-4 py-3 text-sm ${TONES[tone]}`}>
      <p className="font-semibold">
        <BidiText>{title}</BidiText>
      </p>
      {children && (
        <div className="max-w-[95ch] space-y-1 whitespace-pre-line">
          <BidiText>{children}</BidiText>
        </div>
      )}
    </div>
  );
}
