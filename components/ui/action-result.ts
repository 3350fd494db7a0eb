import { unstable_rethrow } from "next/navigation";
import { getErrorMessage, REFUSED, type InputFault } from "@/lib/base/input-error";
import { NO_ANSWER } from "./request";

export type ActionResult<Value> = { value: Value; faults?: undefined } | { faults: InputFault[] };

/** Calls a server action. A lost connection becomes a fault on the page, so that a form keeps what was typed. */
export async function attempt<Value>(action: () => Promise<ActionResult<Value>>): Promise<ActionResult<Value>> {
  try {
    return await action();
  } catch (error) {
    // An action that redirects does so by throwing, and Next must receive that error.
    unstable_rethrow(error);
    const text = getErrorMessage(error);
    return { faults: [{ field: "", message: text.startsWith(REFUSED) ? text.slice(REFUSED.length) : NO_ANSWER }] };
  }
}
