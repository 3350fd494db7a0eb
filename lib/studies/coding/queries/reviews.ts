import { z } from "zod";
import type { Viewer } from "@/lib/access/roles";
import { itemAt } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { storable } from "@/lib/base/storable";
import type { Engine } from "@/lib/engine/engine";
import { changeAnnotations, findBatch } from "@/lib/store/batches";
import type { Code } from "@/lib/studies/coding/codebook";
import {
  addAnswer,
  countTurnsToHandIn,
  drawReview,
  findCoder,
  findSettled,
  getReview,
  handIn,
  isDisputed,
  isTied,
  LARGEST_SAMPLE,
  listAnswers,
  listOpenTurns,
  settle,
  type Identity,
  type Review,
} from "@/lib/studies/coding/review";
import { showBlind, type BlindCase, type CodingSnapshot } from "@/lib/studies/coding/snapshot";

const nameSchema = z.string().trim().min(1, "Give your name.").max(60);
const answerSchema = z.strictObject({ turn: z.int().min(0), code: z.int().min(0), present: z.boolean() });
const sizeSchema = z.strictObject({ size: z.int().min(1).max(LARGEST_SAMPLE) });

/** A coder is their account. Without sign-in they are the name that they give, and null until they give one. */
export function identifyCoder({ person }: Viewer, name: unknown): Identity | null {
  if (person) return { id: person.id, name: person.name };
  const given = nameSchema.safeParse(storable(name));
  return given.success ? { id: null, name: given.data } : null;
}

async function loadCoding(
  engine: Engine,
  id: string,
): Promise<{ snapshot: CodingSnapshot; review?: Review; isDone: boolean } | null> {
  const batch = await findBatch(engine.database.db, storable(id));
  if (batch?.kind !== "coding") return null;
  return {
    snapshot: (await engine.getSnapshot(batch.id)) as CodingSnapshot,
    review: getReview(batch.annotations),
    isDone: batch.status === "done",
  };
}

function throwMissing(): never {
  throw InputError.at("", "There is no such review. Its batch may have been deleted.", "missing");
}

export async function startReview(engine: Engine, id: string, input: unknown): Promise<void> {
  const { size } = parseInput(sizeSchema, input);
  const { snapshot, isDone } = (await loadCoding(engine, id)) ?? throwMissing();
  // Files have rows only for finished runs, and must hold every label that a person gave.
  if (!isDone)
    throw InputError.at("", "Not every transcript is coded. Finish this batch, or run it again.", "conflict");
  await changeAnnotations(engine.database.db, id, (annotations) => {
    if (getReview(annotations))
      throw InputError.at("", "This batch has a review, and its sample is fixed.", "conflict");
    return { review: drawReview(snapshot, size) };
  });
}

async function changeReview(
  engine: Engine,
  id: string,
  who: Identity | null,
  change: (review: Review, codes: number, who: Identity) => void,
): Promise<void> {
  if (!who) throw InputError.at("", "Give your name first.");
  const { snapshot } = (await loadCoding(engine, id)) ?? throwMissing();
  await changeAnnotations(engine.database.db, id, (annotations) => {
    const review = getReview(annotations) ?? throwMissing();
    change(review, snapshot.codebook.codes.length, who);
    return { review };
  });
}

export function saveAnswer(engine: Engine, id: string, who: Identity | null, input: unknown): Promise<void> {
  return changeReview(engine, id, who, (review, codes, coder) =>
    addAnswer(review, codes, coder, parseInput(answerSchema, input)),
  );
}

export function handInReview(engine: Engine, id: string, who: Identity | null): Promise<void> {
  return changeReview(engine, id, who, handIn);
}

export function saveSettlement(engine: Engine, id: string, who: Identity | null, input: unknown): Promise<void> {
  return changeReview(engine, id, who, (review, _codes, coder) =>
    settle(review, coder, parseInput(answerSchema, input)),
  );
}

function showSampled({ transcripts }: CodingSnapshot, { sample }: Review, turn: number): BlindCase {
  const place = itemAt(sample, turn);
  return showBlind(itemAt(transcripts, place[0]), place[1]);
}

/** All that the page of a review gets, so that the page cannot show a coder more. */
export interface ReviewTurn extends BlindCase {
  codes: Code[];
  /** Its place in the sample. */
  position: number;
  size: number;
  open: number;
  answers: (boolean | null)[];
  mayHandIn: boolean;
  hasHandedIn: boolean;
}

/** The turn at `asked`, or else the coder's first open one. Null if there is no such review. */
export async function loadReviewTurn(
  engine: Engine,
  id: string,
  who: Identity | null,
  asked: number,
): Promise<ReviewTurn | null> {
  const { snapshot, review } = (await loadCoding(engine, id)) ?? {};
  if (!snapshot || !review) return null;
  const [{ codes }, size] = [snapshot.codebook, review.sample.length];
  const coder = who ? findCoder(review, who) : undefined;
  const open = listOpenTurns(review, codes.length, coder);
  const position = asked in review.sample ? asked : (open[0] ?? size - 1);
  return {
    ...{ ...showSampled(snapshot, review, position), codes, position, size, open: open.length },
    answers: codes.map((_, code) => coder?.labels[position]?.[code] ?? null),
    mayHandIn: countTurnsToHandIn(review, open.length) === 0,
    hasHandedIn: coder?.hasHandedIn ?? false,
  };
}

export interface Disagreement extends BlindCase {
  position: number;
  codes: (Code & { code: number; yes: string[]; no: string[]; settled: boolean | null; isTied: boolean })[];
}

/** Null if there is no such review. Only a coder who has handed in gets the list, since it holds the others' labels. */
export async function listDisagreements(
  engine: Engine,
  id: string,
  who: Identity | null,
): Promise<Disagreement[] | "withheld" | null> {
  const { snapshot, review } = (await loadCoding(engine, id)) ?? {};
  if (!snapshot || !review) return null;
  if (!who || !findCoder(review, who)?.hasHandedIn) return "withheld";
  return [...review.sample.keys()].flatMap((position) => {
    const codes = snapshot.codebook.codes.flatMap((definition, code) => {
      if (!isDisputed(review, position, code)) return [];
      const answers = listAnswers(review, position, code);
      const listSaying = (answer: boolean): string[] =>
        review.coders.filter((_, coder) => answers[coder] === answer).map(({ name }) => name);
      return {
        ...definition,
        code,
        yes: listSaying(true),
        no: listSaying(false),
        settled: findSettled(review, position, code),
        isTied: isTied(review, position, code),
      };
    });
    return codes.length > 0 ? { ...showSampled(snapshot, review, position), position, codes } : [];
  });
}
