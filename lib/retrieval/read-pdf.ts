import { pathToFileURL } from "node:url";
import Tinypool from "tinypool";
import { InputError } from "@/lib/base/input-error";
import { packageFile } from "@/lib/base/package-root";
import { formatCount, formatDuration } from "@/lib/base/wording";
import { MAX_MEGABYTES, MAX_PDF_PAGES } from "./limits";
import type { PagedText } from "./page-layout";
import type { PdfFault } from "./pdf-worker";

export interface PdfLimits {
  seconds: number;
  megabytes: number;
}

const LIMITS: PdfLimits = { seconds: 180, megabytes: 1500 };
const WATCH_MS = 50;
const SPLIT = "Split it, or save its text as a .txt file.";

const FAULTS: Record<PdfFault, string> = {
  locked: "This PDF is locked with a password. Open it, save a copy without the password, and add that.",
  damaged: "This PDF is damaged or incomplete, and cannot be opened. Download or save it again.",
  "unpacks-too-large": `This PDF unpacks to more than ${MAX_MEGABYTES} MB, not counting its pictures. ${SPLIT}`,
  "too-many-pages": `This PDF has more than ${formatCount(MAX_PDF_PAGES)} pages. ${SPLIT}`,
};

/** Reads on a thread of its own, so that a PDF that passes a limit can be stopped. */
export async function readPdf(bytes: Uint8Array, { seconds, megabytes }: PdfLimits = LIMITS): Promise<PagedText> {
  const pool = new Tinypool({
    filename: pathToFileURL(packageFile("dist", "pdf-worker.js")).href,
    minThreads: 0,
    maxThreads: 1,
    resourceLimits: { maxOldGenerationSizeMb: megabytes },
  });
  const tooLarge = InputError.at(
    "",
    `This PDF needs more than ${formatCount(megabytes)} MB of memory to read. ${SPLIT}`,
  );
  const tooSlow = InputError.at("", `This PDF takes more than ${formatDuration(seconds)} to read. ${SPLIT}`);
  const stop = new AbortController();
  const startedAt = performance.now();
  let leastMemory = process.memoryUsage.rss();
  // A thread's own limit does not count buffers, which is where a stream is unpacked.
  const watch = setInterval(() => {
    const memory = process.memoryUsage.rss();
    // From the lowest point, or garbage that the process frees meanwhile would hide what the PDF takes.
    leastMemory = Math.min(leastMemory, memory);
    if (memory - leastMemory > megabytes * 2 ** 20) stop.abort(tooLarge);
    if (performance.now() - startedAt > seconds * 1000) stop.abort(tooSlow);
  }, WATCH_MS);
  try {
    const read = (await pool.run(bytes, { signal: stop.signal })) as PagedText | PdfFault;
    if (typeof read === "string") throw InputError.at("", FAULTS[read]);
    return read;
  } catch (error) {
    stop.signal.throwIfAborted();
    throw (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY" ? tooLarge : error;
  } finally {
    clearInterval(watch);
    await pool.destroy();
  }
}
