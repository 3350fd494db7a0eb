import { textTable } from "@/lib/base/text-table";
import { cellParts, columnLabel } from "@/lib/figures/view";
import type { Runtime } from "@/lib/runtime";
import type { Batch } from "@/lib/store/batches";

/** The batch's first view, without its chart. */
export async function resultsAsText({ analyst }: Runtime, batch: Batch): Promise<string> {
  const findings = await analyst.ask("view", [batch], { slug: "" });
  if (!findings) return "";
  const { finding, remarks, blocks } = findings;
  const rates = await analyst.ask("view", [batch], { slug: "rates" });
  const evidence = blocks.flatMap((block) => {
    if (block.kind === "caution") return `${block.title}. ${block.text}`;
    if (block.kind !== "table") return [];
    const rows = block.groups.flatMap((group) =>
      group.rows.map((cells) =>
        cells.map(cellParts).map(({ text, detail }, column) => (detail && column === 3 ? `${text} (${detail})` : text)),
      ),
    );
    const [head, ...lines] = textTable([block.columns.map(columnLabel), ...rows], 1).split("\n");
    const grouped = block.groups.flatMap((group) => [
      group.title ?? "",
      ...lines.splice(0, group.rows.length).map((line) => `  ${line}`),
    ]);
    return [`  ${head}`, ...grouped, "", block.source].join("\n");
  });
  return `\n${[finding, rates?.finding, remarks.join(" "), ...evidence].filter(Boolean).join("\n\n")}`;
}
