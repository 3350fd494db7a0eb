import { readNumber, type DecimalMark } from "@/lib/tables/numbers";
import type { Cell } from "@/lib/tables/sheet";
import { spellings } from "./known-values";

const PER_YEAR = { years: 1, months: 12, weeks: 365.25 / 7, days: 365.25, hours: 365.25 * 24 };
export type AgeUnit = keyof typeof PER_YEAR;

export const findAgeUnit = spellings<AgeUnit>({
  years: "y, yo, y/o, yr, yrs, year",
  months: "m, mo, mos, mon, mons, m/o, mth, mths, month",
  weeks: "w, wk, wks, week",
  days: "d, day",
  hours: "h, hr, hrs, hour",
});

/** The unit in a header such as "Age (months)", "age_d" or "age_at_visit_days", but not in "Age on day of admission". */
export function findUnitInHeader(header: string): AgeUnit | undefined {
  const words =
    header
      .toLowerCase()
      .replace(/age(in)?|[([]/g, " in ")
      .match(/\p{L}+|\d+/gu) ?? [];
  const isUnit = (word: string, at: number): boolean => {
    const [isMarked, isLast] = [words[at - 1] === "in", at === words.length - 1];
    if (word.length === 1) return isMarked && isLast;
    if (/^(day|week|month|year|hour)$/.test(word)) return isMarked && !/^(\d|of$)/.test(words[at + 1] ?? "");
    return isMarked || isLast;
  };
  return words.filter(isUnit).map(findAgeUnit).find(Boolean);
}

export type ReadAge =
  { value: number; isConverted: boolean; isOpenEnded: boolean; fault?: undefined } | { fault: string };

/** No weight or group distinguishes ages above this, so a range such as "90+" can be read as its lower end. */
const OLD_AGE = 70;
const LONGEST_AGE = 40;
const AT_LEAST = /^(?:≥|>=) ?(.+)$|^(.+?) ?(?:\+(?: years?)?|(?:or|and|&) (?:over|older|above))$/i;
const OVER = /^(?:>|over|above|older than) ?(.+)$/i;
const UNDER = /^(?:<|under|less than) ?(.+)$/i;
const BAND = /^\d+ ?(?:[-–]|to) ?\d|^(?:≤|<=)/i;
const AMOUNT_WITH_UNIT = /(\d[\d.,]*) ?([a-z/]+)\.?,? ?/gi;

/** "44", "6 months" or "2 y 6 m", in years. */
function readYears(cell: Cell, unit: AgeUnit, mark: DecimalMark | null): ReadAge {
  const text = String(cell).replace(/ old$/i, "");
  const terms = typeof cell === "string" && text.length < LONGEST_AGE ? [...text.matchAll(AMOUNT_WITH_UNIT)] : [];
  const hasUnits = terms.map(([term]) => term).join("") === text && terms.every(([, , word = ""]) => findAgeUnit(word));
  // Clinicians write "45M" for a man of 45.
  if (/^\d+ ?M$/.test(text)) return { fault: `“${text}” could be months or a man’s age. Write “mo” for months.` };
  const amounts = hasUnits
    ? terms.map(([, amount = "", word = ""]) => ({ amount, word }))
    : [{ amount: cell, word: unit }];
  let [years, isConverted] = [0, false];
  for (const { amount, word } of amounts) {
    const number = readNumber(amount, mark);
    if (number.fault !== undefined) return number;
    const perYear = PER_YEAR[findAgeUnit(word) ?? unit];
    years += number.value / perYear;
    isConverted ||= perYear !== 1;
  }
  return { value: isConverted ? Number(years.toFixed(3)) : years, isConverted, isOpenEnded: false };
}

/** Reads an age in years. `unit` applies to a number that has no unit of its own. */
export function readAge(cell: Cell, unit: AgeUnit, mark: DecimalMark | null): ReadAge {
  const text = String(cell);
  const tooWide = { fault: `“${text}” is a range of ages. Give one age, or leave the column out.` };
  if (BAND.test(text)) return tooWide;
  const [, from, fromWords] = (text.length < LONGEST_AGE && AT_LEAST.exec(text)) || [];
  const [over, under] = [OVER.exec(text)?.[1], UNDER.exec(text)?.[1]];
  const bound = from ?? fromWords ?? over ?? under;
  const age = readYears(bound ?? cell, unit, mark);
  if (bound === undefined || age.fault !== undefined) return age;
  if (under !== undefined) return age.value <= 1 ? { ...age, value: 0, isOpenEnded: true } : tooWide;
  const value = over === undefined ? age.value : Math.floor(age.value) + 1;
  return value >= OLD_AGE ? { ...age, value, isOpenEnded: true } : tooWide;
}
