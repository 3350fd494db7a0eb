import { cookies, headers } from "next/headers";
import type { ActionResult } from "@/components/ui/action-result";
import { describeShortfall, hasRole, SIGNED_OUT, type Person, type Role } from "@/lib/access/roles";
import type { Cookie, Sessions } from "@/lib/access/sessions";
import { InputError, isInputError } from "@/lib/base/input-error";
import { isProviderFault } from "@/lib/models/provider-fault";
import { servedDashboard } from "@/lib/served-dashboard";
import type { Db } from "@/lib/store/database";
import { currentViewer, type AuthorisedContext } from "./viewer";

const NO_SIGN_IN = "This dashboard has no sign-in.";

/** Next hides a thrown error's message, so errors that the user can fix are returned as values. */
async function catchFaults<Value>(work: () => Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (isInputError(error)) return { faults: error.faults };
    if (isProviderFault(error)) return { faults: [{ field: "", message: error.message }] };
    throw error;
  }
}

/** Runs a server action's `work` if the viewer has the `needed` role, and returns input errors as faults. */
export function authoriseAction<Value>(
  needed: Role,
  work: (visit: AuthorisedContext) => Promise<Value>,
): Promise<ActionResult<Value>> {
  return catchFaults(async () => {
    const viewer = await currentViewer();
    if (!viewer) throw InputError.at("", SIGNED_OUT);
    if (!hasRole(viewer, needed)) throw InputError.at("", describeShortfall(viewer, needed));
    return work({ ...servedDashboard(), viewer });
  });
}

/** Like `authoriseAction`, for an action that needs a signed-in account. */
export function authoriseAccountAction<Value>(
  needed: Role,
  work: (db: Db, person: Person) => Promise<Value>,
): Promise<ActionResult<Value>> {
  return authoriseAction(needed, ({ db, viewer: { person } }) => {
    if (!person) throw InputError.at("", NO_SIGN_IN);
    return work(db, person);
  });
}

export async function changeSession(
  change: (sessions: Sessions, request: Headers, db: Db) => Promise<Cookie[]>,
): Promise<void> {
  const { findSessions, db } = servedDashboard();
  const sessions = await findSessions();
  if (!sessions) throw InputError.at("", NO_SIGN_IN);
  for (const cookie of await change(sessions, new Headers(await headers()), db)) (await cookies()).set(cookie);
}

/** Runs an action that signs a person in or out, or accepts an invitation. Anyone may call these. */
export function runSessionAction(change: Parameters<typeof changeSession>[0]): Promise<ActionResult<void>> {
  return catchFaults(() => changeSession(change));
}
