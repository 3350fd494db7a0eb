import { pipeline, Readable } from "node:stream";
import { parse } from "csv-parse";
import { z } from "zod";
import { withoutFormulaGuard } from "@/lib/base/csv";
import { getErrorMessage, isInputError } from "@/lib/base/input-error";
import { storable } from "@/lib/base/storable";
import { formatCount } from "@/lib/base/wording";
import { describeResult } from "@/lib/batches/export/batch-data";
import { requestAsSent, storableRequest } from "@/lib/engine/journalled-request";
import { journalledTools } from "@/lib/engine/run-tools";
import type { ModelReply } from "@/lib/models/provider";
import type { Claim } from "@/lib/stats/claim";
import type { Cell, FinishedRun, LoadedBatch, ShownRun } from "@/lib/study-kit/presentation";
import type { RunInput, RunTools } from "@/lib/study-kit/protocol";
import { scoreRun } from "@/lib/study-kit/study";
import { showRun } from "@/lib/transcripts/load-run";
import { describeDifference, findDifference, isClose } from "./find-difference";
import { withZip } from "./open-zip";
import { FILES, type PackagedStep } from "./package-format";
import {
  blaming,
  forEachDerived,
  readBatch,
  readJson,
  readPackagedRuns,
  toFacts,
  type PackagedBatch,
  type PackagedRun,
} from "./read-package";

export interface Verification {
  batch: string;
  /** Each names a file, and the run, reply or claim in it. Empty if the package is sound. */
  differences: string[];
  /** What was checked, in a sentence. */
  checked: string;
  /** The headline, rebuilt from the replies. */
  finding: string | null;
}

type CsvRow = Record<string, string>;

/** Runs the protocol again on the recorded replies. `changedPrompts` are the steps whose recorded prompt differs. */
async function replayRun(
  { study, snapshot, file }: PackagedBatch,
  { input, line }: PackagedRun,
): Promise<{ result: unknown; changedPrompts: string[] }> {
  const steps = new Map(line.journal.map((recorded) => [recorded.step, recorded]));
  const changedPrompts: string[] = [];
  function findStep(step: string): Promise<PackagedStep> {
    const recorded = steps.get(step);
    return recorded ? Promise.resolve(recorded) : Promise.reject(new Error(`the journal lacks ${step}`));
  }
  const tools: RunTools = {
    ...journalledTools({ id: line.run, batchId: file.id, input }, []),
    async ask(step, asked) {
      const recorded = await findStep(step);
      const reply = recorded.reply as ModelReply;
      if (findDifference(recorded.request, requestAsSent(storableRequest(asked), reply))) changedPrompts.push(step);
      return reply;
    },
    embedder: (step) => async () => (await findStep(step)).reply as never,
    step: async (step, _inputs, work, options) =>
      (options?.variesByMachine
        ? (await findStep(step)).reply
        : JSON.parse(JSON.stringify((await work()) ?? null))) as never,
  };
  return { result: storable(await study.protocol.run(snapshot, input, tools)), changedPrompts };
}

/** Rebuilds a finished run from its replies, and says where its line first differs. */
async function checkRun(
  batch: PackagedBatch,
  run: PackagedRun,
  skippedKey: string | undefined,
): Promise<{ shown: ShownRun; outcome: string; difference: string | null }> {
  const { study, snapshot, file } = batch;
  const { input, line } = run;
  const { result, changedPrompts, fault } = await replayRun(batch, run).then(
    (replayed) => ({ ...replayed, fault: null }),
    (error: unknown) => ({ result: run.result, changedPrompts: [], fault: getErrorMessage(error) }),
  );
  const { digest } = await scoreRun(study, snapshot, input, result);
  const shown = showRun({ id: line.run, batchId: file.id, input, result, digest }, file);
  const outcome = study.protocol.outcome(result);
  const found = findDifference(
    {
      transcript: line.transcript,
      scores: line.scores,
      outcome: line.outcome,
      setting: line.setting,
      labels: line.labels,
    },
    JSON.parse(
      JSON.stringify({
        ...describeResult(study, snapshot, shown),
        outcome,
        labels: study.protocol.labels(snapshot, input),
      }),
    ),
    skippedKey,
  );
  const [prompt] = skippedKey === undefined ? changedPrompts : [];
  const difference = fault
    ? `Its replies lead elsewhere: ${fault}.`
    : found
      ? describeDifference(found)
      : prompt && `The prompt at ${prompt} is not the one that the settings and the earlier replies give.`;
  return { shown, outcome, difference: difference ?? null };
}

function isSameCell(text: string, cell: Cell): boolean {
  if (typeof cell === "number") return text !== "" && isClose(Number(text), cell);
  return withoutFormulaGuard(text) === String(cell ?? "");
}

