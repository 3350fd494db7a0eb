import { describe, expect, it } from "vitest";
import { loadSample } from "@/testing/read-table";
import { makeDocx, makeEpub, wordParagraph, wordPart, wordRun } from "@/testing/sample-documents";
import { drawAcross } from "@/testing/sample-pdfs";
import { splitParagraphs } from "./document-parts";
import { splitIntoPassages } from "./passages";
import { readDocument } from "./read-document";
import { readUpload } from "./read-upload";

const read = (name, content) => readDocument(name, Buffer.from(content));
const textOf = async (name, content) => (await read(name, content)).text;
const blocksOf = async (name, content) => (await textOf(name, content)).split("\n\n");

describe("a PDF that is drawn across its columns", () => {
  it("is read down the left column, then the right", async () => {
    expect(await textOf("a.pdf", loadSample("two-columns.pdf"))).toMatch(
      /^A fair rule gives each patient the same chance of a bed, .* for days\. Others answer that beds should go to those .* tickets\.$/,
    );
  });

  it("may have three, between lines that span the page", async () => {
    const column = (name) => [1, 2, 3, 4].map((line) => `words of the ${name} column, line ${line}`);
    const [left, middle, right] = ["left", "middle", "right"].map(column);
    const wide = "a line that spans the page ".repeat(4).trim();
    const rows = [[wide], ...left.map((line, row) => [line, middle[row], right[row]]), [wide]];
    expect(await textOf("a.pdf", drawAcross(rows, [50, 220, 390]))).toBe(
      [wide, ...left, ...middle, ...right, wide].join(" "),
    );
  });

  it("is still read by rows where it is a table", async () => {
    const rows = ["Lottery", "Queueing", "Youngest", "Sickest"].map((rule) => [
      `${rule} as the rule of the ward`,
      `Favoured by those who like ${rule}`,
    ]);
    expect(await textOf("a.pdf", drawAcross(rows, [72, 310]))).toBe(rows.flat().join(" "));
  });
});

describe("the frame of a text", () => {
  const [START, END] = ["START", "END"].map((word) => `*** ${word} OF THE PROJECT GUTENBERG EBOOK ON SHARING ***`);
  const BOOK = "An act is right when it adds to the happiness of all.";

  it.each([
    ["a.txt", loadSample("gutenberg-frame.txt")],
    [
      "a.txt",
      `Terms.\r\n***START OF THIS PROJECT GUTENBERG EBOOK ON\r\nSHARING***\r\n\r\nProduced by A. Typist\r\n\r\n${BOOK}\r\n\r\nEnd of Project Gutenberg's On Sharing\r\n\r\n${END}\r\nTerms.`,
    ],
    ["a.htm", `<pre>Terms.\n\n${START}\n</pre><p>${BOOK}</p><pre>\n${END}\n\nTerms.</pre>`],
    ["a.epub", makeEpub([`<h2>Terms</h2><div><span>${START}</span></div>`, BOOK, `<div>${END}</div><h2>Terms</h2>`])],
  ])("%#: is left out of a Project Gutenberg %s, with a note", async (name, content) => {
    expect(await read(name, content)).toMatchObject({ text: BOOK, notes: [expect.stringContaining("Gutenberg")] });
  });

  it("is left out of each book in a file of several", async () => {
    const framed = (book) => ["Terms.", START, book, END, "Terms."].join("\n");
    expect(await blocksOf("a.txt", `${framed("One.")}\n${framed("Two.")}`)).toEqual(["One.", "Two."]);
  });

  it.each(["---\ntitle: On Sharing\ntags:\n  - ethics\n---\n", '+++\r\ntitle = "On Sharing"\r\n+++\r\n'])(
    "is left out of Markdown: %j",
    async (matter) => {
      expect(await read("a.md", matter + BOOK)).toMatchObject({
        text: BOOK,
        notes: ["Its front matter was left out."],
      });
    },
  );

  it.each([`---\n\nA motto.\n\n---\n\n${BOOK}`, `It opens with ${START} and goes on.`])(
    "is not seen in %j",
    async (text) => expect(await read("a.md", text)).toMatchObject({ text, notes: [] }),
  );
});

describe("a web page", () => {
  it("gives its main text with its structure, and no links, scripts or menus", async () => {
    const page = `<title>Site</title><div>Accept cookies</div><main><nav>Home</nav><script>alert(1)</script>
      <h1>1. On<br><em>fair</em> a*b</h1><h2><img src="logo.png"></h2>
      <p>We <i>ought </i>to&nbsp;<a href="other.html">share</a>.<sup>12</sup> See [3], Q&amp;A.<span hidden>Secret</span>
      <p># of beds<br>is small<blockquote>Be just.</blockquote><ul><li>One<li>Two</ul>
      <table><caption>Beds</caption><tr><td>Ward<td><p>Free<p>now<tr><td><td>2</table>
      <table><tr><td>Menu<td><h2>Laid out</h2>In a table.</table></main>`;
    expect(await blocksOf("a.html", page)).toEqual([
      "# 1. On fair a\\*b",
      "We ought to share.¹² See [3], Q&A.",
      "\\# of beds  \nis small",
      "> Be just.",
      "- One\n- Two",
      "Beds",
      "| Ward | Free now |\n| - | - |\n| | 2 |",
      "Menu",
      "## Laid out",
      "In a table.",
    ]);
    expect(splitIntoPassages(await read("a.html", page))[0].section).toBe("1. On fair a*b");
  });

  it("is read in the encoding that it declares", async () => {
    expect(await textOf("a.html", Buffer.from('<meta charset="windows-1251"><p>\xE4\xE0', "latin1"))).toBe("да");
  });
});

