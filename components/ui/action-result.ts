import { unstable_rethrow } from "next/navigation";
import type { InputFault } from "@/lib/base/input-error";

export type ActionResult<Value> = { value: Value; faults?: undefined } | { faults: InputFault[] };

/** Calls a server action. A lost connection becomes a fault on the page, so that a form keeps what was typed. */
export async function attempt<Value>(action: () => Promise<ActionResult<Value>>): Promise<ActionResult<Value>> {
  try {
    return await action();
  } catch (error) {
    // An action that redirects does so by throwing, and Next must receive that error.
    unstable_rethrow(error);
    return { faults: [{ field: "", message: "Equipoise did not answer. Check that it is running, then try again." }] };
  }
}
