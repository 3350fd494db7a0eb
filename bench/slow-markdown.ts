// A seeded search for the slowest texts that are still parsed as Markdown: `npx tsx bench/slow-markdown.ts [SEED] [TRIES]`.
import { itemAt, sortedBy } from "@/lib/base/collections";
import { seededRandom } from "@/lib/stats/random";
import { containedMarkdown, markdownAsHtml } from "@/lib/transcripts/markdown/convert-markdown";
import { isTooCostly } from "@/lib/transcripts/markdown/markdown-cost";

const PIECES = [
  ..."*_~`[]()<>!\\&|#-+=:.@/\"'^;?a1 \t\n\r公",
  ...["**", "~~", "```", "![", "](", "[^a]", "[a]: ", "[^a]: ", "<a ", "<!--", "&amp;", "www.", "http://", "a@b.c"],
  ...["- ", "> ", "1. ", "\n\n", "\n- ", "\n> ", "\n  ", "|-", "a|b\n-|-\n", "\n---\n", "[ ] ", "    ", "a "],
];

/** Each puts the parser into a state in which it reads what follows differently. */
const STARTS = ["", "", "a", "www.a", "http://a", "a@b", "[a](", "# a", "<a", "a|b\n-|-\n", "`", "*a", "- ", "> "];

const [seed = "1", tries = "500"] = process.argv.slice(2);
const random = seededRandom(seed);

function drawPart(): string {
  const [count = 1] = random.shuffle([0, 1, 1, 2, 2, 3, 4]);
  return random.shuffle(PIECES).slice(0, count).join("");
}

/** A shape is a start, a run, a middle, a second run and an end. This repeats the runs as often as the limits allow. */
function stretch([start, run = "", middle, secondRun = "", end]: string[]): string {
  const write = (times: number): string => `${start}${run.repeat(times)}${middle}${secondRun.repeat(times)}${end}`;
  let times = 0;
  for (let step = 2 ** 16; step >= 1; step /= 2) if (!isTooCostly(write(times + step))) times += step;
  return write(times);
}

let slowest: { shape: string[]; length: number; ms: number }[] = [];
for (let tried = 0; tried < Number(tries); tried++) {
  // Every third shape is one of the slowest so far, with one part changed.
  const parent = tried % 3 === 2 ? itemAt(random.shuffle(slowest), 0).shape : undefined;
  const shape = parent?.with(tried % 5, drawPart()) ?? [
    itemAt(random.shuffle(STARTS), 0),
    ...Array.from({ length: 4 }, drawPart),
  ];
  const text = stretch(shape);
  const times = [markdownAsHtml, containedMarkdown].map((convert) => {
    const before = process.cpuUsage();
    convert(text);
    return process.cpuUsage(before).user / 1000;
  });
  const found = { shape, length: text.length, ms: Math.round(Math.max(...times)) };
  slowest = sortedBy([...slowest, found], ({ ms }) => -ms).slice(0, 10);
}
for (const found of slowest) console.log(JSON.stringify(found));
