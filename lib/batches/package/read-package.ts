import { text } from "node:stream/consumers";
import { z, type ZodType } from "zod";
import { getErrorMessage, InputError, isInputError, placeFaults } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { parseJson } from "@/lib/base/parse-json";
import { readLines } from "@/lib/base/read-lines";
import { storable } from "@/lib/base/storable";
import { surveyPlan } from "@/lib/batches/launch-batch";
import { findScorerVersion } from "@/lib/batches/rescore-batch";
import type { Facets } from "@/lib/store/batches";
import { formatRunId } from "@/lib/store/runs";
import { STUDIES } from "@/lib/studies/registry";
import type { BatchFacts } from "@/lib/study-kit/presentation";
import { EMPTY_CATALOG, type BaseSpec, type NewCohort, type RunInput } from "@/lib/study-kit/protocol";
import type { Study } from "@/lib/study-kit/study";
import type { PackageZip } from "./open-zip";
import {
  batchFileSchema,
  FILES,
  nameRunsFile,
  PACKAGE_FORMAT_VERSION,
  runLineSchema,
  versionsSchema,
  type BatchFile,
  type RunLine,
} from "./package-format";

const LARGEST_JSON_MEGABYTES = 200;
const LONGEST_LINE = 100_000_000;
/** A shorter line cannot hold too many values, so it skips the slower parser that counts them. */
const SHORT_LINE = 1_000_000;

/** A package is untrusted, so whatever `work` throws over its contents is a fault of the file at `place`. */
export async function blaming<Value>(place: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw placeFaults(
      place,
      isInputError(error) ? error : InputError.at("", `This is malformed (${getErrorMessage(error)}).`),
    );
  }
}

export function readJson<Value>(zip: PackageZip, name: string, schema: ZodType<Value>): Promise<Value> {
  return blaming(name, async () =>
    parseInput(schema, storable(parseJson(await text(zip.read(name, LARGEST_JSON_MEGABYTES))))),
  );
}

/** The batch that a package holds, checked, without its runs. */
export interface PackagedBatch {
  zip: PackageZip;
  study: Study;
  file: Omit<BatchFile, "spec" | "snapshot">;
  spec: BaseSpec;
  snapshot: unknown;
  cohorts: NewCohort[];
  runCount: number;
  facets: Facets;
}

export async function readBatch(zip: PackageZip): Promise<PackagedBatch> {
  const given = await readJson(zip, FILES.batch, versionsSchema.loose());
  const study = STUDIES.get(given.kind);
  if (
    !study ||
    given.formatVersion > PACKAGE_FORMAT_VERSION ||
    given.kindVersion > study.protocol.version ||
    given.scorerVersion > findScorerVersion(study)
  )
    throw InputError.at("", "This package is from a newer Equipoise. Upgrade first.");

  return blaming(FILES.batch, async () => {
    const { spec: givenSpec, snapshot: givenSnapshot, ...file } = parseInput(batchFileSchema, given);
    const spec = await blaming("spec", () => parseInput(study.protocol.spec, givenSpec));
    const amendments = await blaming("amendments", () =>
      parseInput(study.presentation.amendments ?? z.strictObject({}), file.amendments),
    );
    const cohorts: NewCohort[] = [];
    const snapshot = await blaming("snapshot", () =>
      study.protocol.restore
        ? study.protocol.restore(spec, givenSnapshot, { addCohort: (cohort) => cohorts.push(cohort) })
        : study.protocol.resolve(spec, EMPTY_CATALOG),
    );
    const annotations = await blaming(
      "annotations",
      () => study.presentation.annotations?.parse(snapshot, file.annotations) ?? {},
    );
    return {
      zip,
      study,
      file: { ...file, amendments, annotations },
      spec,
      snapshot,
      cohorts,
      ...surveyPlan(study, snapshot),
    };
  });
}

/** Gives `work` each derived batch in turn, since each holds a copy of the transcripts. */
export async function forEachDerived(
  { zip, file }: PackagedBatch,
  work: (derived: PackagedBatch) => Promise<unknown>,
): Promise<void> {
  for (const part of zip.listDerived()) {
    try {
      const derived = await readBatch(part);
      if (!derived.study.protocol.source)
        throw InputError.at("", `This is not derived from batch ${file.id}. Give one package at a time.`);
      await work(derived);
    } catch (error) {
      throw isInputError(error) ? placeFaults(part.folder, error) : error;
    }
  }
}

export function toFacts({
  file: { id, name, productVersion, warnings, amendments, annotations },
}: PackagedBatch): BatchFacts {
  return { id, name, productVersion, warnings, amendments, annotations };
}

export interface PackagedRun {
  /** The file and the run, for messages. */
  place: string;
  position: number;
  /** From the batch's plan, never from the line. */
  input: RunInput;
  line: RunLine;
  /** Null unless the run is done. */
  result: object | null;
}

function parseLine(json: string, id: string): Pick<PackagedRun, "line" | "result"> {
  const line = parseInput(runLineSchema, storable(json.length < SHORT_LINE ? JSON.parse(json) : parseJson(json)));
  if (line.run !== id) throw InputError.at("", `This should be ${id}. A line is missing, or out of order.`);
  if (line.status !== "done") return { line, result: null };
  if (!line.transcript) throw InputError.at("transcript", "A run that is done must have one.");
  const { digest: _digest, ...result } = line.transcript;
  return { line, result };
}

/** The runs in the order of the plan. A batch that was stopped early may lack the last ones. */
export async function* readPackagedRuns({ zip, study, snapshot, file }: PackagedBatch): AsyncGenerator<PackagedRun> {
  const name = nameRunsFile(study.names.runs);
  const lines = readLines(zip.read(name), LONGEST_LINE);
  const plan = study.protocol.plan(snapshot)[Symbol.iterator]();
  try {
    for (let [position, number] = [0, 1]; ; number++) {
      const next = await blaming(name, () => lines.next());
      if (next.done) return;
      const json = next.value.trim();
      if (json === "") continue;
      const planned = plan.next();
      if (planned.done) throw InputError.at(name, `It has more ${study.names.runs} than the batch's design.`);
      const id = formatRunId(file.id, position);
      const parsed = await blaming(`${name}, line ${number}`, () => parseLine(json, id));
      yield { place: `${name}, ${study.names.run} ${id}`, position: position++, input: planned.value, ...parsed };
    }
  } finally {
    await lines.return();
  }
}
