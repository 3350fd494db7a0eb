import { SERVICES } from "@/lib/studies/services";
import { BATCH_OPERATIONS } from "./batch-operations";
import type { Operation } from "./operation";

export const OPERATIONS: Operation[] = [...BATCH_OPERATIONS, ...SERVICES.flatMap(({ operations }) => operations)];

/** The operations that match a path, of any method, each with the value of its path parameter. */
export function operationsAt(segments: string[]): { operation: Operation; id: string }[] {
  return OPERATIONS.flatMap((operation) => {
    const pattern = operation.path.split("/").slice(1);
    const idAt = pattern.findIndex((part) => part.startsWith("{"));
    const fits =
      pattern.length === segments.length && pattern.every((part, at) => at === idAt || part === segments[at]);
    return fits ? [{ operation, id: segments[idAt] ?? "" }] : [];
  });
}
