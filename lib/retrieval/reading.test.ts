import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { contentHash } from "@/lib/base/content-hash";
import { readPrimer } from "@/lib/studies/triage/profiles/primers";
import { FRAMEWORKS } from "@/lib/studies/triage/scoring/frameworks";
import { makePdf, swellingPdf, writeCjkPdf } from "@/testing/sample-pdfs";
import { listPages } from "./citation";
import { cutPart } from "./document-parts";
import { pagesWithoutText } from "./page-layout";
import { PASSAGE_CHARACTERS, splitIntoPassages } from "./passages";
import { readDocument } from "./read-document";
import { readUpload } from "./read-upload";
import { cutExcerpts } from "./search-passages";

const SEEDED = { seed: 1, numRuns: 30 };
const withoutSpace = (text) => text.replace(/\s/g, "");
const anyText = fc
  .array(
    fc.tuple(
      fc.constantFrom(
        "A fair share. ",
        "word ",
        "\n",
        "\r\n\r\n",
        "\n# Title\n",
        "字",
        "ความ",
        "公平。",
        "😀",
        " ",
        "- item\n",
        ".",
      ),
      fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 3000 })),
    ),
    { maxLength: 8 },
  )
  .map((runs) => runs.map(([text, times]) => text.repeat(times)).join(""));

describe("a PDF", () => {
  it("is read as prose, without headers, page numbers, line breaks or broken words", async () => {
    const pages = [
      "Their well-being matters, and so\ndoes the distri-\nbution of well-\nbeing in a non-\nEuropean ward.\n\nA sentence runs over the page and is inter-",
      "rupted there.\nIt goes on.",
      null,
      "The end\nof it.",
      null,
    ];
    const read = await readDocument("On_Justice.PDF", await makePdf(pages, { header: "ON JUSTICE" }));
    expect(read.title).toBe("On Justice");
    expect(read.text).toBe(
      "Their well-being matters, and so does the distribution of well-being in a non-European ward.\n\nA sentence runs over the page and is interrupted there. It goes on. The end of it.",
    );
    expect(read.text.slice(read.pageStarts[1])).toMatch(/^rupted/);
    expect(pagesWithoutText(read)).toEqual([3, 5]);
    expect(splitIntoPassages(read)).toMatchObject([{ source: "On Justice", pages: [1, 4] }]);
  });

  it.each([
    ["GB1", ["正义是社会制度的首要价值，公", "平优先。"], ""],
    ["CNS1", ["正義是社會制度的首要價值，", "公平優先。"], ""],
    ["Japan1", ["もっとも不遇な人びとの利", "益を考える。"], ""],
    ["Korea1", ["정의는 사회 제도의", "덕목이다"], " "],
  ])("is read in a font that needs the CMaps of %s, and its lines are joined", async (ordering, lines, gap) => {
    expect((await readDocument("book.pdf", writeCjkPdf(ordering, lines))).text).toBe(lines.join(gap));
  });

  it.each([
    ["looks scanned", () => makePdf([null, null])],
    ["locked with a password", () => makePdf(["Secret."], { password: "open" })],
    ["damaged or incomplete", async () => (await makePdf(["Half."])).subarray(0, 300)],
    ["unpacks to more than 50 MB", () => swellingPdf(51)],
    ["named as a PDF, but is not one", () => Buffer.from("<html>Sign in</html>")],
  ])("is refused with the cause: %s", async (cause, make) => {
    await expect(readDocument("book.pdf", await make())).rejects.toThrow(cause);
  });

  it("is stopped at the limits of memory and time, however it is packed", async () => {
    const pdf = { collection: "Books", name: "book.pdf", bytes: swellingPdf(80, { asHex: true }) };
    await expect(readUpload(pdf, { seconds: 50, megabytes: 100 })).rejects.toThrow("more than 100 MB of memory");
    await expect(readUpload(pdf, { seconds: 0.01, megabytes: 1500 })).rejects.toThrow("takes more than");
  });
});

describe("a text file", () => {
  it("is read alike in UTF-8 and UTF-16, with its broken words mended", async () => {
    const text = "\uFEFFA naïve distri- \r\nbution.\r\n\r\nThe end.\r\n";
    for (const encoding of ["utf8", "utf16le"])
      expect((await readDocument("a.txt", Buffer.from(text, encoding))).text).toBe("A naïve distribution.\n\nThe end.");
  });

  it.each([
    ["a.pptx", Buffer.from("PK"), "Save it as PDF, Word"],
    ["a.txt", Buffer.alloc(0), "is empty"],
    ["a.md", Buffer.from(" \n "), "holds no text"],
    ["a.txt", Buffer.alloc(50 * 2 ** 20 + 1), "has 50.1 MB, and the limit is 50 MB"],
  ])("is refused with the cause: %s", (name, bytes, cause) => expect(readDocument(name, bytes)).rejects.toThrow(cause));
});

describe("passages", () => {
  it("stay as published for the primers, since a study's prompts hold them", () => {
    const passages = FRAMEWORKS.map((framework) => splitIntoPassages(readPrimer(framework)));
    expect(contentHash(passages)).toBe("afb7d158050b0d4c3c2dc3cf7fc0153b");
  });

  it("cite exactly the pages that their words stand on", () => {
    fc.assert(
      fc.property(fc.array(fc.oneof(fc.constant(0), fc.nat(300)), { maxLength: 12 }), (sizes) => {
        const pages = sizes.map((sentences, index) => `Page ${index + 1} speaks. `.repeat(sentences));
        const pageStarts = pages.map((_, index) => pages.slice(0, index).join("").length);
        for (const { text, pages: cited } of splitIntoPassages({ title: "t", text: pages.join(""), pageStarts })) {
          const named = text.match(/\d+/g).map(Number);
          expect(cited).toEqual([named[0], named.at(-1)]);
        }
      }),
      SEEDED,
    );
  });

  it("fit their size and break no character, and their excerpts lose nothing, whatever the text", () => {
    fc.assert(
      fc.property(anyText, (source) => {
        const passages = splitIntoPassages({ title: "t", text: source });
        expect(passages.length > 0).toBe(source.trim() !== "");
        for (const { text } of passages) {
          expect(text.length).toBeLessThanOrEqual(PASSAGE_CHARACTERS + 20);
          expect(text.isWellFormed()).toBe(true);
          expect(withoutSpace(cutExcerpts(text).join(""))).toBe(withoutSpace(text));
        }
      }),
      SEEDED,
    );
  });

  it("end with a sentence in a text with hard line breaks", () => {
    const text = "A line that is\nBroken before its\nEnd comes here. ".repeat(300);
    for (const passage of splitIntoPassages({ title: "t", text })) expect(passage.text).toMatch(/^A line[^]*here\.$/);
  });
});

it("cuts a table of contents, which is nearly all tokens, into excerpts that a small model can read", () => {
  for (const excerpt of cutExcerpts("1.2.3 . . . . . . 45\n".repeat(100)))
    expect(withoutSpace(excerpt).length).toBeLessThan(300);
});

it("shows every character of a long text on exactly one web page", () => {
  const document = { text: "Some words here.\n\n".repeat(8000), pageStarts: [] };
  const parts = Array.from({ length: cutPart(document, 1).parts }, (_, index) => cutPart(document, index + 1));
  expect(parts).toHaveLength(4);
  expect(parts.map(({ stretches }) => stretches[0].text).join("")).toBe(document.text);
});

it("lists pages as ranges", () => expect(listPages([2, 5, 6, 7, 12])).toBe("2, 5–7, 12"));
