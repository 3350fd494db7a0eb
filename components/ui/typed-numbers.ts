/** Text that is no plain number is sent as it is, for the server to refuse by its field's name. */
export function readTypedNumber(text: string): number | string {
  return /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : text;
}

/** Without the fields that were left empty. */
export function readTypedNumbers(typed: Record<string, string>): Record<string, number | string> {
  return Object.fromEntries(
    Object.entries(typed).flatMap(([name, text]) => (text.trim() === "" ? [] : [[name, readTypedNumber(text)]])),
  );
}
