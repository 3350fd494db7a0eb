/** Text that is not a plain number is sent unchanged, so that the server reports the error under this field's name. */
export function readTypedNumber(text: string): number | string {
  return /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : text;
}

/** Converts typed numbers, and leaves out the empty fields. */
export function readTypedNumbers(typed: Record<string, string>): Record<string, number | string> {
  return Object.fromEntries(
    Object.entries(typed).flatMap(([name, text]) => (text.trim() === "" ? [] : [[name, readTypedNumber(text)]])),
  );
}
