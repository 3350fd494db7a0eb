import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { textTable } from "@/lib/base/text-table";
import { formatList } from "@/lib/base/wording";
import { getStudy } from "@/lib/engine/engine";
import { cellParts, columnLabel, type Block, type Cell } from "@/lib/figures/view";
import type { Runtime } from "@/lib/runtime";
import { claimSchema } from "@/lib/stats/claim";
import type { Batch } from "@/lib/store/batches";

export const findingsSchema = z.object({ text: z.string(), claims: z.array(claimSchema) });
export type Findings = z.output<typeof findingsSchema>;

function writeCell(cell: Cell): string {
  const { text, detail, interval } = cellParts(cell);
  return detail && interval ? `${text} (${detail})` : text;
}

/** A chart has no text form. */
function writeBlock(block: Block): string[] {
  if (block.kind === "caution") return [`${block.title}. ${block.text}`];
  if (block.kind !== "table") return [];
  const rows = block.groups.flatMap((group) => group.rows.map((cells) => cells.map(writeCell)));
  const [head, ...lines] = textTable([block.columns.map(columnLabel), ...rows], 1).split("\n");
  const grouped = block.groups.flatMap((group) => [
    ...(group.title ? [group.title] : []),
    ...lines.splice(0, group.rows.length).map((line) => `  ${line}`),
  ]);
  return [[`  ${head}`, ...grouped].join("\n")];
}

/** Without `scale`, the claims are on the batch's own. */
export async function loadFindings(runtime: Runtime, batch: Batch, scale?: string): Promise<Findings> {
  const scales = getStudy(runtime, batch.kind).presentation.listScales?.(await runtime.getSnapshot(batch.id)) ?? [];
  if (scale !== undefined && !scales.includes(scale)) {
    const advice = scales.length > 0 ? `Use ${formatList(scales, "or")}.` : "Its study has no scales.";
    throw InputError.at("scale", `This batch has no scores on the scale "${scale}". ${advice}`);
  }
  const view = await runtime.analyst.ask("findings", [batch], { scale });
  if (!view) return { text: "No run of this batch has finished, so there are no findings yet.", claims: [] };
  const { finding, remarks, blocks, claims = [] } = view;
  const source = blocks.findLast((block) => block.kind !== "caution")?.source ?? [];
  return { text: [finding, remarks, blocks.flatMap(writeBlock), source].flat().join("\n\n"), claims };
}