it("a Word document gives its headings, its text as last revised, and its footnotes", async () => {
  const style = (id, name, more = "") =>
    `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/>${more}</w:style>`;
  const body = [
    wordParagraph("Lots 1", "Verzeichnis1"),
    wordParagraph("Lots", "berschrift1"),
    `<w:p>${wordRun("A lottery is ")}<w:del><w:r><w:delText>un</w:delText></w:r></w:del><w:ins>${wordRun("fair.")}</w:ins>
      <w:r><w:footnoteReference w:id="2"/></w:r></w:p>`,
    wordParagraph("Queues", "Own"),
    '<w:p><m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"/></w:p>',
  ];
  const file = makeDocx(body.join(""), {
    "word/styles.xml": wordPart(
      "styles",
      style("berschrift1", "heading 1") +
        style("Verzeichnis1", "toc 1") +
        style("Own", "Journal section", '<w:pPr><w:outlineLvl w:val="1"/></w:pPr>'),
    ),
    "word/footnotes.xml": wordPart("footnotes", `<w:footnote w:id="2">${wordParagraph("Broome.")}</w:footnote>`),
  });
  const { utf8, notes } = await readUpload({ collection: "Books", name: "a.docx", bytes: file });
  expect(notes).toEqual(["Its equations were left out."]);
  expect(Buffer.from(utf8).toString()).toBe("# Lots\n\nA lottery is fair.[1]\n\n## Queues\n\n# Notes\n\n1. Broome.");
});

const encrypting = (file) => ({
  "META-INF/encryption.xml": `<encryption><enc:CipherData><enc:CipherReference URI="${file}"/></enc:CipherData></encryption>`,
});

it("an EPUB gives its chapters in order, each under its heading or its title in the contents", async () => {
  const point = (part, title) =>
    `<navPoint><navLabel><text>${title}</text></navLabel><content src="text/part%20${part}.xhtml#top"/></navPoint>`;
  const file = makeEpub(['<h2>Lots</h2><p>Dr<span epub:type="pagebreak"/>aw.</p>', "<p>Wait.</p>"], {
    "OPS/toc.ncx": `<ncx><navMap>${point(0, "One")}${point(1, "Queues")}${point(1, "Later")}</navMap></ncx>`,
    ...encrypting("OPS/font.otf"),
  });
  const { utf8 } = await readUpload({ collection: "Books", name: "a.epub", bytes: file });
  expect(Buffer.from(utf8).toString()).toBe("## Lots\n\nDraw.\n\n# Queues\n\nWait.");
});

describe("a file is refused with the cause", () => {
  const container = (stream) => Buffer.concat([Buffer.from("d0cf11e0", "hex"), Buffer.from(stream, "utf16le")]);
  const swelling = makeDocx(" ".repeat(51 * 2 ** 20));
  const understated = Buffer.from(swelling);
  understated.writeUInt32LE(1000, understated.lastIndexOf("PK\x01\x02") + 24);

  it.each([
    ["a.doc", "save it as .docx", "old"],
    ["a.docx", "Word's old format", container("WordDocument")],
    ["a.docx", "locked with a password", container("EncryptedPackage")],
    ["a.docx", "is not a Word document", makeEpub(["Text"])],
    ["a.docx", "unpacks to more than 50 MB", swelling],
    ["a.epub", "unpacks to more than 50 MB", swelling],
    ["a.docx", "is damaged", understated],
    ["a.epub", "is damaged, or is not an EPUB", makeEpub(["Text"]).subarray(0, 200)],
    ["a.epub", "is not an EPUB", makeDocx("")],
    ["a.epub", "protected by DRM", makeEpub(["Text"], encrypting("OPS/text/part%200.xhtml"))],
    ["a.epub", "may be pictures", makeEpub(['<img src="page.png"/>'])],
    ["a.html", "A script may load", '<div id="root"></div><script src="app.js"></script>'],
    ["a.html", "nested too deeply", "<span>".repeat(20_000)],
  ])("%s: %s", (name, cause, content) => expect(read(name, content)).rejects.toThrow(cause));
});

describe("a text file", () => {
  it("has no headings, and its passages say that it is plain", async () => {
    const [plain, markdown] = await Promise.all(["a.txt", "a.md"].map((name) => read(name, "# of beds\n\nFew.")));
    expect(splitIntoPassages(plain)).toMatchObject([{ section: null, isPlain: true }]);
    expect(splitIntoPassages(markdown)[0]).not.toHaveProperty("isPlain");
  });

  it("is shown with only the line breaks that were meant", () => {
    const line = "A line that fills the width to which this file was wrapped, and";
    expect(splitParagraphs(`Title\n${line}\nGoes on.\n \n${line}\n- an item`)).toEqual([
      `Title\n${line} Goes on.`,
      `${line}\n- an item`,
    ]);
  });
});
