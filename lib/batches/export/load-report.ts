import { COST_QUESTION, loadCostView } from "@/lib/batches/batch-cost";
import { rescoreIfOutdated } from "@/lib/batches/rescore-batch";
import { getStudy } from "@/lib/engine/engine";
import type { Runtime } from "@/lib/runtime";
import type { Batch } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import type { Report } from "@/lib/study-kit/presentation";
import { reportHtml } from "./report-html";

export async function addCostSection(db: Db, batch: Batch, report: Report): Promise<Report> {
  const cost = { id: "cost", question: COST_QUESTION, ...(await loadCostView(db, batch)) };
  return { ...report, sections: [...report.sections, cost] };
}

export async function* writeReport(runtime: Runtime, batch: Batch): AsyncGenerator<string> {
  const report = await runtime.analyst.ask("report", [await rescoreIfOutdated(runtime, batch)], {});
  yield reportHtml(await addCostSection(runtime.database.db, batch, report), getStudy(runtime, batch.kind));
}
