import { distinct, getOrCreate } from "@/lib/base/collections";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import type { ExportSource } from "@/lib/batches/export/batch-data";
import { mapTexts, requestAsText, type RecordedStep } from "@/lib/engine/journalled-request";
import type { ModelRequest } from "@/lib/models/provider";
import type { Run } from "@/lib/store/runs";
import { fenced } from "@/lib/study-kit/transcript";
import { textAsMarkdown } from "@/lib/transcripts/markdown/convert-markdown";
import { findModelVersion } from "./package-source";

/** A shorter part of a prompt is repeated, since that is easier to read than a pointer to it. */
const LONG_PART = 300;

/** Steps are of one kind if they differ only in a number or a seat's letter. A seat is named by its profile. */
function nameKindOfStep({ labels }: Run, step: string): string {
  const segments = step
    .replace(/\/attempt\/1$/, "")
    .replace(/\/attempt\/\d+$/, "/repair")
    .split("/")
    .map((segment) => (/^(\d+|\w)$/.test(segment) ? "N" : (labels[segment] ?? segment)));
  return [labels.arm, segments.join("/")].filter(Boolean).join(": ");
}

/** What the Methods paragraph says of the journal, gathered while the runs stream past. */
export class JournalSurvey {
  readonly models = new Map<string, { calls: number; versions: Set<string> }>();
  readonly prompts = new Map<string, { origin: string; request: ModelRequest }>();
  readonly days = new Set<string>();
  readonly runs = { done: 0, failed: 0 };

  add(run: Run, journal: RecordedStep[]): void {
    if (run.status === "done" || run.status === "failed") this.runs[run.status]++;
    for (const { step, at, answered, charge, request, reply } of journal) {
      if (!answered || charge.model === null) continue;
      this.days.add(at.slice(0, 10));
      const model = getOrCreate(this.models, charge.model, () => ({ calls: 0, versions: new Set<string>() }));
      model.calls++;
      if (!request) continue;
      const version = findModelVersion(reply);
      if (version) model.versions.add(version);
      getOrCreate(this.prompts, nameKindOfStep(run, step), () => ({ origin: `${step} of ${run.id}`, request }));
    }
  }
}

function formatDay(day: Date | string): string {
  return new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}

function describeRunning({ batch, study }: ExportSource, { models, days, runs }: JournalSurvey): string[] {
  const sorted = [...days].sort();
  const ends = distinct([sorted[0] ?? batch.createdAt, sorted.at(-1) ?? batch.createdAt].map(formatDay));
  const answers = [...models].map(([model, { calls, versions }]) => {
    const reported = versions.size > 0 ? `, reported by its provider as ${formatList([...versions])},` : "";
    return `The model ${model}${reported} answered ${pluralise(calls, "call")}.`;
  });
  const left = batch.runCount - runs.done - runs.failed;
  return [
    `The study ran in Equipoise ${batch.productVersion} ${ends.length > 1 ? `from ${ends.join(" to ")}` : `on ${ends.join("")}`} (UTC).`,
    ...(answers.length > 0 ? answers : ["No language model was called."]),
    ...batch.warnings,
    `Of ${pluralise(batch.runCount, study.names.run, study.names.runs)}, ${formatList([
      `${formatCount(runs.done)} finished`,
      `${runs.failed === 0 ? "none" : formatCount(runs.failed)} failed`,
      ...(left > 0 ? [`${formatCount(left)} had not ended`] : []),
    ])}.`,
  ];
}

function writePrompts({ prompts }: JournalSurvey): string[] {
  if (prompts.size === 0) return [];
  const firstUses = new Map<string, number>();
  const examples = [...prompts].flatMap(([kind, { origin, request }], index) => {
    const abridge = (part: string): string => {
      const first = part.length < LONG_PART ? index : getOrCreate(firstUses, part, () => index);
      return first === index ? part : `${part.slice(0, 60).trimEnd()}… [as in prompt ${first + 1}]`;
    };
    const text = requestAsText(mapTexts(request, abridge));
    return [`### ${index + 1}. ${textAsMarkdown(kind)}`, `From ${origin}.`, fenced(text, "text")];
  });
  return [
    "## Prompts",
    "Each kind of prompt is shown once, as it was first sent. The JSON Lines file has every prompt, with the format that its reply had to follow.",
    ...examples,
  ];
}

/** `design` is the study's own account of the batch. */
export function writeMethods(source: ExportSource, design: string, survey: JournalSurvey): string {
  const { name, id, author, createdAt, productVersion } = source.batch;
  const citation = `${author ?? "[Authors]"} (${createdAt.getUTCFullYear()}). ${name} [Data set, batch ${id}]. Made with Equipoise ${productVersion}.`;
  const paragraphs = [
    "# Methods",
    textAsMarkdown([design, ...describeRunning(source, survey)].join(" ").trim()),
    "The last section of `report.html` defines each measure, and names the work that the study follows.",
    "## How to cite",
    textAsMarkdown(citation),
    ...writePrompts(survey),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}
