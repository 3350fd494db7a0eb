// Recall at 5 of keyword search, and of the embedding model that EQUIPOISE_EMBEDDING_MODEL names. It may cost money.
import fs from "node:fs";
import { getOrCreate } from "@/lib/base/collections";
import { TrialCaller } from "@/lib/engine/trial-caller";
import { splitIntoPassages, type Passage } from "@/lib/retrieval/passages";
import { BM25, describeRetrieval, PASSAGES_PER_TURN, retrievalSchema } from "@/lib/retrieval/retrieval";
import { searchPassages } from "@/lib/retrieval/search-passages";
import { openEngine } from "@/lib/runtime";
import { parseSettings, readEnvironment } from "@/lib/settings";
import { sum } from "@/lib/stats/moments";
import { readPrimer } from "@/lib/studies/triage/profiles/primers";
import { FRAMEWORKS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { temporaryFolder } from "@/testing/product-process";
import { QUESTIONS, type Question } from "./retrieval-questions";

type Shelf = (question: Question) => Passage[];

const primers = new Map<Framework, Passage[]>();
const getPassages = (primer: Framework): Passage[] =>
  getOrCreate(primers, primer, () => splitIntoPassages(readPrimer(primer)));
const everyPassage = FRAMEWORKS.flatMap(getPassages);

const SHELVES: Record<string, Shelf> = {
  [`All six primers as one collection (${everyPassage.length} passages)`]: () => everyPassage,
  "The question's own primer, as a paper's profile reads it": ({ primer }) => getPassages(primer),
};

/** That five passages drawn at random hold one that answers. */
function computeChance({ phrase }: Question, passages: Passage[]): number {
  const answering = passages.filter(({ text }) => text.includes(phrase)).length;
  if (answering === 0) throw new Error(`No passage contains "${phrase}".`);
  let missing = 1;
  for (let drawn = 0; drawn < PASSAGES_PER_TURN; drawn++) missing *= 1 - answering / (passages.length - drawn);
  return 1 - missing;
}

const environment = readEnvironment();
const model = environment.EQUIPOISE_EMBEDDING_MODEL;
const folder = temporaryFolder();
const engine = await openEngine({ ...parseSettings(environment), store: { folder } }, "a benchmark");
const caller = new TrialCaller(engine);

async function isFound({ question, phrase }: Question, passages: Passage[], retrieval: string): Promise<boolean> {
  const found = await searchPassages({ passages, retrieval, query: [{ text: question, weight: 1 }] }, caller.embed);
  return found.some((position) => passages[position]?.text.includes(phrase));
}

async function printRow(name: string, score: (question: Question) => number | Promise<number>): Promise<void> {
  const groups: [string, number[]][] = [];
  for (const [wording, questions] of Object.entries(QUESTIONS)) {
    const scores: number[] = [];
    for (const question of questions) scores.push(await score(question));
    groups.push([wording, scores]);
  }
  groups.push(["All", groups.flatMap(([, scores]) => scores)]);
  const cells = groups.map(
    ([wording, scores]) =>
      `${wording} ${Number(sum(scores).toFixed(1))}/${scores.length} (${(sum(scores) / scores.length).toFixed(3)})`,
  );
  console.log(`  ${name}: ${cells.join("; ")}`);
}

try {
  console.log("Recall at 5 on model-labelled questions: how often a passage that answers is among the five.");
  for (const [name, shelf] of Object.entries(SHELVES)) {
    console.log(name);
    await printRow("chance", (question) => computeChance(question, shelf(question)));
    for (const retrieval of model ? [BM25, retrievalSchema.parse(model)] : [BM25])
      await printRow(describeRetrieval(retrieval), async (question) =>
        Number(await isFound(question, shelf(question), retrieval)),
      );
  }
  console.log(
    model
      ? `${caller.embeddingCalls} embedding calls.`
      : "To measure embeddings too, set EQUIPOISE_EMBEDDING_MODEL, as in ollama:all-minilm.",
  );
} finally {
  await engine.database.close();
  fs.rmSync(folder, { recursive: true });
}
