"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { actAs, changeSession } from "@/app/_access/act";
import type { ActionResult } from "@/components/ui/action-result";
import { passwordSchema } from "@/lib/access/account-fields";
import { createToken } from "@/lib/access/tokens";
import { parseInput } from "@/lib/base/parse-input";
import { idSchema } from "@/lib/transcripts/note";
import { deleteToken } from "@/lib/store/api-tokens";

const passwordsSchema = z.object({ current: z.string(), password: passwordSchema });

export async function changePasswordAction(passwords: unknown): Promise<ActionResult<void>> {
  return actAs("reader", (_db, person) =>
    changeSession((sessions, request) =>
      sessions.changePassword(request, person, parseInput(passwordsSchema, passwords)),
    ),
  );
}

export async function createTokenAction(token: unknown): Promise<ActionResult<string>> {
  return actAs("reader", (db, person) => createToken(db, person, token).finally(refresh));
}

export async function revokeTokenAction(hash: string): Promise<ActionResult<void>> {
  return actAs("reader", (db, person) => deleteToken(db, person.id, parseInput(idSchema, hash)).then(refresh));
}
