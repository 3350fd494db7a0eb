import type { Root } from "hast";
import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import { colourDiffs } from "@/lib/transcripts/markdown/colour-diffs";
import { inertMarkdown } from "@/lib/transcripts/markdown/inert-markdown";
import { setDirections } from "@/lib/transcripts/markdown/set-directions";
import { markTree, type Mark } from "@/lib/transcripts/marks";

function BoldLine({ dir, children }: { dir?: string; children?: ReactNode }): ReactNode {
  return (
    <p dir={dir} className="font-semibold">
      {children}
    </p>
  );
}

const UNDER_A_SECTION: Components = { h1: "h3", h2: "h3", h3: "h4", h4: BoldLine, h5: BoldLine, h6: BoldLine };

interface Props {
  /** Keeps the text's own headings, which then join the page's outline. */
  headings?: boolean;
  /** True for hard-wrapped text, such as a book, whose line breaks are not meaningful. */
  isWrapped?: boolean;
  /** What to highlight in the rendered text. */
  marksIn?(text: string): Mark[];
  children: string;
}

export function Markdown({ headings = false, isWrapped = false, marksIn, children }: Props): ReactNode {
  return (
    <div className="reading">
      <ReactMarkdown
        remarkPlugins={inertMarkdown({ keepsHeadings: headings, isWrapped })}
        rehypePlugins={[
          () => colourDiffs,
          () => (tree: Root) => setDirections(tree),
          () => (tree: Root) => marksIn && markTree(tree, marksIn),
        ]}
        components={UNDER_A_SECTION}
      >
        {children}
      </ReactMarkdown>
    </div>
  );
}
