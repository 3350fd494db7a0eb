/** "a, b and c" */
export function formatList(items: readonly string[], joiner: "and" | "or" = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}`;
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-GB");
}

/** "1 debate", "1,200 debates" */
export function pluralise(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Two decimals at most, except that a very small amount is never shown as 0. */
export function formatAmount(amount: number): string {
  return String(Math.abs(amount) < 0.1 ? Number(amount.toPrecision(2)) : Number(amount.toFixed(2)));
}

export function formatDuration(seconds: number): string {
  if (seconds < 59.5) return pluralise(Math.max(1, Math.round(seconds)), "second");
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? pluralise(minutes, "minute") : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Cuts out the middle of a text that is longer than `longest`, since the end of a message often says what to do. */
export function shorten(text: string, longest: number): string {
  if (text.length <= longest) return text;
  const kept = Math.floor((longest - 1) / 2);
  return `${text.slice(0, kept)}…${text.slice(-kept)}`.toWellFormed();
}
