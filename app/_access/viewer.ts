import { cookies } from "next/headers";
import { cache } from "react";
import { SOLE_USER, type Viewer } from "@/lib/access/roles";
import type { Dashboard } from "@/lib/runtime";
import { servedDashboard } from "@/lib/served-dashboard";

/** The dashboard and an authorised viewer. Code outside this folder has no other way to reach the dashboard. */
export type AuthorisedContext = Dashboard & { viewer: Viewer };

/** Identifies the viewer by the session cookie. Null for someone who must sign in. */
export const currentViewer = cache(async (): Promise<Viewer | null> => {
  // Unlike the request's Cookie header, `cookies()` includes a cookie that an action has just set.
  const cookie = (await cookies()).toString();
  const sessions = await servedDashboard().findSessions();
  if (!sessions) return SOLE_USER;
  const person = await sessions.findSignedIn(new Headers({ cookie }));
  return person && { role: person.role, person };
});
