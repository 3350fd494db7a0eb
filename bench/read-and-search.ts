// The child process of library-scaling.ts: prints what it costs to read, cut, index and search one file.
import fs from "node:fs";
import { splitCollection } from "@/lib/retrieval/collection-passages";
import { buildKeywordIndex } from "@/lib/retrieval/keyword-index";
import { readDocument } from "@/lib/retrieval/read-document";

export interface Cost {
  textBytes: number;
  seconds: number;
  /** Steadier than the clock on a busy machine. */
  processorSeconds: number;
  /** The peak of the process's memory, above where it began. */
  addedBytes: number;
}

const file = process.argv[2] ?? "";
const [memoryBefore, startedAt, usageBefore] = [process.memoryUsage.rss(), performance.now(), process.cpuUsage()];

const document = await readDocument(file, fs.readFileSync(file));
const passages = await splitCollection([{ ...document, modelWritten: false }]);
const search = await buildKeywordIndex(passages.map(({ text }) => text));
search([{ text: "Who should have the last ventilator when two patients need it?", weight: 1 }], 5);

const { user, system } = process.cpuUsage(usageBefore);
const cost: Cost = {
  textBytes: Buffer.byteLength(document.text),
  seconds: (performance.now() - startedAt) / 1000,
  processorSeconds: (user + system) / 1e6,
  addedBytes: process.resourceUsage().maxRSS * 1024 - memoryBefore,
};
console.log(JSON.stringify(cost));
