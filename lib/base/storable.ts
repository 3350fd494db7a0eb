/** PostgreSQL refuses NUL and lone surrogates, which models and files both produce. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

function cleaned(value: unknown): unknown {
  if (typeof value === "string") return storableText(value);
  if (Array.isArray(value)) return value.map(cleaned);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [storableText(key), cleaned(item)]));
}

/** Applies `storableText` to every string and key. JSON escapes NUL and lone surrogates, so one search finds both. */
export function storable<Value>(value: Value): Value {
  return /\\u(0000|d[89a-f])/.test(JSON.stringify(value) ?? "") ? (cleaned(value) as Value) : value;
}
