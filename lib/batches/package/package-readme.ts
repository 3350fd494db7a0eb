import { recordOf } from "@/lib/base/collections";
import { COST_COLUMNS, listScoreColumns, type ExportSource } from "@/lib/batches/export/batch-data";
import type { Report } from "@/lib/study-kit/presentation";
import { fenced } from "@/lib/study-kit/transcript";
import { RESEARCH_NOTICE } from "@/lib/transcripts/export/html-file";
import { textAsMarkdown } from "@/lib/transcripts/markdown/convert-markdown";
import { FILES, nameRunsFile } from "./package-format";
import type { PackageOptions } from "./package-source";

const CHART_COLUMNS = `A file under \`charts/\` has a row for each point, and its caption, in the \`.txt\` beside it, says what the values and intervals are. A file under \`tables/\` has the columns of its table, with every digit.`;

function writeDictionary(heading: string, entries: Record<string, string>): string {
  const rows = Object.entries(entries).map(([name, meaning]) => `| \`${name}\` | ${meaning} |`);
  return [`| ${heading} | Holds |`, "| --- | --- |", ...rows].join("\n");
}

function listFiles({ study: { names, presentation } }: ExportSource): Record<string, string> {
  return {
    "report.html": "The findings, charts, tables and method. Start here",
    "methods.md": "A Methods paragraph, each kind of prompt, and how to cite",
    "transcripts/index.html": `Every finished ${names.run}, as pages that open offline`,
    [FILES.claims]: "Each claim with its estimate, interval, p and verdict",
    ...(presentation.review?.script && { "analysis.py": "Works out the headline claims from the CSV" }),
    "charts/": `Each chart as SVG, PDF and CSV, with its caption${presentation.review?.hasRunCharts ? `; a folder holds one ${names.run}’s` : ""}`,
    "tables/": "Each table as LaTeX, Markdown and CSV",
    "study.json": "The study that repeats the batch. A language model may answer differently",
    [FILES.scores]: "The scores",
    "data/costs.csv": "Tokens and cost, with a row for each try",
    [nameRunsFile(names.runs)]: `A line for each ${names.run}, with every prompt and reply`,
    [FILES.batch]: "All that the batch ran with",
    "data/design.json": "What the script needs beside the CSV, such as how many runs failed",
    [FILES.notes]: "Readers’ notes",
  };
}

export function writeReadme(
  source: ExportSource,
  report: Report,
  { anonymous, isPart }: PackageOptions,
  derivedFolders: string[],
): string {
  const { batch, study, snapshot } = source;
  const checks = [
    "sha256sum --check manifest.sha256   # no file has changed",
    ...(study.presentation.review?.script
      ? ["python analysis.py                  # the headline claims; needs pandas and SciPy"]
      : []),
    "equipoise verify PACKAGE.zip        # every score and claim, from the replies; needs no key",
    "equipoise import PACKAGE.zip        # to read it in your own dashboard",
  ];
  const paragraphs = [
    `# ${textAsMarkdown(batch.name.replace(/\s+/g, " "))}`,
    `This is one batch from Equipoise, with all its data. ${study.presentation.summary}`,
    textAsMarkdown(batch.description),
    textAsMarkdown(report.sections[0]?.finding ?? ""),
    textAsMarkdown(report.source),
    anonymous && "It is anonymous: authors, notes and the messages of servers are left out.",
    study.protocol.ownTexts?.findState(snapshot) === "withheld" &&
      "Passages from the authors’ own texts are cited and left out. To run `study.json`, first add those texts to the collections that it names.",
    "## Files",
    writeDictionary("File", {
      ...listFiles(source),
      ...recordOf(derivedFolders, () => "Labels on these transcripts, with a report and a README of their own"),
      ...(!isPart && { [FILES.manifest]: "The SHA-256 of every other file" }),
    }),
    "## How to check it",
    isPart ? "The commands in `../../README.md` check and import this folder too." : fenced(checks.join("\n"), "sh"),
    "These show that the claims follow from the recorded replies. Only running the study again shows that a model gives such replies.",
    "## Columns",
    "An empty cell has no value. Text that a spreadsheet would run as a formula has a leading apostrophe.",
    `### ${FILES.scores}`,
    writeDictionary("Column", listScoreColumns(source)),
    "### data/costs.csv",
    writeDictionary("Column", COST_COLUMNS),
    CHART_COLUMNS,
    RESEARCH_NOTICE,
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
