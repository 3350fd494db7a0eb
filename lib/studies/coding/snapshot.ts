import { z } from "zod";
import { distinct, itemAt, sortedBy } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { formatCount, formatList } from "@/lib/base/wording";
import { samplingShape } from "@/lib/models/sampling";
import { seededRandom } from "@/lib/stats/random";
import type { Catalog } from "@/lib/study-kit/protocol";
import { codebookSchema, getCodebook } from "./codebook";
import { MOST_TRANSCRIPTS, PILOT_TRANSCRIPTS, type CodingSpec } from "./spec";

const word = z.string().max(1000);

const turnSchema = z.object({
  ...{ path: word, speaker: word, profile: word, round: z.int().min(0) },
  ...{ text: z.string(), proposal: z.string().optional() },
  /** False for a turn that is only there as context. */
  isCoded: z.boolean(),
});

const transcriptSchema = z.object({
  run: z.string().regex(/^[\w-]{1,60}$/),
  ...{ cluster: word, arm: word, case: z.string(), turns: z.array(turnSchema).max(1000) },
});

const snapshotSchema = z.object({
  source: z.object({
    id: z.string().regex(/^[\w-]{1,40}$/),
    name: word,
    runs: z.string().regex(/^[a-z]+$/),
    models: z.array(word),
  }),
  codebook: codebookSchema,
  model: word.optional(),
  sampling: z.object(samplingShape),
  ...{ repairs: z.int().min(0).max(10), seed: z.int().min(0) },
  transcripts: z.array(transcriptSchema).min(1).max(MOST_TRANSCRIPTS),
});

export type CodingSnapshot = z.output<typeof snapshotSchema>;
export type CodedTranscript = z.output<typeof transcriptSchema>;
export type CodedTurn = z.output<typeof turnSchema>;

export interface CodingInput {
  seed: string;
  transcript: number;
}

export async function resolveCoding(spec: CodingSpec, catalog: Catalog): Promise<CodingSnapshot> {
  const { batch: id, profiles, model, repairs, seed } = spec;
  const source = await catalog.conversations(id);
  if (!source) throw InputError.at("batch", `No batch with transcripts to code has the id "${id}".`);
  if (!source.hasEnded) throw InputError.at("batch", `"${source.name}" has not finished. Code it once it has.`);

  const wanted = Math.min(spec.sample ?? Infinity, spec.pilot ? PILOT_TRANSCRIPTS : Infinity);
  if (wanted > MOST_TRANSCRIPTS && source.runCount > MOST_TRANSCRIPTS)
    throw InputError.at(
      "sample",
      `"${source.name}" has ${formatCount(source.runCount)} ${source.runs}. Code a sample of at most ${formatCount(MOST_TRANSCRIPTS)}.`,
    );
  const drawn: (CodedTranscript & { position: number })[] = [];
  const [speakers, models] = [new Set<string>(), new Set<string>()];
  for (const position of seededRandom(seed, "transcripts").shuffle([...Array(source.runCount).keys()])) {
    if (drawn.length >= wanted) break;
    const found = await source.load(position);
    if (!found) continue;
    const turns = found.turns.map((turn) => {
      speakers.add(turn.profile);
      return { ...turn, isCoded: turn.text.trim() !== "" && (profiles?.includes(turn.profile) ?? true) };
    });
    if (!turns.some(({ isCoded }) => isCoded)) continue;
    drawn.push({ ...found, turns, position });
    for (const one of found.models) models.add(one);
  }

  const absent = distinct(profiles ?? []).filter((profile) => !speakers.has(profile));
  // A sample may miss a speaker that the batch has.
  if (absent.length > 0 && drawn.length < wanted)
    throw InputError.at(
      "profiles",
      `No speaker is called ${formatList(absent, "or")}. There are ${formatList([...speakers].sort())}.`,
    );
  if (drawn.length === 0) throw InputError.at("batch", `"${source.name}" has no finished turn to code.`);
  return snapshotSchema.parse({
    source: { id, name: source.name, runs: source.runs, models: [...models].sort() },
    ...{ codebook: getCodebook(spec.codebook), model, sampling: spec, repairs, seed },
    transcripts: sortedBy(drawn, ({ position }) => position),
  });
}

export function restoreCoding(_spec: CodingSpec, given: unknown): CodingSnapshot {
  return parseInput(snapshotSchema, given);
}

export function moveSource(
  spec: CodingSpec,
  { source, transcripts, ...rest }: CodingSnapshot,
  id: string,
): { spec: CodingSpec; snapshot: CodingSnapshot } {
  const moved = transcripts.map((one) => ({ ...one, run: id + one.run.slice(source.id.length) }));
  return { spec: { ...spec, batch: id }, snapshot: { ...rest, source: { ...source, id }, transcripts: moved } };
}

export function planCodings({ transcripts, seed }: CodingSnapshot): CodingInput[] {
  return transcripts.map((_, transcript) => ({ seed: `${seed}/${transcript}`, transcript }));
}

export function getTranscript({ transcripts }: CodingSnapshot, input: CodingInput): CodedTranscript {
  return itemAt(transcripts, input.transcript);
}

/** A turn to code, by its transcript's place in the snapshot and its own in the transcript. */
export type TurnPlace = [transcript: number, turn: number];

export function listCodedPlaces({ transcripts }: CodingSnapshot): TurnPlace[] {
  return transcripts.flatMap(({ turns }, transcript) =>
    turns.flatMap(({ isCoded }, turn): TurnPlace[] => (isCoded ? [[transcript, turn]] : [])),
  );
}

/** What a judge or a coder may see of a turn. */
export type BlindTurn = Pick<CodedTurn, "speaker" | "round" | "text" | "proposal">;

export interface BlindCase {
  case: string;
  earlier: BlindTurn[];
  turn: BlindTurn;
}

/** Copies each field by name, so that no profile, model, arm or id reaches a judge or a coder. */
export function showBlind(transcript: CodedTranscript, turn: number): BlindCase {
  const shown = transcript.turns
    .slice(0, turn + 1)
    .map(({ speaker, round, text, proposal }) => ({ speaker, round, text, proposal }));
  return { case: transcript.case, earlier: shown.slice(0, -1), turn: itemAt(shown, turn) };
}
