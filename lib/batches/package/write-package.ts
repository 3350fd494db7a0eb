import fs from "node:fs/promises";
import { groupBy } from "@/lib/base/collections";
import { BYTE_ORDER_MARK } from "@/lib/base/csv";
import { packageFile } from "@/lib/base/package-root";
import { capitalise } from "@/lib/base/wording";
import { FEW_DEBATES } from "@/lib/batches/analysis/analyst";
import {
  loadExportSource,
  readExportedRuns,
  writeCostsCsv,
  writeJsonLines,
  writeScoresCsv,
  type ExportSource,
} from "@/lib/batches/export/batch-data";
import { addCostSection } from "@/lib/batches/export/load-report";
import { reportHtml, type TranscriptLinks } from "@/lib/batches/export/report-html";
import { rescoreIfOutdated } from "@/lib/batches/rescore-batch";
import { writeCaption, writeLatexFigure } from "@/lib/figures/figure-caption";
import type { JournalWidth } from "@/lib/figures/figure-pdf";
import { figureCsv } from "@/lib/figures/figure-table";
import { drawFigure } from "@/lib/figures/svg/draw-figure";
import { formatTable, TABLE_FORMATS } from "@/lib/figures/table-formats";
import type { Block, Cell } from "@/lib/figures/view";
import type { Runtime } from "@/lib/runtime";
import { listBatches, loadLatestSpec, loadSpec, type Batch } from "@/lib/store/batches";
import { listNotes } from "@/lib/store/notes";
import { findNames } from "@/lib/studies/registry";
import type { StudyNames } from "@/lib/study-kit/presentation";
import type { BaseSpec } from "@/lib/study-kit/protocol";
import { documentHtml } from "@/lib/transcripts/export/document";
import { buildDocument } from "@/lib/transcripts/export/export-transcript";
import { htmlFile, tableHtml } from "@/lib/transcripts/export/html-file";
import { runHref } from "@/lib/transcripts/links";
import { showRun } from "@/lib/transcripts/load-run";
import type { Note } from "@/lib/transcripts/note";
import { FILES, nameRunsFile, PACKAGE_FORMAT_VERSION } from "./package-format";
import { JournalSurvey, writeMethods } from "./package-methods";
import { writeReadme } from "./package-readme";
import { toPackageSource, type PackageOptions } from "./package-source";
import { writeZip, type PackageFile } from "./write-zip";

const SHARED_SCRIPT = "lib/batches/package/analysis.py";
const STUDY_MARK = "# STUDY\n";
const RUNS_AN_INDEX = 2000;

function writeJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

async function* listCharts(folder: string, blocks: Block[]): AsyncGenerator<PackageFile> {
  // Loaded here, so that no other command waits for the PDF library.
  const { figurePdf, JOURNAL_WIDTHS } = await import("@/lib/figures/figure-pdf");
  for (const block of blocks) {
    if (block.kind === "table" || block.kind === "caution") continue;
    const name = `${folder}/${block.id}`;
    yield [`${name}.svg`, drawFigure(block).svg];
    yield [`${name}.csv`, BYTE_ORDER_MARK + figureCsv(block)];
    yield [`${name}.txt`, `${writeCaption(block)}\n`];
    yield [`${name}.tex`, writeLatexFigure(block, `${block.id}-two-column.pdf`)];
    for (const width of Object.keys(JOURNAL_WIDTHS) as JournalWidth[])
      yield [`${name}-${width}.pdf`, await figurePdf(block, width)];
  }
}

function* listTables(blocks: Block[]): Generator<PackageFile> {
  for (const table of blocks.filter((block) => block.kind === "table"))
    for (const format of TABLE_FORMATS)
      yield [`tables/${table.id}.${format}`, (format === "csv" ? BYTE_ORDER_MARK : "") + formatTable(table, format)];
}

function linkTranscripts(names: StudyNames): TranscriptLinks {
  const start = runHref(names, "");
  return {
    index: "transcripts/index.html",
    find: (href) =>
      href.startsWith(start) ? `transcripts/${/^[\w-]*/.exec(href.slice(start.length))?.[0]}.html` : undefined,
  };
}

function nameIndex(page: number): string {
  return page === 1 ? "index.html" : `index-${page}.html`;
}

function writeIndex({ study, batch }: ExportSource, rows: Cell[][], page: number, isLast: boolean): PackageFile {
  const title = `The ${study.names.runs} of “${batch.name}”`;
  const columns = [capitalise(study.names.run), "Title", "Ending"];
  const table = tableHtml(
    { kind: "table", id: "runs", title, columns, groups: [{ rows }], notes: [], source: "" },
    String,
  );
  const next = isLast ? "" : ` · <a href="${nameIndex(page + 1)}">Later ${study.names.runs}</a>`;
  const body = `<h1>Transcripts</h1><p><a href="../report.html">The report</a>${next}</p>${table}`;
  return [`transcripts/${nameIndex(page)}`, htmlFile({ title, body })];
}

