"use server";

import { refresh } from "next/cache";
import { z } from "zod";
import { authoriseAccountAction } from "@/app/_access/action-guards";
import type { ActionResult } from "@/components/ui/action-result";
import { createPasswordLink, invite } from "@/lib/access/invitations";
import { ROLES } from "@/lib/access/roles";
import { parseInput } from "@/lib/base/parse-input";
import { deleteInvitation } from "@/lib/store/invitations";
import { changePeople, setRole } from "@/lib/store/people";
import { idSchema } from "@/lib/transcripts/note";

export async function inviteAction(invitation: unknown): Promise<ActionResult<string>> {
  return authoriseAccountAction("admin", (db, admin) => invite(db, admin, invitation).finally(refresh));
}

export async function passwordLinkAction(id: string): Promise<ActionResult<string>> {
  return authoriseAccountAction("admin", (db, admin) =>
    createPasswordLink(db, admin, parseInput(idSchema, id)).finally(refresh),
  );
}

export async function withdrawLinkAction(hash: string): Promise<ActionResult<void>> {
  return authoriseAccountAction("admin", (db) => deleteInvitation(db, parseInput(idSchema, hash)).then(refresh));
}

export async function setRoleAction(id: string, role: string | null): Promise<ActionResult<void>> {
  return authoriseAccountAction("admin", (db) =>
    changePeople(db, (tx) => setRole(tx, parseInput(idSchema, id), parseInput(z.enum(ROLES).nullable(), role))).then(
      refresh,
    ),
  );
}
