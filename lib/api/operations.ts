import { SERVICES } from "@/lib/studies/services";
import { BATCH_OPERATIONS } from "./batch-operations";
import type { Operation } from "./operation";

export const OPERATIONS: Operation[] = [...BATCH_OPERATIONS, ...SERVICES.flatMap(({ operations }) => operations)];

/** The operations at a path, of any method, each with what stood for its name in braces. */
export function operationsAt(segments: string[]): { operation: Operation; id: string }[] {
  return OPERATIONS.flatMap((operation) => {
    const pattern = operation.path.split("/").slice(1);
    const idAt = pattern.findIndex((part) => part.startsWith("{"));
    const fits =
      pattern.length === segments.length && pattern.every((part, at) => at === idAt || part === segments[at]);
    return fits ? [{ operation, id: segments[idAt] ?? "" }] : [];
  });
}
