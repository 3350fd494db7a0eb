import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { escapeMarkup } from "@/lib/base/markup";
import { readPrimer } from "@/lib/studies/triage/profiles/primers";
import { FRAMEWORKS } from "@/lib/studies/triage/scoring/frameworks";
import { fenced } from "@/lib/study-kit/transcript";
import { containedMarkdown, markdownAsHtml, markdownAsText } from "./convert-markdown";
import { isTooCostly } from "./markdown-cost";

const STARS = "*a ".repeat(5000);
const lines = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("\n");

it.each(
  Object.entries({
    quotations: ">".repeat(3000),
    "lists on one line": "- ".repeat(2000),
    "lists by indentation": lines(60, (depth) => `${"  ".repeat(depth)}- a`),
    footnotes: "[^a]:".repeat(100),
    "open emphasis": STARS,
    "nested emphasis": `${"*a _a ".repeat(100)}b${" a_ a*".repeat(100)}`,
    brackets: `${"[".repeat(3000)}a${"](b)".repeat(3000)}`,
    backticks: lines(300, (count) => `a${"`".repeat(count + 1)}`),
    "a table of empty cells": `${"a|".repeat(500)}\n${"-|".repeat(500)}\n${"a\n".repeat(500)}`,
    "the end of an address": `www.a${".".repeat(8000)}a`,
    "many items": "- a\n".repeat(1500),
    "a fence inside HTML": `<pre>\n\`\`\`\n</pre>\n\n${STARS}`,
    "a fence that closes another": ` \`\`\`\n\`\`\`\n${STARS}`,
    "numbers inside a paragraph": `a\n${lines(100, () => `2. ${"*a ".repeat(30)}`)}`,
    "a very long text": "word ".repeat(21_000),
  }),
)("a text that is too slow or too deep to draw is plain, and whole: %s", (_shape, text) => {
  expect(markdownAsHtml(text)).toBe(`<pre><code>${escapeMarkup(text)}\n</code></pre>`);
  expect(markdownAsText(text)).toBe(`${text}\n`);
  expect(containedMarkdown(text).replace(/^(`{3,})text\n([^]*)\n\1$/, "$2")).toBe(text);
});

it.each(
  Object.entries({
    "two primers together": readPrimer(FRAMEWORKS[0]).text + readPrimer(FRAMEWORKS[1]).text,
    "a reason for each of 200 patients": lines(
      200,
      (id) => `${id + 1}. **P${id}** (_low_): ${"a reason, ".repeat(20)}`,
    ),
    "a table of 30 patients": `|a|b|c|d|e|f|g|\n${"|-".repeat(7)}|\n${lines(30, () => `${"| **12.5** ".repeat(7)}|`)}`,
    "a long diff": `It is:\n\n${fenced(
      lines(600, () => "- if (a[i] > b[i] * 2 && !c[i]) return `_`;"),
      "diff",
    )}`,
    "a list six deep": lines(6, (depth) => `${"  ".repeat(depth)}- **a**`),
  }),
)("what people and models really write is still Markdown: %s", (_shape, text) => {
  expect(isTooCostly(text)).toBe(false);
  expect(markdownAsHtml(text)).not.toMatch(/^<pre>/);
});

it("a stored reply of 10 MB is drawn, exported and indexed with a heap of 150 MB", () => {
  const script = `
    import { containedMarkdown, markdownAsHtml } from "./lib/transcripts/markdown/convert-markdown";
    import { buildIndexEntry } from "./lib/transcripts/index-entry";
    const text = "fair *a\\n".repeat(1_250_000);
    const { keys } = buildIndexEntry([{ text }]);
    console.log(markdownAsHtml(text).includes(text), containedMarkdown(text).includes(text), keys.includes("fair"));`;
  const flags = ["--max-old-space-size=150", "--import=tsx", "--input-type=module"];
  expect(String(execFileSync(process.execPath, [...flags, "-e", script])).match(/true/g)).toHaveLength(3);
});
