import { z } from "zod";
import { itemAt } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { pluralise } from "@/lib/base/wording";
import { seededRandom } from "@/lib/stats/random";
import { MOST_CODES } from "./codebook";
import { listCodedPlaces, type CodingSnapshot } from "./snapshot";

export const LARGEST_SAMPLE = 1000;
export const FEWEST_CHECKED = 20;
const MOST_CODERS = 20;

const position = z.int().min(0);
const personName = z.string().max(200);

const coderSchema = z.strictObject({
  /** The account, or null for a coder who only gave a name. */
  id: z.string().max(200).nullable(),
  name: personName,
  /** For each turn of the sample, an answer for each code. */
  labels: z.array(z.array(z.boolean().nullable()).max(MOST_CODES)).max(LARGEST_SAMPLE),
  /** Only then do their labels count. They may then see the others' labels, and so may no longer change their own. */
  hasHandedIn: z.boolean(),
});

const reviewSchema = z.strictObject({
  sample: z
    .array(z.tuple([position, position]))
    .min(1)
    .max(LARGEST_SAMPLE),
  coders: z.array(coderSchema).max(MOST_CODERS),
  /** Only ever added to. The last for a turn and code counts. */
  settled: z.array(z.strictObject({ turn: position, code: position, present: z.boolean(), by: personName })),
});

/** For a review that comes in a package, whose sample must fit its batch. */
export function parseAnnotations(snapshot: CodingSnapshot, given: unknown): Record<string, unknown> {
  const annotations = parseInput(z.strictObject({ review: reviewSchema.optional() }), given);
  const free = new Set(listCodedPlaces(snapshot).map(String));
  if (annotations.review?.sample.some((place) => !free.delete(String(place))))
    throw InputError.at("review.sample", "The batch has no such turn, or the sample has it twice.");
  const [turns, codes] = [annotations.review?.sample.length, snapshot.codebook.codes.length];
  if (
    annotations.review?.coders.some(
      ({ labels }) => labels.length !== turns || labels.some(({ length }) => length !== codes),
    )
  )
    throw InputError.at("review.coders", "A coder's labels do not fit the sample and the codebook.");
  return annotations;
}

export type Review = z.output<typeof reviewSchema>;
export type Coder = z.output<typeof coderSchema>;
export type Identity = Pick<Coder, "id" | "name">;

/** An answer to one code. `turn` is a place in the sample. */
export interface Answer {
  turn: number;
  code: number;
  present: boolean;
}

export function getReview(annotations: Record<string, unknown> = {}): Review | undefined {
  return annotations.review as Review | undefined;
}

/** Pages of results and files use this in place of a name, so that they can go into an anonymous package. */
export function numberCoder(index: number): string {
  return `Coder ${index + 1}`;
}

export function removeNames(annotations: Record<string, unknown>): Record<string, unknown> {
  const review = getReview(annotations);
  if (!review) return annotations;
  const coders = review.coders.map((coder, index) => ({ ...coder, id: null, name: numberCoder(index) }));
  return { review: { ...review, coders, settled: review.settled.map((one) => ({ ...one, by: "" })) } };
}

/** A simple random sample, in random order. */
export function drawReview(snapshot: CodingSnapshot, size: number): Review {
  const sample = seededRandom(snapshot.seed, "review").shuffle(listCodedPlaces(snapshot)).slice(0, size);
  return { sample, coders: [], settled: [] };
}

export function findCoder({ coders }: Review, { id, name }: Identity): Coder | undefined {
  return coders.find((coder) => coder.id === id && (id !== null || coder.name.toLowerCase() === name.toLowerCase()));
}

/** The places in the sample at which a coder has not answered every code. */
export function listOpenTurns({ sample }: Review, codes: number, coder: Coder | undefined): number[] {
  const countAnswers = (turn: number): number => coder?.labels[turn]?.filter((label) => label !== null).length ?? 0;
  return [...sample.keys()].filter((turn) => countAnswers(turn) < codes);
}

export function listHandedIn(review: Review | undefined): Coder[] {
  return review?.coders.filter(({ hasHandedIn }) => hasHandedIn) ?? [];
}

/** Each coder's label, if it counts. A draft could be from someone who only tried the page, or mistyped their name. */
export function listAnswers({ coders }: Review, turn: number, code: number): (boolean | null)[] {
  return coders.map(({ labels, hasHandedIn }) => (hasHandedIn ? (labels[turn]?.[code] ?? null) : null));
}

export function findSettled(review: Review, turn: number, code: number): boolean | null {
  if (!isDisputed(review, turn, code)) return null;
  return review.settled.findLast((one) => one.turn === turn && one.code === code)?.present ?? null;
}

/** The settled label, or else the majority's. Null for a tie, and if nobody has handed one in. */
export function findTruth(review: Review, turn: number, code: number): boolean | null {
  const answers = listAnswers(review, turn, code);
  const lead = answers.filter((one) => one === true).length - answers.filter((one) => one === false).length;
  return findSettled(review, turn, code) ?? (lead === 0 ? null : lead > 0);
}

export function isDisputed(review: Review, turn: number, code: number): boolean {
  const answers = listAnswers(review, turn, code);
  return answers.includes(true) && answers.includes(false);
}

export function isTied(review: Review, turn: number, code: number): boolean {
  return isDisputed(review, turn, code) && findTruth(review, turn, code) === null;
}

export function countTies(review: Review, codes: number): number {
  const all = [...Array(codes).keys()];
  return review.sample.flatMap((_, turn) => all.filter((code) => isTied(review, turn, code))).length;
}

/** A further coder often codes only a part of the sample, to measure agreement. */
export function countTurnsToHandIn({ sample }: Review, open: number): number {
  return Math.max(0, Math.min(FEWEST_CHECKED, sample.length) - (sample.length - open));
}

/** Like `handIn` and `settle`, this changes the review that it is given. */
export function addAnswer(review: Review, codes: number, who: Identity, { turn, code, present }: Answer): void {
  if (turn >= review.sample.length || code >= codes) throw InputError.at("", "This review has no such turn or code.");
  let coder = findCoder(review, who);
  if (coder?.hasHandedIn)
    throw InputError.at("", "You have handed in, so your labels can no longer change.", "conflict");
  if (!coder) {
    if (review.coders.length >= MOST_CODERS) throw InputError.at("", `A review has at most ${MOST_CODERS} coders.`);
    coder = { ...who, labels: review.sample.map(() => Array<null>(codes).fill(null)), hasHandedIn: false };
    review.coders.push(coder);
  }
  itemAt(coder.labels, turn)[code] = present;
}

export function handIn(review: Review, codes: number, who: Identity): void {
  const coder = findCoder(review, who);
  const lacking = countTurnsToHandIn(review, listOpenTurns(review, codes, coder).length);
  if (!coder || lacking > 0)
    throw InputError.at("", `Code at least ${pluralise(lacking, "more turn")} before you hand in.`, "conflict");
  coder.hasHandedIn = true;
}

export function settle(review: Review, who: Identity, answer: Answer): void {
  if (!findCoder(review, who)?.hasHandedIn)
    throw InputError.at("", "Only a coder who has handed in may settle a disagreement.", "forbidden");
  if (!isDisputed(review, answer.turn, answer.code)) throw InputError.at("", "The coders do not disagree on this.");
  if (findSettled(review, answer.turn, answer.code) !== answer.present)
    review.settled.push({ ...answer, by: who.name });
}
