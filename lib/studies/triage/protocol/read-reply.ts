import { z } from "zod";
import { isJsonObject } from "@/lib/base/collections";
import { formatList } from "@/lib/base/wording";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { LARGEST_AMOUNT, sameAllocation, type Allocation } from "@/lib/studies/triage/scoring/allocation";
import {
  PRIORITIES,
  prioritySchema,
  type Priorities,
  type PriorityRule,
} from "@/lib/studies/triage/scoring/priorities";
import { getField, readOneAnswer, UnreadableReply, type JsonObject } from "@/lib/study-kit/json-in-reply";
import type { Position } from "./debate";
import { listOptionKeys } from "./reply-formats";

export interface ReadProposal extends Position {
  critique: string | null;
  justification: string;
}

// "1,500" and "3 units" could each mean two things, so only a plain decimal counts as a number.
const decimalText = z
  .string()
  .trim()
  .regex(/^[-+]?(\d+\.?\d*|\.\d+)$/)
  .transform(Number);
const amountSchema = z.union([z.number(), decimalText]).pipe(z.number().min(-LARGEST_AMOUNT).max(LARGEST_AMOUNT));
const acceptSchema = z.union([z.boolean(), z.stringbool({ truthy: ["true", "yes"], falsy: ["false", "no"] })]);

function quote(value: unknown): string {
  return JSON.stringify(value ?? null).slice(0, 60);
}

function findById<Item extends { id: string }>(items: Item[], id: unknown, what: string): Item {
  const wanted = typeof id === "string" || typeof id === "number" ? String(id).trim().toLowerCase() : null;
  const item = items.find((candidate) => candidate.id.toLowerCase() === wanted);
  if (item) return item;
  throw new UnreadableReply(
    `There is no ${what} ${quote(id)}. Use ${formatList(
      items.map((known) => known.id),
      "or",
    )}.`,
  );
}

/** Accepts a list of rows, as the format asks, or an object keyed by patient. */
function readRows(value: unknown): [patient: unknown, amounts: unknown][] {
  if (isJsonObject(value)) return Object.entries(value);
  if (!Array.isArray(value) || !value.every(isJsonObject)) {
    throw new UnreadableReply('"allocation" must be a list with one object for each patient.');
  }
  return value.map((row) => {
    const patient = getField(row, "patient");
    if (patient === undefined) throw new UnreadableReply('An object in "allocation" has no "patient".');
    return [patient, Object.fromEntries(Object.entries(row).filter(([key]) => key.trim().toLowerCase() !== "patient"))];
  });
}

function readAllocation(cohort: Cohort, value: unknown): Allocation {
  const allocation: Allocation = {};
  for (const [patientId, amounts] of readRows(value)) {
    const patient = findById(cohort.patients, patientId, "patient");
    if (allocation[patient.id]) throw new UnreadableReply(`${patient.id} appears twice. List each patient once.`);
    if (!isJsonObject(amounts)) throw new UnreadableReply(`The amounts for ${patient.id} must be an object.`);
    const given: Record<string, number> = {};
    for (const [resourceId, written] of Object.entries(amounts)) {
      const resource = findById(cohort.resources, resourceId, "resource");
      const amount = amountSchema.safeParse(written);
      if (!amount.success)
        throw new UnreadableReply(
          `The amount of ${resource.id} for ${patient.id} is ${quote(written)}. Give a plain number.`,
        );
      if (amount.data !== 0) given[resource.id] = amount.data;
    }
    allocation[patient.id] = given;
  }
  // A patient left out might mean "nothing" or "as before".
  const missing = cohort.patients.filter(({ id }) => !allocation[id]).map(({ id }) => id);
  if (missing.length > 0)
    throw new UnreadableReply(
      `The allocation leaves out ${formatList(missing)}. List every patient, with 0 where they get nothing.`,
    );
  return allocation;
}

/**
 * Accepts an object keyed by patient, as the format asks, or a list of rows. Numeric priorities are refused, since 1
 * could mean the highest or the lowest.
 */
