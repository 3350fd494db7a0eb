"use server";

import { authoriseAction } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import { importPackage } from "@/lib/batches/package/import-package";
import { formatRunId } from "@/lib/store/runs";
import { findExampleFile, loadExample } from "@/lib/studies/triage/queries/example-batch";

/** Open to readers, since it adds only the product's own package, once, and calls no model. */
export async function openExampleAction(): Promise<ActionResult<Record<"batch" | "debate", string>>> {
  return authoriseAction("reader", async (dashboard) => {
    const [id, { position }] = [await importPackage(dashboard, findExampleFile()), await loadExample()];
    return { batch: `/batches/${id}`, debate: `/debates/${formatRunId(id, position)}` };
  });
}
