import { setImmediate as nextTurn } from "node:timers/promises";
import { Zip, ZipDeflate } from "fflate";
import { BYTE_ORDER_MARK } from "@/lib/base/csv";
import { COST_QUESTION, loadCostView } from "@/lib/batches/batch-cost";
import { loadRepeatingStudy } from "@/lib/batches/repeating-study";
import { rescoreIfOutdated } from "@/lib/batches/rescore-batch";
import { getStudy } from "@/lib/engine/engine";
import { writeCaption, writeLatexFigure } from "@/lib/figures/figure-caption";
import type { JournalWidth } from "@/lib/figures/figure-pdf";
import { figureCsv } from "@/lib/figures/figure-table";
import { drawFigure } from "@/lib/figures/svg/draw-figure";
import { formatTable, TABLE_FORMATS } from "@/lib/figures/table-formats";
import type { Runtime } from "@/lib/runtime";
import type { Batch } from "@/lib/store/batches";
import { findNames } from "@/lib/studies/registry";
import type { Report } from "@/lib/study-kit/presentation";
import { writeCostsCsv, writeJsonLines, writeScoresCsv } from "./batch-data";
import { reportHtml } from "./report-html";

type Piece = string | Uint8Array;
type File = [name: string, pieces: Iterable<Piece> | AsyncIterable<Piece>];

async function loadReport(runtime: Runtime, batch: Batch): Promise<Report> {
  const { analyst, database } = runtime;
  const report = await analyst.ask("report", [await rescoreIfOutdated(runtime, batch)], {});
  return {
    ...report,
    sections: [
      ...report.sections,
      { id: "cost", question: COST_QUESTION, ...(await loadCostView(database.db, batch)) },
    ],
  };
}

function renderReport(runtime: Runtime, { kind }: Batch, report: Report): string {
  return reportHtml(report, getStudy(runtime, kind).presentation, findNames(kind).run);
}

export async function* writeReport(runtime: Runtime, batch: Batch): AsyncGenerator<string> {
  yield renderReport(runtime, batch, await loadReport(runtime, batch));
}

async function* listFiles(engine: Runtime, batch: Batch): AsyncGenerator<File> {
  const report = await loadReport(engine, batch);
  const { sections, runIds } = report;
  // Loaded here, so that no other command waits for the PDF library.
  const { figurePdf, JOURNAL_WIDTHS } = await import("@/lib/figures/figure-pdf");
  const spec = await loadRepeatingStudy(engine, batch);
  yield ["report.html", [renderReport(engine, batch, report)]];
  yield ["study.json", [`${JSON.stringify(spec, null, 2)}\n`]];
  for (const block of sections.flatMap(({ blocks }) => blocks)) {
    if (block.kind === "table") {
      for (const format of TABLE_FORMATS)
        yield [`tables/${block.id}.${format}`, [format === "csv" ? BYTE_ORDER_MARK : "", formatTable(block, format)]];
    } else if (block.kind !== "caution") {
      yield [`charts/${block.id}.svg`, [drawFigure(block).svg]];
      yield [`charts/${block.id}.csv`, [BYTE_ORDER_MARK, figureCsv(block)]];
      yield [`charts/${block.id}.txt`, [`${writeCaption(block)}\n`]];
      yield [`charts/${block.id}.tex`, [writeLatexFigure(block, `${block.id}-two-column.pdf`)]];
      for (const width of Object.keys(JOURNAL_WIDTHS) as JournalWidth[])
        yield [`charts/${block.id}-${width}.pdf`, [await figurePdf(block, width)]];
    }
  }
  // Limited to the report's runs, in case more runs finish while the bundle is being written.
  yield [
    "data/scores.csv",
    writeScoresCsv(engine, batch, { only: runIds ? new Set(runIds) : undefined, forSpreadsheet: true }),
  ];
  yield ["data/costs.csv", writeCostsCsv(engine, batch, { forSpreadsheet: true })];
  yield [`data/${findNames(batch.kind).runs}.jsonl`, writeJsonLines(engine, batch)];
}

/** Streams the whole batch as a zip file. */
export async function* writeBundle(engine: Runtime, batch: Batch): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for await (const [name, pieces] of listFiles(engine, batch)) {
    const entry = new ZipDeflate(`equipoise-${batch.id}/${name}`, { level: 1 });
    zip.add(entry);
    for await (const piece of pieces) {
      entry.push(typeof piece === "string" ? Buffer.from(piece) : piece);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
    await nextTurn();
  }
  zip.end();
  yield* ready.splice(0);
}
