import type { Figure } from "./figure";
import { legendLabel } from "./figure-table";
import { escapeLatex } from "./latex-text";

/** All that a bare figure leaves out: its title, its n, the kind of its intervals and what produced it. */
export function writeCaption(figure: Figure): string {
  const sizes =
    "panels" in figure
      ? figure.series.map((series) => legendLabel(figure, series)).filter((label) => label.includes("(n = "))
      : [];
  return [`${figure.title}.`, sizes.length > 0 && `${sizes.join("; ")}.`, ...figure.notes, figure.source]
    .filter(Boolean)
    .join(" ");
}

/** A float that includes `pdfName`, the figure's PDF at the width of two columns. */
export function writeLatexFigure(figure: Figure, pdfName: string): string {
  return [
    "% Needs \\usepackage{graphicx}. For one column, use figure and the one-column PDF.",
    "\\begin{figure*}[tp]",
    "\\centering",
    `\\includegraphics[width=\\linewidth,height=0.75\\textheight,keepaspectratio]{${pdfName}}`,
    `\\caption{${escapeLatex(writeCaption(figure))}}`,
    `\\label{fig:${figure.id}}`,
    "\\end{figure*}",
    "",
  ].join("\n");
}