/** Reads the CSV alongside the runs. Rows are numbered as a spreadsheet shows them. */
function openScores({ zip, study, snapshot }: PackagedBatch): {
  compare(id: string, rows: Record<string, Cell>[]): Promise<string | null>;
  finish(): Promise<string | null>;
} {
  const parser = parse({ columns: true, bom: true, skip_empty_lines: true, max_record_size: 10_000_000 });
  const records = pipeline(Readable.from(zip.read(FILES.scores)), parser, () => undefined)[Symbol.asyncIterator]();
  const readRow = async (): Promise<CsvRow | undefined> =>
    (await blaming(FILES.scores, () => records.next())).value as CsvRow | undefined;
  const columns = Object.keys(study.presentation.columns(snapshot));
  let number = 1;
  return {
    async compare(id, rows) {
      let first: string | null = null;
      for (const row of rows) {
        const stated = await readRow();
        const place = `${FILES.scores}, row ${formatCount(++number)}, ${study.names.run} ${id}`;
        if (!stated) return `${place}: This row is missing.`;
        const column = columns.find(
          (name) => stated[name] !== undefined && !isSameCell(stated[name], row[name] ?? null),
        );
        if (column)
          first ??= `${place}: ${describeDifference({ path: [column], stated: stated[column], rebuilt: row[column] })}`;
      }
      return first;
    },
    async finish() {
      const extra = await readRow();
      await records.return?.();
      return extra ? `${FILES.scores}, row ${formatCount(number + 1)}: No ${study.names.run} gives this row.` : null;
    },
  };
}

function nameClaim({ question, outcome, seat, stage, profile, group, arm, factor, level }: Claim): string {
  return [question, outcome, seat, stage, profile, group, arm, factor, level].filter(Boolean).join(", ");
}

async function checkClaims({ zip }: PackagedBatch, rebuilt: Claim[]): Promise<string[]> {
  const { claims } = await readJson(zip, FILES.claims, z.object({ claims: z.array(z.unknown()) }));
  if (claims.length !== rebuilt.length)
    return [`${FILES.claims}: It has ${claims.length} claims, but the replies give ${rebuilt.length}.`];
  return rebuilt.flatMap((claim, index) => {
    const found = findDifference(claims[index], claim);
    return found ? `${FILES.claims}, claim ${index + 1} (${nameClaim(claim)}): ${describeDifference(found)}` : [];
  });
}

async function checkContents(
  batch: PackagedBatch,
  differences: string[],
): Promise<Pick<Verification, "checked" | "finding">> {
  const { study, snapshot, runCount } = batch;
  const { ownTexts } = study.protocol;
  const skippedKey = ownTexts?.findState(snapshot) === "withheld" ? ownTexts.resultKey : undefined;
  const loaded: LoadedBatch<unknown, FinishedRun<RunInput>> = {
    facts: toFacts(batch),
    snapshot,
    finished: [],
    failed: [],
  };
  const scores = openScores(batch);
  const note = (difference: string | null): unknown => difference && differences.push(difference);
  for await (const run of readPackagedRuns(batch)) {
    if (run.line.status === "failed") loaded.failed.push(run.input);
    if (!run.result) continue;
    const { shown, outcome, difference } = await blaming(run.place, () => checkRun(batch, run, skippedKey));
    note(difference && `${run.place}: ${difference}`);
    note(await scores.compare(shown.id, study.presentation.rows(snapshot, shown)));
    const digest = study.scorer?.pack?.(shown.digest) ?? shown.digest;
    loaded.finished.push({ id: shown.id, input: run.input, outcome, digest });
  }
  note(await scores.finish());
  const { claims = [], finding = null } = study.presentation.findings(loaded, {}) ?? {};
  differences.push(...(await checkClaims(batch, claims)));
  const runs = `${formatCount(loaded.finished.length)} finished of ${formatCount(runCount)} ${study.names.runs}`;
  const prompts = skippedKey === undefined ? "" : " Prompts were not checked, since their passages are left out.";
  return {
    finding,
    checked: `${runs}, and ${formatCount(claims.length)} claims.${prompts}`,
  };
}

/** Checks the hashes, scores every run again from its replies, and rebuilds the claims. Needs no database or key. */
export function verifyPackage(file: string): Promise<Verification> {
  return withZip(file, async (zip) => {
    const batch = await readBatch(zip);
    const { changed, missing, added } = await zip.checkHashes();
    const differences = [
      ...changed.map((name) => `${name}: Its hash is not the manifest's.`),
      ...missing.map((name) => `${name}: This file is missing.`),
      ...added.map((name) => `${name}: The manifest does not list this file.`),
    ];
    try {
      const whole = { batch: batch.file.id, ...(await checkContents(batch, differences)), differences };
      whole.checked = `Checked every file's hash, ${whole.checked}`;
      await forEachDerived(batch, async (derived) => {
        const found: string[] = [];
        whole.checked += ` In ${derived.zip.folder}: ${(await checkContents(derived, found)).checked}`;
        differences.push(...found.map((difference) => derived.zip.folder + difference));
      });
      return whole;
    } catch (error) {
      if (!isInputError(error)) throw error;
      const checked = "The check stopped at a file that cannot be read.";
      return { batch: batch.file.id, checked, finding: null, differences: [...differences, error.message] };
    }
  });
}
