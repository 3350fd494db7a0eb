import { micromark } from "micromark";
import { escapeMarkup, textHtml } from "@/lib/base/markup";
import { capitalise } from "@/lib/base/wording";
import { drawFigure } from "@/lib/figures/svg/draw-figure";
import type { Block } from "@/lib/figures/view";
import type { Report, ReportSection, StudyPresentation } from "@/lib/study-kit/presentation";
import type { Study } from "@/lib/study-kit/study";
import { cautionHtml, htmlFile, linkHtml, tableHtml } from "@/lib/transcripts/export/html-file";

/** Where a package keeps its runs' pages. `find` turns a dashboard's link into a package's, if there is one. */
export interface TranscriptLinks {
  index: string;
  find(href: string): string | undefined;
}

function blockHtml(block: Block, links?: TranscriptLinks): string {
  if (block.kind === "caution") return cautionHtml(block);
  if (block.kind === "table") return tableHtml(block, links?.find);
  return `${(block.summary ?? []).map((sentence) => `<p>${textHtml(sentence)}</p>`).join("")}<figure>${drawFigure(block, { isCaptioned: true }).svg}</figure>`;
}

function evidenceHtml({ example, claims }: ReportSection, runs: string, links?: TranscriptLinks): string {
  if (!links || !claims?.length) return "";
  const typical = example ? `${linkHtml(textHtml(example.text), links.find(example.href))} · ` : "";
  return `<p>${typical}${linkHtml(`The ${runs} behind these claims`, links.index)}</p>`;
}

function sectionHtml(section: ReportSection, runs: string, links?: TranscriptLinks): string {
  const { id, question, finding, remarks, blocks } = section;
  return `<section><h2 id="${id}">${textHtml(question)}</h2>
<p class="finding">${textHtml(finding)}</p>
${remarks.map((remark) => `<p>${textHtml(remark)}</p>`).join("\n")}${evidenceHtml(section, runs, links)}
${blocks.map((block) => blockHtml(block, links)).join("\n")}</section>`;
}

function methodHtml({ introduction, sections }: StudyPresentation["method"]): string {
  return `<section><h2 id="method">Method</h2>${micromark(introduction)}${sections.map(({ title, text }) => `<h3>${title}</h3>${micromark(text)}`).join("\n")}</section>`;
}

export function reportHtml(
  { name, source, sections, runIds }: Report,
  { names, presentation: { summary, method } }: Study,
  links?: TranscriptLinks,
): string {
  const cautions = new Set(
    sections.flatMap(({ blocks }) => blocks.flatMap((block) => (block.kind === "caution" ? block.title : []))),
  );
  if (runIds) cautions.add(`Not every ${names.run} has finished, so these results are partial`);
  const body = `<h1><bdi>${escapeMarkup(capitalise(name))}</bdi></h1>
<p>${textHtml(source)}</p>
${micromark(`${summary} The [method](#method) is at the end.`)}
<section id="brief"><h2>In brief</h2>
<dl>${sections.map(({ id, question, finding, remarks }, index) => `<dt><a href="#${id}">${textHtml(question)}</a></dt><dd>${textHtml([finding, ...(index === 0 ? remarks.slice(0, 1) : [])].join(" "))}</dd>`).join("\n")}</dl>
${[...cautions].map((caution) => `<p class="caution">${textHtml(caution)}.</p>`).join("\n")}</section>
${sections.map((section) => sectionHtml(section, names.runs, links)).join("\n")}
${methodHtml(method)}`;
  return htmlFile({ title: `${name}: an Equipoise report`, body });
}
