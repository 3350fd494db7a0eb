export const MAX_MEGABYTES = 50;
/** The limit of a file, of a PDF's unpacked contents, and of a collection's text. */
export const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;
export const MAX_PDF_PAGES = 10_000;
export const MAX_DOCUMENTS = 500;
export const LONGEST_TITLE = 200;
export const FILE_ENDINGS = [".pdf", ".md", ".markdown", ".txt", ".text"];
export const SPLIT_PDF = "Split it, or save its text as a .txt file.";

/** Rounded up, so that a size over a limit never reads as the limit. */
export function formatSize(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} kB` : `${Math.ceil((bytes / 2 ** 20) * 10) / 10} MB`;
}

/** Why a file is refused without being read, or null. Checked in the browser before upload, and again on the server. */
export function findFileProblem({ name, size }: { name: string; size: number }): string | null {
  if (!FILE_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending)))
    return "Only PDF, Markdown (.md) and text (.txt) files can be read. Save it as one of those.";
  if (size > MAX_BYTES)
    return `This file has ${formatSize(size)}, and the limit is ${MAX_MEGABYTES} MB. Split it, or save it without its pictures.`;
  return size === 0 ? "This file is empty." : null;
}
