import { distinct, isJsonObject } from "./collections";
import { shorten } from "./wording";

function writeValue(value: unknown): string {
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return "none";
  if (Array.isArray(value)) return value.map(writeValue).join(", ");
  if (isJsonObject(value)) return typeof value.name === "string" ? value.name : JSON.stringify(value);
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The keys of a study file that differ, as "closing: ratify → midpoint". */
export function listDifferences(before: unknown, after: unknown, path: string[] = []): string[] {
  if (isJsonObject(before) && isJsonObject(after)) {
    const keys = distinct([...Object.keys(before), ...Object.keys(after)]).filter(
      (key) => path.length > 0 || key !== "name",
    );
    return keys.flatMap((key) => listDifferences(before[key], after[key], [...path, key]));
  }
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const [was, is] = [before, after].map((value) => shorten(writeValue(value), 60));
  return [`${path.join(".")}: ${was === is ? "edited" : `${was} → ${is}`}`];
}
