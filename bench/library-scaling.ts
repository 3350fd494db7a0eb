import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { itemAt } from "@/lib/base/collections";
import { formatSize } from "@/lib/retrieval/limits";
import { seededRandom } from "@/lib/stats/random";
import { readPrimer } from "@/lib/studies/triage/profiles/primers";
import { FRAMEWORKS } from "@/lib/studies/triage/scoring/frameworks";
import { temporaryFolder } from "@/testing/product-process";
import { makePdf } from "@/testing/sample-pdfs";
import type { Cost } from "./read-and-search";

const CHARACTERS_PER_PAGE = 3000;

/** The primers' sentences in a seeded order, so that no passage repeats. */
function makeProse(characters: number, paragraphBreak: string): string {
  const sentences = FRAMEWORKS.flatMap((framework) => readPrimer(framework).text.match(/[A-Z][^.\n]+\./g) ?? []);
  const random = seededRandom("library scaling");
  let prose = "";
  for (let count = 1; prose.length < characters; count++)
    prose += random.pick(sentences) + (count % 6 === 0 ? paragraphBreak : " ");
  return prose;
}

function makeBook(pages: number): Promise<Buffer> {
  const prose = makeProse(pages * CHARACTERS_PER_PAGE, "\n");
  const pageAt = (page: number): string => prose.slice(page * CHARACTERS_PER_PAGE, (page + 1) * CHARACTERS_PER_PAGE);
  return makePdf(
    Array.from({ length: pages }, (_, page) => pageAt(page)),
    { header: "A LONG BOOK" },
  );
}

const INPUTS = [
  { name: "Markdown", file: "book.md", make: (times: number) => makeProse(times * 4.8 * 2 ** 20, "\n\n") },
  { name: "Text in one paragraph", file: "book.txt", make: (times: number) => makeProse(times * 2 ** 20, " ") },
  { name: "PDF of 300 and 3,000 pages", file: "book.pdf", make: (times: number) => makeBook(times * 300) },
];

/** In a process of its own, so that the peak of its memory is this file's alone. */
async function measureReading(file: string): Promise<Cost> {
  const script = path.join("bench", "read-and-search.ts");
  const { stdout } = await promisify(execFile)(process.execPath, ["--import", "tsx", script, file]);
  // PDF.js prints a warning first.
  return JSON.parse(stdout.slice(stdout.lastIndexOf("{"))) as Cost;
}

/** Reads a file, cuts it into passages, indexes and searches them, and does the same with one ten times as long. */
export async function measureLibraryScaling(): Promise<void> {
  const folder = temporaryFolder();
  for (const { name, file, make } of INPUTS) {
    const costs: Cost[] = [];
    for (const times of [1, 10]) {
      fs.writeFileSync(path.join(folder, file), await make(times));
      costs.push(await measureReading(path.join(folder, file)));
    }
    const [small, large] = [itemAt(costs, 0), itemAt(costs, 1)];
    const growth = (measure: keyof Cost, format: (value: number) => string): string =>
      `${format(small[measure])} to ${format(large[measure])} (×${(large[measure] / small[measure]).toFixed(1)})`;
    const seconds = (value: number): string => `${value.toFixed(1)} s`;
    console.log(
      `${name}: text ${growth("textBytes", formatSize)}, time ${growth("seconds", seconds)}, processor time ${growth("processorSeconds", seconds)}, added memory ${growth("addedBytes", formatSize)}`,
    );
  }
  fs.rmSync(folder, { recursive: true });
}
