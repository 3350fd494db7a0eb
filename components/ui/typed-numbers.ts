// Text that is not clearly a number is sent unchanged, so that the server reports the error under this field's name.
import { readNumber, readWholeNumber } from "@/lib/tables/numbers";

type Typed = number | string;

/** For a field that takes a fraction, where "1,250" could be read in two ways. */
export function readTypedNumber(text: string): Typed {
  const read = readNumber(text.trim(), text.includes(",") ? null : ".");
  return read.fault === undefined ? read.value : text;
}

/** For a field that takes a whole number, where "32,000" is thousands. */
export function readTypedCount(text: string): Typed {
  const whole = readWholeNumber(text);
  if (whole !== null) return whole;
  const read = readNumber(text.trim(), null);
  // "32,00" is more likely a slip for 32,000 than a way to write 32.
  return read.fault !== undefined || (text.includes(",") && Number.isInteger(read.value)) ? text : read.value;
}

/** Converts typed numbers, and leaves out the empty fields. */
export function readTypedNumbers(typed: Record<string, string>, read: (text: string) => Typed): Record<string, Typed> {
  return Object.fromEntries(
    Object.entries(typed).flatMap(([name, text]) => (text.trim() === "" ? [] : [[name, read(text)]])),
  );
}

/** The counts that a form works out its size from. Null while any is not a whole number, or is far too large. */
export function readSizes<Key extends string>(typed: Record<Key, string>): Record<Key, number> | null {
  const sizes = Object.entries<string>(typed).map(([name, text]) => [name, readWholeNumber(text) ?? Infinity] as const);
  return sizes.every(([, size]) => size < 1_000_000) ? (Object.fromEntries(sizes) as Record<Key, number>) : null;
}
