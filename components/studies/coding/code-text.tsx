import type { ReactNode } from "react";
import type { Code } from "@/lib/studies/coding/codebook";

export function CodeText({ code: { name, question, guidance, examples = [] } }: { code: Code }): ReactNode {
  return (
    <div className="min-w-0 grow text-sm wrap-anywhere">
      <p>
        <b>{name}.</b> {question}
      </p>
      <p className="text-muted">
        {[guidance, ...examples.map((one) => `Example: “${one}”`)].filter(Boolean).join(" ")}
      </p>
    </div>
  );
}
