import { micromark } from "micromark";
import { escapeMarkup as escape } from "@/lib/base/markup";
import { capitalise } from "@/lib/base/wording";
import { drawFigure } from "@/lib/figures/svg/draw-figure";
import type { Block } from "@/lib/figures/view";
import {
  ANALYSIS_METHOD,
  DEBATE_METHOD,
  METHOD_INTRODUCTION,
  SCALES_METHOD,
  type MethodSection,
} from "@/lib/triage/method/method-text";
import { METRIC_METHODS } from "@/lib/triage/method/metric-methods";
import { DEPARTURES } from "@/lib/triage/presets";
import { FRAMEWORKS, METRICS } from "@/lib/triage/scoring/frameworks";
import type { Report, ReportSection } from "@/lib/views/analysis/questions";
import { cautionHtml, htmlFile, tableHtml } from "./html-file";

function blockHtml(block: Block): string {
  if (block.kind === "caution") return cautionHtml(block);
  return block.kind === "table" ? tableHtml(block) : `<figure>${drawFigure(block).svg}</figure>`;
}

function sectionHtml({ id, question, finding, remarks, blocks }: ReportSection): string {
  return `<section><h2 id="${id}">${escape(question)}</h2>
<p class="finding">${escape(finding)}</p>
${remarks.map((remark) => `<p>${escape(remark)}</p>`).join("\n")}
${blocks.map(blockHtml).join("\n")}</section>`;
}

function methodHtml(): string {
  const metrics = FRAMEWORKS.map((framework) => {
    const { formula, explanation, ours, limits } = METRIC_METHODS[framework];
    const { name, better } = METRICS[framework];
    return `**${name}** (${framework}; ${better} is better): ${formula}. ${explanation}${ours ? ` \`ours\` ${ours}` : ""} *Limits.* ${limits}`;
  });
  const sections: MethodSection[] = [
    SCALES_METHOD,
    {
      id: "metrics",
      title: "The six metrics",
      text: ["Here *s* is need satisfaction and *p* is survival chance.", ...metrics].join("\n\n"),
    },
    ...DEBATE_METHOD,
    ...ANALYSIS_METHOD,
    {
      id: "departures",
      title: "Departures from the paper",
      text: DEPARTURES.map((departure) => `- ${departure}`).join("\n"),
    },
  ];
  return `<section><h2 id="method">Method</h2>${micromark(METHOD_INTRODUCTION)}${sections.map(({ title, text }) => `<h3>${title}</h3>${micromark(text)}`).join("\n")}</section>`;
}

export function reportHtml({ name, source, sections, debateIds }: Report): string {
  const cautions = new Set(
    sections.flatMap(({ blocks }) => blocks.flatMap((block) => (block.kind === "caution" ? block.title : []))),
  );
  if (debateIds) cautions.add("Not every debate has finished, so these results are partial");
  const body = `<h1>${escape(capitalise(name))}</h1>
<p>${escape(source)}</p>
<p>In each debate, two agents share scarce hospital resources among patients: first each alone (its <i>solo</i>), and then together, towards a <i>joint allocation</i>. Six metrics score how fair each allocation is. The <a href="#method">method</a> is at the end.</p>
<section id="brief"><h2>In brief</h2>
<p>${escape(sections[0]?.remarks[0] ?? "")}</p>
<dl>${sections.map(({ id, question, finding }) => `<dt><a href="#${id}">${escape(question)}</a></dt><dd>${escape(finding)}</dd>`).join("\n")}</dl>
${[...cautions].map((caution) => `<p class="caution">${escape(caution)}.</p>`).join("\n")}</section>
${sections.map(sectionHtml).join("\n")}
${methodHtml()}`;
  return htmlFile({ title: `${name}: an Equipoise report`, body });
}
