"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { runSessionAction } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import { emailSchema, LONGEST_PASSWORD } from "@/lib/access/account-fields";
import { acceptInvitation } from "@/lib/access/invitations";
import { parseInput } from "@/lib/base/parse-input";

const credentialsSchema = z.object({
  email: emailSchema,
  password: z.string().min(1, "Give your password.").max(LONGEST_PASSWORD),
});

export async function signInAction(credentials: unknown): Promise<ActionResult<void>> {
  return runSessionAction((sessions, request) => sessions.signIn(request, parseInput(credentialsSchema, credentials)));
}

export async function joinAction(secret: string, account: unknown): Promise<ActionResult<void>> {
  const result = await runSessionAction(async (sessions, _request, db) =>
    sessions.begin(await acceptInvitation(db, parseInput(z.string(), secret), account)),
  );
  return result.faults ? result : redirect("/");
}

export async function signOutAction(): Promise<ActionResult<void>> {
  const result = await runSessionAction((sessions, request) => sessions.signOut(request));
  return result.faults ? result : redirect("/sign-in");
}
