import type { ActionResult } from "@/components/ui/action-result";
import { isInputError } from "@/lib/base/input-error";
import { isProviderFault } from "@/lib/models/provider-fault";
import { getDashboard, type Dashboard } from "@/lib/runtime";

/** The body of every server action. Next hides a thrown error's message, so a fault that the user can cure is returned. */
export async function act<Value>(work: (dashboard: Dashboard) => Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { value: await work(await getDashboard()) };
  } catch (error) {
    if (isInputError(error)) return { faults: error.faults };
    if (isProviderFault(error)) return { faults: [{ field: "", message: error.message }] };
    throw error;
  }
}
