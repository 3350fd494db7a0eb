import { isJsonObject } from "@/lib/base/collections";
import { shorten } from "@/lib/base/wording";

/** Sums can differ in their last digits between processors. */
const TOLERANCE = 1e-9;

export interface Difference {
  path: string[];
  stated: unknown;
  rebuilt: unknown;
  /** The journal step of the reply that the value was read from, if there is one. */
  step?: string;
}

export function isClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(b));
}

function findLastStep({ attempts }: Record<string, unknown>): string | undefined {
  const last: unknown = Array.isArray(attempts) ? attempts.at(-1) : undefined;
  return isJsonObject(last) && typeof last.step === "string" ? last.step : undefined;
}

/**
 * The first place where what a package states differs from what was rebuilt. A key that only the rebuilt value has is
 * no difference, since later versions record more.
 */
export function findDifference(stated: unknown, rebuilt: unknown, skippedKey?: string): Difference | null {
  const areLists = Array.isArray(stated) && Array.isArray(rebuilt);
  if (areLists && stated.length !== rebuilt.length)
    return { path: ["length"], stated: stated.length, rebuilt: rebuilt.length };
  if (areLists || (isJsonObject(stated) && isJsonObject(rebuilt))) {
    const made = rebuilt as Record<string, unknown>;
    for (const [key, value] of Object.entries(stated)) {
      const found = key === skippedKey ? null : findDifference(value, made[key], skippedKey);
      if (found) return { ...found, path: [key, ...found.path], step: found.step ?? findLastStep(made) };
    }
    return null;
  }
  const isSame =
    typeof stated === "number" && typeof rebuilt === "number" ? isClose(stated, rebuilt) : stated === (rebuilt ?? null);
  return isSame ? null : { path: [], stated, rebuilt };
}

export function describeDifference({ path, stated, rebuilt, step }: Difference): string {
  const [given, made] = [stated, rebuilt].map((value) => shorten(JSON.stringify(value) ?? "nothing", 100));
  return `${path.join(".")} is ${given}, but ${step ? `the reply at ${step} gives` : "the replies give"} ${made}.`;
}
