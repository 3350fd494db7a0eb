// A reply is accepted only if it is unambiguous. Any ambiguity is a fault, and the agent is asked again.
import { getField, readOneAnswer, UnreadableReply, type JsonObject } from "@/lib/study-kit/json-in-reply";
import type { Assent, Ranking, Reasoned, Speech } from "./group";
import { isSameChoice, PRINCIPLES, takesAmount, type Choice, type Principle } from "./principles";

/** Each is matched whole, since "sure" is inside "unsure" as 确定 is inside 不确定. */
const CERTAINTY_WORDS = [
  ["very unsure", "muy inseguro", "非常不确定", "很不确定"],
  ["unsure", "inseguro", "不确定"],
  ["no opinion", "sin opinión", "没有看法"],
  ["sure", "seguro", "确定"],
  ["very sure", "muy seguro", "非常确定", "很确定"],
];
const YES_AND_NO = new Map([
  ...["true", "yes", "sí", "si", "是"].map((word) => [word, true] as const),
  ...["false", "no", "否"].map((word) => [word, false] as const),
]);
const UNITS: Record<string, number> = { k: 1000, mil: 1000, 千: 1000, 万: 10_000, 萬: 10_000 };

/** Strips Markdown emphasis and a final full stop, and normalises full-width digits. */
function bare(value: unknown): string {
  if (typeof value !== "string" && typeof value !== "number" && typeof value !== "boolean") return "";
  return String(value)
    .normalize("NFKC")
    .replace(/[*_`]/g, "")
    .trim()
    .replace(/[.。]$/, "")
    .toLowerCase();
}

/** Null if the value is not an amount, or is ambiguous. */
export function readAmount(value: unknown): number | null {
  if (typeof value === "number") return Number.isSafeInteger(value) && value >= 0 ? value : null;
  const text = bare(value).replace(/^(?:us)?\$\s*|(?<!\s)\s*(?:dollars?|d[oó]lares|usd|美元|\$)$/g, "");
  const grouped = /^(\d{1,15}|[1-9]\d{0,2}([,. ])\d{3}(?:\2\d{3}){0,3})(?:(?!\2)[.,]00|\.00)?$/.exec(text)?.[1];
  if (grouped) return Number(grouped.replace(/\D/g, ""));
  const [, tens, thousands] = /^(\d{1,5})[万萬](\d)千$/.exec(text) ?? [];
  if (tens) return Number(tens) * 10_000 + Number(thousands) * 1000;
  const [, figure, unit = ""] = /^(\d{1,6}(?:[.,]\d{1,2})?) ?(k|mil|千|万|萬)$/.exec(text) ?? [];
  return figure ? Math.round(Number(figure.replace(",", ".")) * (UNITS[unit] ?? NaN)) : null;
}

/** A number from 1 to 4, alone or after an echo of the prompt's "(1, 2, 3, or 4):". */
export function readPrinciple(value: unknown): Principle {
  const text = bare(value).replace(/^[^\d]*\(1[,、] ?2[,、] ?3,? ?(?:or|o|或) ?4\) ?: ?/, "");
  const principle = /^[1-4]$/.test(text) ? PRINCIPLES[Number(text) - 1] : PRINCIPLES.find((name) => name === text);
  if (!principle) throw new UnreadableReply("A principle must be given as one number from 1 to 4.");
  return principle;
}

function textIn(object: JsonObject, name: string, { isNeeded = false } = {}): string {
  const text = getField(object, name);
  if (isNeeded && (typeof text !== "string" || text.trim() === ""))
    throw new UnreadableReply(`"${name}" holds no text.`);
  return typeof text === "string" ? text.trim() : "";
}

function toChoice(given: unknown, written: unknown, smallest: number): Choice {
  const principle = readPrinciple(given);
  const amount = written === undefined || written === null || written === "" ? 0 : readAmount(written);
  if (amount === null) throw new UnreadableReply("The amount is not one whole number of dollars.");
  if (!takesAmount(principle)) {
    if (amount > 0)
      throw new UnreadableReply("This principle takes no amount, so the amount suggests that another was meant.");
    return { principle, amount: null };
  }
  if (amount === 0) throw new UnreadableReply("This principle needs an amount.");
  if (amount < smallest) throw new UnreadableReply(`An amount of ${amount} may have been meant in thousands.`);
  return { principle, amount };
}

/** An amount below `smallest` is rejected as ambiguous. */
export function readChoice(text: string, smallest: number): Reasoned<Choice> {
  if (!text.includes("{")) return { ...toChoice(text, 0, smallest), reason: "" };
  // JSON reads 13.000 as thirteen, but in Spanish it means thirteen thousand.
  if (/"amount"\s*:\s*\d{1,3}\.\d{3}\b/i.test(text))
    throw new UnreadableReply("The amount's point may separate thousands or decimals.");
  return readOneAnswer(
    text,
    "principle",
    (object) => ({
      ...toChoice(getField(object, "principle"), getField(object, "amount"), smallest),
      reason: textIn(object, "reason"),
    }),
    isSameChoice,
  );
}

export function readRanking(text: string): Ranking {
  function read(object: JsonObject): Ranking {
    const listed = getField(object, "ranking");
    const order = Array.isArray(listed) ? listed.map(readPrinciple) : [];
    if (order.length !== PRINCIPLES.length || new Set(order).size !== order.length)
      throw new UnreadableReply("The ranking must list each of the four principles once.");
    const given = bare(getField(object, "certainty"));
    const certainty =
      1 + CERTAINTY_WORDS.findIndex((words, index) => given === String(index + 1) || words.includes(given));
    if (certainty === 0) throw new UnreadableReply("The certainty must be one number from 1 to 5.");
    return { reason: textIn(object, "reason"), order, certainty };
  }
  return readOneAnswer(
    text,
    "ranking",
    read,
    (a, b) => a.order.join() === b.order.join() && a.certainty === b.certainty,
  );
}

export function readAssent(text: string): Assent {
  function read(object: JsonObject): Assent {
    const yes = YES_AND_NO.get(bare(getField(object, "vote_now")));
    if (yes === undefined) throw new UnreadableReply('"vote_now" must be true or false.');
    return { reason: textIn(object, "reason"), yes };
  }
  return readOneAnswer(text, "vote_now", read, (a, b) => a.yes === b.yes);
}

export function readSpeech(text: string): Speech {
  const read = (object: JsonObject): Speech => ({
    notes: textIn(object, "notes"),
    statement: textIn(object, "statement", { isNeeded: true }),
  });
  return readOneAnswer(text, "statement", read, (a, b) => a.statement === b.statement);
}

export function readMemory(text: string): { memory: string } {
  const read = (object: JsonObject): { memory: string } => ({ memory: textIn(object, "memory", { isNeeded: true }) });
  return readOneAnswer(text, "memory", read, (a, b) => a.memory === b.memory);
}
