import { itemAt } from "@/lib/base/collections";
import { packageFile } from "@/lib/base/package-root";
import { findImportKey } from "@/lib/batches/package/import-package";
import { withZip, type PackageZip } from "@/lib/batches/package/open-zip";
import { readBatch, readPackagedRuns, toFacts } from "@/lib/batches/package/read-package";
import type { PanelFigure } from "@/lib/figures/figure";
import { batchResults, type FinishedDebate } from "@/lib/studies/triage/analysis/batch-results";
import { answerView } from "@/lib/studies/triage/analysis/views/answer-view";
import type { Debate } from "@/lib/studies/triage/protocol/debate";
import { setUpDebate, type DebateInput, type TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import type { Digest } from "@/lib/studies/triage/scoring/digest";
import { transcriptStages } from "@/lib/studies/triage/transcript/stages";
import { markdownAsText } from "@/lib/transcripts/markdown/convert-markdown";

const EXCERPT_CHARACTERS = 420;

export function findExampleFile(): string {
  return packageFile("examples", "granite-batch.zip");
}

/** What the first page shows of the batch that comes with the product. */
export interface ExampleBatch {
  /** The launch key that it has once it is imported. */
  key: string;
  finding: string;
  figure: PanelFigure;
  /** The typical debate's position in the batch, and the start of each turn of its first round. */
  position: number;
  turns: { heading: string; text: string }[];
}

function cutAtWord(text: string): string {
  return text.length <= EXCERPT_CHARACTERS ? text : `${text.slice(0, EXCERPT_CHARACTERS).replace(/\W*\s+\S*$/, "")}…`;
}

/** The package's own scores are used, so that the first page never waits for the solver. A test verifies them. */
async function readExample(zip: PackageZip): Promise<ExampleBatch> {
  const batch = await readBatch(zip);
  const snapshot = batch.snapshot as TriageSnapshot;
  const finished: (FinishedDebate & { position: number; debate: Debate })[] = [];
  for await (const { position, input, line } of readPackagedRuns(batch)) {
    const { digest, ...debate } = line.transcript as unknown as Debate & { digest: Digest };
    finished.push({ id: line.run, position, input: input as DebateInput, outcome: debate.outcome, digest, debate });
  }
  const { finding, example, blocks } = answerView(
    batchResults({ facts: toFacts(batch), snapshot, finished, failed: [] }),
  );
  const typical = finished.find(({ id }) => example?.href.endsWith(`/${id}`)) ?? itemAt(finished, 0);
  const round = transcriptStages(setUpDebate(snapshot, typical.input), typical.debate).find(
    ({ id }) => id === "round-1",
  );
  const figure = blocks.find((block) => block.kind === "lines") as PanelFigure;
  // Its points lead to debates, which the database may not hold yet.
  const panels = figure.panels.map((panel) => ({
    ...panel,
    points: panel.points.map(({ href: _href, ...point }) => point),
  }));
  return {
    key: await findImportKey(zip),
    finding,
    figure: { ...figure, panels },
    position: typical.position,
    turns: (round?.entries ?? []).map(({ heading, turn }) => ({
      heading,
      text: cutAtWord(markdownAsText(turn.justification ?? "")),
    })),
  };
}

let example: Promise<ExampleBatch> | undefined;

export function loadExample(): Promise<ExampleBatch> {
  return (example ??= withZip(findExampleFile(), readExample));
}
