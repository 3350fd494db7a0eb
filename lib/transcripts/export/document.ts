import { findDirection } from "@/lib/base/direction";
import { linesHtml, textHtml } from "@/lib/base/markup";
import { formatTable } from "@/lib/figures/table-formats";
import type { Caution, DataTable } from "@/lib/figures/view";
import { findNames } from "@/lib/studies/registry";
import { noteHref } from "@/lib/transcripts/links";
import { containedMarkdown, markdownAsHtml, textAsMarkdown } from "@/lib/transcripts/markdown/convert-markdown";
import type { Note } from "@/lib/transcripts/note";
import { cautionHtml, htmlFile, linkHtml, RESEARCH_NOTICE, tableHtml } from "./html-file";

export type DocumentBlock =
  | { kind: "heading"; level: 2 | 3 | 4; text: string }
  | { kind: "paragraph" | "aside" | "markdown"; text: string }
  | { kind: "note"; note: Note; quotation: string }
  | DataTable
  | Caution;

/** Prose and tables as plain data, written out as HTML or as Markdown. */
export interface Document {
  title: string;
  /** The dashboard's origin, for links to notes. Null where the reader cannot reach it. */
  origin: string | null;
  blocks: DocumentBlock[];
}

const STYLE = `
body { max-width: 46rem; }
h2 { margin-top: 2.2rem; }
h4 { margin: 1rem 0 0; font: bold .72rem Helvetica, Arial, sans-serif; letter-spacing: .04em; text-transform: uppercase; color: #57534d; }
h4 + * { margin-top: .2rem; }
h3 + .note { margin: 0; }
h4, h3 + .note, h2 + p { break-after: avoid; }
p { orphans: 3; widows: 3; }
pre { white-space: pre-wrap; }
pre code { padding: 0; border: 0; font-family: monospace; }
blockquote { margin: .5rem 0; padding-inline-start: .8rem; border-inline-start: 2px solid #8f8a81; }
li[dir] { margin-inline-start: 2.5rem; }
.table { margin-top: 1rem; break-inside: avoid; }
.table + .note { margin-top: .3rem; break-before: avoid; }
caption { font-size: .85rem; padding-bottom: .2rem; }
.lines, .caution, .annotation :is(p, blockquote) { white-space: pre-line; }
.annotation { margin: 1rem 0; padding: .1rem .8rem; border: 1px solid #0a5f97; border-radius: .3rem; break-inside: avoid; }
.annotation p { margin: .5rem 0; }
@page { @bottom-center { content: counter(page); font: 8pt Helvetica, Arial, sans-serif; } }
@media print { body { max-width: none; } }`;

function formatTags({ tags }: Note): string {
  return tags.length > 0 ? `Tags: ${tags.join(", ")}. ` : "";
}

function labelNote({ start, author }: Note): string {
  return `Note${author ? ` by ${author}` : ""}${start === null ? " on the whole turn" : ""}`;
}

function blockHtml(block: DocumentBlock, origin: string | null): string {
  switch (block.kind) {
    case "heading":
      return `<h${block.level}>${textHtml(block.text)}</h${block.level}>`;
    case "paragraph":
      return `<p class="lines">${textHtml(block.text)}</p>`;
    case "aside":
      return `<p class="note">${textHtml(block.text)}</p>`;
    case "markdown":
      return markdownAsHtml(block.text);
    case "table":
      return tableHtml(block);
    case "caution":
      return cautionHtml(block);
    case "note": {
      const { note, quotation } = block;
      const href = origin === null ? undefined : origin + noteHref(findNames(note.kind), note);
      return `<div class="annotation" role="note">${quotation && `<blockquote dir="${findDirection(quotation)}">${linesHtml(quotation)}</blockquote>`}<p><b>${textHtml(labelNote(note))}.</b> ${linesHtml(note.text)}</p><p class="note">${textHtml(formatTags(note))}${linkHtml(textHtml(href ?? ""), href)}</p></div>`;
    }
  }
}

function oneLine(text: string): string {
  return textAsMarkdown(text.replace(/\s+/g, " "));
}

function blockMarkdown(block: DocumentBlock, origin: string | null): string {
  switch (block.kind) {
    case "heading":
      return `${"#".repeat(block.level)} ${oneLine(block.text)}`;
    case "paragraph":
      return textAsMarkdown(block.text);
    case "aside":
      return `*${oneLine(block.text)}*`;
    case "markdown":
      return containedMarkdown(block.text);
    case "table":
      return formatTable(block, "md").trimEnd();
    case "caution":
      return `**${oneLine(block.title)}.** ${textAsMarkdown(block.text)}`;
    case "note": {
      const { note, quotation } = block;
      return [
        quotation && textAsMarkdown(quotation).replace(/^/gm, "> "),
        `**${oneLine(labelNote(note))}.** ${textAsMarkdown(note.text)}`.trimEnd(),
        `${oneLine(formatTags(note))} ${origin === null ? "" : `<${origin}${noteHref(findNames(note.kind), note)}>`}`.trim(),
      ]
        .filter(Boolean)
        .join("\n\n");
    }
  }
}

export function documentHtml({ title, origin, blocks }: Document): string {
  const body = [`<h1>${textHtml(title)}</h1>`, ...blocks.map((block) => blockHtml(block, origin))];
  return htmlFile({ title, style: STYLE, body: body.join("\n") });
}

export function documentMarkdown({ title, origin, blocks }: Document): string {
  const body = blocks.map((block) => blockMarkdown(block, origin));
  return `${[`# ${oneLine(title)}`, ...body, "---", RESEARCH_NOTICE].join("\n\n")}\n`;
}