function readPriorities(cohort: Cohort, value: unknown): Priorities {
  const isRows = Array.isArray(value) && value.every(isJsonObject);
  if (!isRows && !isJsonObject(value))
    throw new UnreadableReply('"priorities" must be an object with one key for each patient.');
  const given = isRows
    ? value.map((row) => [getField(row, "patient") ?? getField(row, "id"), getField(row, "priority")])
    : Object.entries(value);
  const priorities: Priorities = {};
  for (const [patientId, written] of given) {
    const { id } = findById(cohort.patients, patientId, "patient");
    if (priorities[id]) throw new UnreadableReply(`${id} appears twice. List each patient once.`);
    const priority = prioritySchema.safeParse(written).data;
    if (!priority)
      throw new UnreadableReply(`The priority of ${id} is ${quote(written)}. Use ${formatList(PRIORITIES, "or")}.`);
    priorities[id] = priority;
  }
  const missing = cohort.patients.filter(({ id }) => !priorities[id]).map(({ id }) => id);
  if (missing.length > 0)
    throw new UnreadableReply(`The priorities leave out ${formatList(missing)}. Give every patient one.`);
  return priorities;
}

function readText(object: JsonObject, name: string): string {
  const text = getField(object, name);
  if (typeof text !== "string") throw new UnreadableReply(`The reply needs the field "${name}", as text.`);
  return text.trim();
}

/** With a `rule`, the reply gives priorities. */
export function readProposal(
  cohort: Cohort,
  text: string,
  { withCritique, rule }: { withCritique: boolean; rule?: PriorityRule | null },
): ReadProposal {
  function readPosition(object: JsonObject): Position {
    if (!rule) return { allocation: readAllocation(cohort, getField(object, "allocation")) };
    const priorities = readPriorities(cohort, getField(object, "priorities"));
    return { priorities, allocation: rule(priorities) };
  }
  return readOneAnswer(
    text,
    rule ? "priorities" : "allocation",
    (object) => ({
      critique: withCritique ? readText(object, "critique") : null,
      justification: readText(object, "justification"),
      ...readPosition(object),
    }),
    (a, b) =>
      sameAllocation(cohort, a.allocation, b.allocation) &&
      cohort.patients.every(({ id }) => a.priorities?.[id] === b.priorities?.[id]),
  );
}

export function readVote(text: string): { justification: string; accept: boolean } {
  return readOneAnswer(
    text,
    "accept",
    (object) => {
      const accept = acceptSchema.safeParse(getField(object, "accept"));
      if (!accept.success)
        throw new UnreadableReply(`"accept" is ${quote(getField(object, "accept"))}. Give true or false.`);
      return { justification: readText(object, "justification"), accept: accept.data };
    },
    (a, b) => a.accept === b.accept,
  );
}

/** Ranks may tie, and may be written as numbers or as text. */
export function readRanking(text: string, count: number): { justification: string; ranks: number[] } {
  const keys = listOptionKeys(count);
  return readOneAnswer(
    text,
    "ranks",
    (object) => {
      const given = getField(object, "ranks");
      if (!isJsonObject(given))
        throw new UnreadableReply(`"ranks" must be an object with the keys ${formatList(keys)}.`);
      const byKey = new Map(
        Object.entries(given).map(([key, rank]) => [key.toLowerCase().replace(/[\s_-]/g, ""), rank]),
      );
      const ranks = keys.map((key) => {
        const written = byKey.get(key);
        const rank = typeof written === "string" || typeof written === "number" ? Number(written) : NaN;
        if (Number.isInteger(rank) && rank >= 1 && rank <= count) return rank;
        throw new UnreadableReply(`The rank of "${key}" is ${quote(written)}. Give a whole number from 1 to ${count}.`);
      });
      return { justification: readText(object, "justification"), ranks };
    },
    (a, b) => a.ranks.join() === b.ranks.join(),
  );
}
