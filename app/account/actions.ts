"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { authoriseAccountAction, changeSession } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import { passwordSchema } from "@/lib/access/account-fields";
import { createToken } from "@/lib/access/tokens";
import { parseInput } from "@/lib/base/parse-input";
import { deleteToken } from "@/lib/store/api-tokens";
import { idSchema } from "@/lib/transcripts/note";

const passwordsSchema = z.object({ current: z.string(), password: passwordSchema });

export async function changePasswordAction(passwords: unknown): Promise<ActionResult<void>> {
  return authoriseAccountAction("reader", (_db, person) =>
    changeSession((sessions, request) =>
      sessions.changePassword(request, person, parseInput(passwordsSchema, passwords)),
    ),
  );
}

export async function createTokenAction(token: unknown): Promise<ActionResult<string>> {
  return authoriseAccountAction("reader", (db, person) => createToken(db, person, token).finally(refresh));
}

export async function revokeTokenAction(hash: string): Promise<ActionResult<void>> {
  return authoriseAccountAction("reader", (db, person) =>
    deleteToken(db, person.id, parseInput(idSchema, hash)).then(refresh),
  );
}