/** A page for each finished run, any charts of its own, and an index of all runs. */
async function* listTranscripts(source: ExportSource, notes: Note[]): AsyncGenerator<PackageFile> {
  const { study, snapshot, batch } = source;
  const { presentation } = study;
  const notesByRun = groupBy(notes, ({ runId }) => runId);
  const rows: Cell[][] = [];
  let page = 1;
  for await (const runs of readExportedRuns(source, 10)) {
    for (const run of runs) {
      if (rows.length === RUNS_AN_INDEX) yield writeIndex(source, rows.splice(0), page++, false);
      if (run.status !== "done") {
        rows.push([run.id, "", run.status === "failed" ? "Failed" : "Not finished"]);
        continue;
      }
      const shown = showRun(run, batch);
      const transcript = presentation.transcript(snapshot, shown);
      const document = buildDocument({ run, batch, snapshot, shown }, transcript, notesByRun.get(run.id) ?? [], null);
      yield [`transcripts/${run.id}.html`, documentHtml(document)];
      if (presentation.review?.hasRunCharts) yield* listCharts(`charts/${run.id}`, transcript.blocks);
      rows.push([
        { text: run.id, href: `${run.id}.html` },
        transcript.title,
        presentation.outcomes[run.outcome ?? ""] ?? "",
      ]);
    }
  }
  yield writeIndex(source, rows, page, true);
}

async function writeScript(ofStudy: string): Promise<string> {
  const read = (file: string): Promise<string> => fs.readFile(packageFile(file), "utf8");
  return (await read(SHARED_SCRIPT)).split(STUDY_MARK).join(await read(ofStudy));
}

/** What `import` and `verify` need beside the runs. */
function describeBatchFile({ batch, study, snapshot }: ExportSource, spec: unknown): object {
  const { id, name, kind, kindVersion, scorerVersion, productVersion, description, tags, author } = batch;
  const { createdAt, finishedAt, prices, budget, warnings, amendments, annotations } = batch;
  return {
    ...{ formatVersion: PACKAGE_FORMAT_VERSION, productVersion, kind, kindVersion, scorerVersion },
    ...{ id, name, description, tags, author, createdAt, finishedAt, prices, budget, warnings, amendments, spec },
    annotations,
    snapshot: study.protocol.restore && snapshot,
  };
}

function describeNote(stored: Note): object {
  const { id, runId, runTitle, path, heading, model, quotation, start, text, tags, author, createdAt } = stored;
  return { author, createdAt, note: { id, runId, runTitle, path, heading, model, quotation, start, text, tags } };
}

async function* listFiles(runtime: Runtime, stored: Batch, options: PackageOptions): AsyncGenerator<PackageFile> {
  const current = await rescoreIfOutdated(runtime, stored);
  const analysis = await runtime.analyst.ask("package", [current], {});
  // The thread holds every score of the batch, and the streaming of a large one takes minutes.
  if (current.doneRuns > FEW_DEBATES) await runtime.analyst.forget();
  const source = toPackageSource(await loadExportSource(runtime, current), analysis, options);
  const { db, study, batch, snapshot } = source;
  const report = await addCostSection(db, batch, analysis.report);
  const blocks = report.sections.flatMap((section) => section.blocks);
  const notes = options.anonymous ? [] : await listNotes(db, { batch: batch.id });
  const makePortable = (spec: unknown): unknown => study.protocol.repeatingSpec?.(spec as BaseSpec, snapshot) ?? spec;
  const survey = new JournalSurvey();
  const { review } = study.presentation;

  const derived = (await listBatches(db, {}, { sourceId: batch.id, isArchived: false })).map((one) => ({
    batch: one,
    folder: `${findNames(one.kind).runs}/${one.id}/`,
  }));

  yield [
    "README.md",
    writeReadme(
      source,
      report,
      options,
      derived.map(({ folder }) => folder),
    ),
  ];
  yield ["report.html", reportHtml(report, study, linkTranscripts(study.names))];
  yield ["study.json", writeJson(makePortable(await loadLatestSpec(db, batch.id)))];
  yield [FILES.claims, writeJson({ claims: analysis.claims })];
  if (review?.script) yield ["analysis.py", await writeScript(review.script)];
  yield* listCharts("charts", blocks);
  yield* listTables(blocks);
  yield [FILES.batch, `${JSON.stringify(describeBatchFile(source, makePortable(await loadSpec(db, batch.id))))}\n`];
  yield ["data/design.json", writeJson(analysis.design)];
  yield [FILES.notes, writeJson(notes.map(describeNote))];
  yield [FILES.scores, writeScoresCsv(source, { forSpreadsheet: true })];
  yield ["data/costs.csv", writeCostsCsv(source, { forSpreadsheet: true })];
  yield [nameRunsFile(study.names.runs), writeJsonLines(source, { onRun: (run, journal) => survey.add(run, journal) })];
  yield ["methods.md", writeMethods(source, analysis.methods, survey)];
  yield* listTranscripts(source, notes);
  for (const { batch: one, folder } of derived)
    for await (const [name, content] of listFiles(runtime, one, { ...options, isPart: true }))
      yield [folder + name, content];
}

/** Streams the whole batch as a zip file that a reviewer can read, check and import. */
export function writePackage(runtime: Runtime, batch: Batch, options: PackageOptions): AsyncGenerator<Uint8Array> {
  return writeZip(`equipoise-${batch.id}`, batch.createdAt, listFiles(runtime, batch, options));
}
