import { decodeText } from "@/lib/base/decode-text";
import { InputError } from "@/lib/base/input-error";
import { storableText } from "@/lib/base/storable";
import { createWordJoiner } from "./broken-words";
import { LONGEST_TITLE, findFileProblem } from "./limits";
import type { PagedText } from "./page-layout";
import { readPdf } from "./read-pdf";

const RECOGNISE = "Run it through text recognition (OCR), and add the result.";
const SAMPLE_CHARACTERS = 200_000;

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

function textOfPlainFile(bytes: Uint8Array): PagedText {
  const decoded = decodeText(bytes).text.replace(/\r\n?|\f/g, "\n");
  const joinWord = createWordJoiner(decoded);
  const lines = decoded
    .split("\n")
    .map((line, index, all) => joinWord(line.trimEnd(), all[index + 1] ?? "") ?? `${line}\n`);
  const text = lines.join("").replaceAll("\u00AD", "").normalize().trim();
  if (text === "") throw InputError.at("", "This file holds no text.");
  return { text, pageStarts: [] };
}

/** A PDF, Markdown or text file as a text to retrieve from. Its name becomes its title. */
export async function readDocument(name: string, bytes: Uint8Array): Promise<PagedText & { title: string }> {
  const problem = findFileProblem({ name, size: bytes.length });
  if (problem) throw InputError.at("", problem);
  if (/\.pdf$/i.test(name) && !isPdf(bytes))
    throw InputError.at("", "This file is named as a PDF, but is not one. Download or save it again.");
  const title = name
    .replace(/\.\w+$/, "")
    .replace(/[\s_]+/g, " ")
    .trim()
    .slice(0, LONGEST_TITLE);
  return {
    title: storableText(title).normalize() || "Untitled",
    ...(isPdf(bytes) ? await textOfPdf(bytes) : textOfPlainFile(bytes)),
  };
}
