import { decodeText } from "@/lib/base/decode-text";
import { InputError } from "@/lib/base/input-error";
import { storableText } from "@/lib/base/storable";
import { createWordJoiner } from "./broken-words";
import { LONGEST_TITLE, findFileProblem, findFormat, type Format } from "./limits";
import type { PagedText } from "./page-layout";
import { readPdf } from "./read-pdf";
import { removeFrontMatter, removeGutenbergFrame, type NotedText } from "./remove-frame";

const RECOGNISE = "Run it through text recognition (OCR), and add the result.";
const SAMPLE_CHARACTERS = 200_000;
const WHY_EMPTY: Partial<Record<Format, string>> = {
  docx: `Its pages may be pictures. ${RECOGNISE}`,
  epub: `Its pages may be pictures. ${RECOGNISE}`,
  html: "A script may load the page's text. Print the page to PDF in your browser, and add that.",
};

export interface ReadDocument extends PagedText {
  title: string;
  isPlain: boolean;
  /** What was left out. */
  notes: string[];
}

function isPdf(bytes: Uint8Array): boolean {
  return /%PDF-\d\.\d[ \t]*[\r\n%]/.test(String.fromCharCode(...bytes.subarray(0, 1024)));
}

/** A font without a table of its characters gives control codes and private symbols in place of letters. */
function isGarbled(text: string): boolean {
  const sample = text.slice(0, SAMPLE_CHARACTERS).replace(/\s/g, "");
  return sample.replace(/[^\p{Cc}\p{Co}\uFFFD]/gu, "").length > sample.length / 4;
}

async function textOfPdf(bytes: Uint8Array): Promise<PagedText> {
  const read = await readPdf(bytes);
  if (read.text === "")
    throw InputError.at("", `This PDF has no text to read. It looks scanned: its pages are pictures. ${RECOGNISE}`);
  if (isGarbled(read.text))
    throw InputError.at(
      "",
      `This PDF's fonts do not say which letters they show, so its text is garbled. ${RECOGNISE}`,
    );
  return read;
}

function readLines(bytes: Uint8Array): string {
  const decoded = decodeText(bytes).text.replace(/\r+\n|[\r\f]/g, "\n");
  const joinWord = createWordJoiner(decoded);
  const lines = decoded
    .split("\n")
    .map((line, index, all) => joinWord(line.trimEnd(), all[index + 1] ?? "") ?? `${line}\n`);
  return lines.join("").replaceAll("\u00AD", "").trim();
}

/** The readers of markup are loaded only when needed, since every upload starts a process. */
async function readText(format: Format | undefined, bytes: Uint8Array): Promise<NotedText> {
  if (format === "docx") return (await import("./read-docx")).readDocx(bytes);
  if (format === "epub") return { text: await (await import("./read-epub")).readEpub(bytes) };
  if (format === "html") return { text: (await import("./read-html")).readHtml(bytes) };
  return format === "markdown" ? removeFrontMatter(readLines(bytes)) : { text: readLines(bytes) };
}

/** A file as a text to retrieve from: plain text, or else Markdown. Its name becomes its title. */
export async function readDocument(name: string, bytes: Uint8Array): Promise<ReadDocument> {
  const problem = findFileProblem({ name, size: bytes.length });
  if (problem) throw InputError.at("", problem);
  const format = findFormat(name);
  const words = name
    .replace(/\.\w+$/, "")
    .replace(/[\s_]+/g, " ")
    .trim();
  const title = storableText(words.slice(0, LONGEST_TITLE)).normalize() || "Untitled";
  // A PDF needs no mark, since its pages already say that it is plain.
  if (isPdf(bytes)) return { title, ...(await textOfPdf(bytes)), isPlain: false, notes: [] };
  if (format === "pdf")
    throw InputError.at("", "This file is named as a PDF, but is not one. Download or save it again.");

  const body = await readText(format, bytes);
  const { text, note } = removeGutenbergFrame(storableText(body.text).normalize());
  if (text === "") throw InputError.at("", `This file holds no text. ${(format && WHY_EMPTY[format]) ?? ""}`.trim());
  const notes = [body.note, note].filter((one) => one !== undefined);
  return { title, text, pageStarts: [], isPlain: format === "text", notes };
}
