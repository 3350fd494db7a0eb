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

/** Plain data with every string and key made storable. JSON writes both kinds of character as escapes, so one search finds them. */
export function storable<Value>(value: Value): Value {
  return /\\u(0000|d[89a-f])/.test(JSON.stringify(value) ?? "") ? (cleaned(value) as Value) : value;
}
