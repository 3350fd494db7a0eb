export const MAX_MEGABYTES = 50;
/** The limit of a file, of its unpacked contents, and of a collection's text. */
export const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;
export const MAX_PDF_PAGES = 10_000;
export const MAX_DOCUMENTS = 500;
export const LONGEST_TITLE = 200;
export const SPLIT_FILE = "Split it, or save its text as a .txt file.";
export const OLD_WORD_FILE = "This is in Word's old format. Open it, save it as .docx, and add that.";
export const FORMAT_NAMES = "PDF, Word (.docx), EPUB, HTML, Markdown or text";

const ENDINGS = {
  pdf: [".pdf"],
  docx: [".docx"],
  epub: [".epub"],
  html: [".html", ".htm", ".xhtml"],
  markdown: [".md", ".markdown"],
  text: [".txt", ".text"],
};
export const FILE_ENDINGS = Object.values(ENDINGS).flat();
export type Format = keyof typeof ENDINGS;

const OTHER_ENDINGS: [ending: RegExp, advice: string][] = [
  [/\.doc$/i, OLD_WORD_FILE],
  [/\.(odt|rtf|pages)$/i, "This format cannot be read. Open it, save or export it as .docx, and add that."],
  [/\.(mobi|azw3?|kfx)$/i, "A Kindle book cannot be read. Add an EPUB or a PDF of it."],
  [/\.acsm$/i, "This is only a ticket for a book that is protected by DRM. Add a copy of the book without DRM."],
  [/\.(mht|mhtml|webarchive)$/i, "A web archive cannot be read. Save the page as HTML only, and add that."],
];

export function findFormat(name: string): Format | undefined {
  const formats = Object.keys(ENDINGS) as Format[];
  return formats.find((format) => ENDINGS[format].some((ending) => name.toLowerCase().endsWith(ending)));
}

/** Rounded up, so that a size over a limit never reads as the limit. */
export function formatSize(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} kB` : `${Math.ceil((bytes / 2 ** 20) * 10) / 10} MB`;
}

/** Why a file is refused without being read, or null. Checked in the browser before upload, and again on the server. */
export function findFileProblem({ name, size }: { name: string; size: number }): string | null {
  if (!findFormat(name))
    return (
      OTHER_ENDINGS.find(([ending]) => ending.test(name))?.[1] ??
      `This format cannot be read. Save it as ${FORMAT_NAMES}.`
    );
  if (size > MAX_BYTES)
    return `This file has ${formatSize(size)}, and the limit is ${MAX_MEGABYTES} MB. Split it, or save it without its pictures.`;
  return size === 0 ? "This file is empty." : null;
}
