import type { ReactNode } from "react";
import ReactMarkdown from "react-markdown";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/section";
import type { MethodSection } from "@/lib/study-kit/presentation";

/** The method's own Markdown, in which the code span `ours` marks a rule that is not the paper's. */
export function MethodText({ children }: { children: string }): ReactNode {
  return (
    <div className="reading">
      <ReactMarkdown
        components={{
          code: ({ children: text }) => (text === "ours" ? <Badge tone="active">{text}</Badge> : <code>{text}</code>),
        }}
      >
        {children}
      </ReactMarkdown>
    </div>
  );
}

export function MethodPart({
  section: { id, title, text },
  children,
}: {
  section: MethodSection;
  children?: ReactNode;
}): ReactNode {
  return (
    <Section id={id} title={title}>
      <MethodText>{text}</MethodText>
      {children}
    </Section>
  );
}
