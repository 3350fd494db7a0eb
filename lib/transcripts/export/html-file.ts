import { escapeMarkup, textHtml } from "@/lib/base/markup";
import { cellParts, columnLabel, type Caution, type Cell, type DataTable } from "@/lib/figures/view";

export const RESEARCH_NOTICE = "Equipoise is a research tool. It is not for decisions about real patients.";

const STYLE = `
:root { color-scheme: light; }
body { max-width: 60rem; margin: 0 auto; padding: 2rem 1rem; background: #fff; color: #1c1b19; font: 1rem/1.55 Georgia, "Times New Roman", serif; overflow-wrap: break-word; }
h1 { font-size: 2rem; line-height: 1.2; margin: 0 0 .5rem; }
h2 { font-size: 1.45rem; margin: 3rem 0 .5rem; padding-top: 1rem; border-top: 1px solid #cfccc5; }
h3 { font-size: 1.1rem; margin: 1.8rem 0 .3rem; }
h2, h3, caption, .finding, tr.group { break-after: avoid; }
p, li, dd { max-width: 42rem; }
a { color: #0a5f97; }
dt { font-weight: bold; margin-top: .8rem; }
dd { margin: 0; }
code { font: .75rem Helvetica, Arial, sans-serif; padding: .1rem .3rem; border: 1px solid #8f8a81; border-radius: .2rem; }
pre, :not(pre) > code { unicode-bidi: plaintext; }
span[dir] { display: block; }
figure { margin: 1.5rem 0; break-inside: avoid; }
svg { width: 100%; height: auto; }
.finding { font-size: 1.15rem; }
.note, .caution, table { font-family: Helvetica, Arial, sans-serif; }
.note { max-width: none; font-size: .78rem; color: #57534d; }
.caution { padding: .5rem .8rem; border-left: 3px solid #7a5200; background: #fbf3dd; font-size: .85rem; break-inside: avoid; }
.table { overflow-x: auto; margin-top: 2rem; }
table { width: 100%; border-collapse: collapse; font-size: .8rem; font-variant-numeric: tabular-nums; }
caption { text-align: left; font-size: 1.05rem; font-weight: bold; padding-bottom: .4rem; }
th, td { padding: .2rem .45rem; border-bottom: 1px solid #dedbd5; text-align: left; vertical-align: top; }
thead th { border-bottom-color: #1c1b19; vertical-align: bottom; }
tr { break-inside: avoid; }
tr.group th { padding-top: .6rem; background: #f6f5f2; }
.figure { text-align: right; }
td.figure, td.figure small { white-space: nowrap; }
td.figure.wordy { white-space: normal; }
small { display: block; color: #57534d; font-size: .85em; }
@page { margin: 16mm 15mm; }
@media print {
  html { font-size: 10pt; }
  body { padding: 0; }
  .table { overflow: visible; }
  #brief { break-after: page; }
  a { color: inherit; text-decoration: none; }
}`;

export function linkHtml(html: string, href: string | undefined): string {
  return href === undefined ? html : `<a href="${escapeMarkup(href)}">${html}</a>`;
}

/** A cell's link leads to the dashboard, so it is dropped unless `findLink` gives another. */
export function tableHtml(
  { title, columns, groups, notes, source }: DataTable,
  findLink?: (href: string) => string | undefined,
): string {
  const alignment = (column: number, text: string = ""): string =>
    typeof columns[column] === "string" ? "" : ` class="figure${text.length > 9 ? " wordy" : ""}"`;
  const cellHtml = (cell: Cell, column: number): string => {
    const { text, detail, strong, href } = cellParts(cell);
    const words = linkHtml(strong ? `<b>${textHtml(text)}</b>` : textHtml(text), href && findLink?.(href));
    return `<td${alignment(column, text)}>${words}${detail ? `<small>${textHtml(detail)}</small>` : ""}</td>`;
  };
  const bodies = groups.map((group) => {
    const heading = group.title
      ? `<tr class="group"><th scope="rowgroup" colspan="${columns.length}">${textHtml(group.title)}</th></tr>`
      : "";
    return `<tbody>${heading}${group.rows.map((cells) => `<tr>${cells.map(cellHtml).join("")}</tr>`).join("\n")}</tbody>`;
  });
  const head = columns
    .map((column, index) => `<th scope="col"${alignment(index)}>${textHtml(columnLabel(column))}</th>`)
    .join("");
  const footnote = [...notes, source].join(" ").trim();
  return `<div class="table" tabindex="0"><table><caption>${textHtml(title)}</caption><thead><tr>${head}</tr></thead>${bodies.join("\n")}</table></div>
${footnote && `<p class="note">${textHtml(footnote)}</p>`}`;
}

export function cautionHtml({ title, text }: Caution): string {
  return `<p class="caution"><b>${textHtml(title)}.</b> ${textHtml(text)}</p>`;
}

/** A self-contained HTML file, with no external script, font or image. `style` is added to the shared CSS. */
export function htmlFile({ title, body, style = "" }: { title: string; body: string; style?: string }): string {
  return `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeMarkup(title)}</title>
<style>${STYLE}${style}</style>
</head>
<body>
<main>
${body}
</main>
<footer><p class="note">${RESEARCH_NOTICE}</p></footer>
</body>
</html>
`;
}
