import type { ReactNode } from "react";
import { BidiText } from "@/components/ui/bidi";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { Block, View } from "@/lib/figures/view";
import { FigureCard } from "./figure-card";
import { TableCard } from "./table-card";

interface Props {
  question?: string;
  view: View;
  controls?: ReactNode;
  filePrefix: string;
}

export function BlockCard({ block, filePrefix }: { block: Block; filePrefix: string }): ReactNode {
  if (block.kind === "table") return <TableCard table={block} filePrefix={filePrefix} />;
  if (block.kind !== "caution") return <FigureCard figure={block} filePrefix={filePrefix} />;
  return (
    <Notice tone="caution" title={block.title}>
      {block.text}
    </Notice>
  );
}

/** The finding first, then what qualifies it, and then the evidence. */
export function ViewContent({ question, view, controls, filePrefix }: Props): ReactNode {
  const { finding, remarks, example, blocks } = view;
  return (
    <div className="space-y-4">
      <div className="flex flex-wrap items-start justify-between gap-x-8 gap-y-3">
        <div className="min-w-0 flex-1 basis-160 space-y-1.5">
          {question && <h2 className="sr-only">{question}</h2>}
          <p className="finding max-w-[85ch]">
            <BidiText>{finding}</BidiText>
          </p>
          {remarks.map((remark, index) => (
            <p key={remark} className="max-w-[125ch] text-sm text-muted">
              <BidiText>{remark}</BidiText>{" "}
              {example && index === 0 && (
                <Link href={example.href} className="link">
                  {example.text}
                </Link>
              )}
            </p>
          ))}
        </div>
        {controls}
      </div>
      {blocks.map((block) => (
        <BlockCard key={block.kind === "caution" ? block.title : block.id} block={block} filePrefix={filePrefix} />
      ))}
    </div>
  );
}
