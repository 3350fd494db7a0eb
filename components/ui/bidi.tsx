import { Children, type ReactNode } from "react";
import { hasRightToLeft, splitLines, splitNames } from "@/lib/base/direction";

function needsIsolating(child: ReactNode): child is string {
  return typeof child === "string" && hasRightToLeft(child);
}

function isolate(sentence: string): ReactNode {
  return splitNames(sentence).map(({ text, isRightToLeft }, index) =>
    isRightToLeft ? (
      <bdi key={index} dir="rtl">
        {text}
      </bdi>
    ) : (
      text
    ),
  );
}

/** Our wording, with each right-to-left name in it isolated. It does not look inside child elements. */
export function BidiText({ children }: { children: ReactNode }): ReactNode {
  if (![children].flat().some(needsIsolating)) return children;
  // One span keeps a sentence together in a flex container.
  return Children.map(children, (child) => (needsIsolating(child) ? <span>{isolate(child)}</span> : child));
}

/** Plain text that a person wrote, with each line in its own direction. */
export function BidiLines({ children }: { children: string }): ReactNode {
  if (!hasRightToLeft(children)) return children;
  return splitLines(children).map(({ text, isRightToLeft }, index) => (
    <span key={index} dir={isRightToLeft ? "rtl" : "ltr"} className="block">
      {text}
    </span>
  ));
}
