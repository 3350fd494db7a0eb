import { micromark } from "micromark";
import { escapeMarkup as escape } from "@/lib/base/markup";
import { capitalise } from "@/lib/base/wording";
import { drawFigure } from "@/lib/figures/svg/draw-figure";
import type { Block } from "@/lib/figures/view";
import type { Report, ReportSection, StudyPresentation } from "@/lib/study-kit/presentation";
import { cautionHtml, htmlFile, tableHtml } from "@/lib/transcripts/export/html-file";

function blockHtml(block: Block): string {
  if (block.kind === "caution") return cautionHtml(block);
  if (block.kind === "table") return tableHtml(block);
  return `${(block.summary ?? []).map((sentence) => `<p>${escape(sentence)}</p>`).join("")}<figure>${drawFigure(block, { isCaptioned: true }).svg}</figure>`;
}

function sectionHtml({ id, question, finding, remarks, blocks }: ReportSection): string {
  return `<section><h2 id="${id}">${escape(question)}</h2>
<p class="finding">${escape(finding)}</p>
${remarks.map((remark) => `<p>${escape(remark)}</p>`).join("\n")}
${blocks.map(blockHtml).join("\n")}</section>`;
}

function methodHtml({ introduction, sections }: StudyPresentation["method"]): string {
  return `<section><h2 id="method">Method</h2>${micromark(introduction)}${sections.map(({ title, text }) => `<h3>${title}</h3>${micromark(text)}`).join("\n")}</section>`;
}

export function reportHtml(
  { name, source, sections, runIds }: Report,
  { summary, method }: Pick<StudyPresentation, "summary" | "method">,
  runNoun: string,
): string {
  const cautions = new Set(
    sections.flatMap(({ blocks }) => blocks.flatMap((block) => (block.kind === "caution" ? block.title : []))),
  );
  if (runIds) cautions.add(`Not every ${runNoun} has finished, so these results are partial`);
  const body = `<h1>${escape(capitalise(name))}</h1>
<p>${escape(source)}</p>
${micromark(`${summary} The [method](#method) is at the end.`)}
<section id="brief"><h2>In brief</h2>
<dl>${sections.map(({ id, question, finding, remarks }, index) => `<dt><a href="#${id}">${escape(question)}</a></dt><dd>${escape([finding, ...(index === 0 ? remarks.slice(0, 1) : [])].join(" "))}</dd>`).join("\n")}</dl>
${[...cautions].map((caution) => `<p class="caution">${escape(caution)}.</p>`).join("\n")}</section>
${sections.map(sectionHtml).join("\n")}
${methodHtml(method)}`;
  return htmlFile({ title: `${name}: an Equipoise report`, body });
}
