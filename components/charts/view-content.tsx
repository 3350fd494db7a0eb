import type { ReactNode } from "react";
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
export function ViewContent({ question, view: { finding, remarks, blocks }, controls, filePrefix }: Props): ReactNode {
  return (
    <div className="space-y-6">
      <div className="space-y-2">
        {question && <h2 className="eyebrow">{question}</h2>}
        <p className="finding">{finding}</p>
        {remarks.map((remark) => (
          <p key={remark} className="max-w-[95ch] text-sm text-muted">
            {remark}
          </p>
        ))}
      </div>
      {controls}
      {blocks.map((block) => (
        <BlockCard key={block.kind === "caution" ? block.title : block.id} block={block} filePrefix={filePrefix} />
      ))}
    </div>
  );
}
