import type { NextRequest } from "next/server";
import { errorResponse } from "@/app/download-response";
import { ORIGIN_HEADER } from "@/lib/access/gate";
import { describeShortfall, hasRole, type Role, type Viewer } from "@/lib/access/roles";
import { findTokenPerson } from "@/lib/access/tokens";
import { isInputError } from "@/lib/base/input-error";
import { servedDashboard } from "@/lib/served-dashboard";
import { currentViewer, type AuthorisedContext } from "./viewer";

const STATUSES = { invalid: 400, forbidden: 403, missing: 404, conflict: 409 } as const;

/** API tokens work only on routes, not on pages or actions, so a token can never create another token or an account. */
async function identifyViewer(authorization: string): Promise<Viewer | null> {
  const { db, findSessions } = servedDashboard();
  if (!/^Bearer/i.test(authorization) || !(await findSessions())) return currentViewer();
  const person = await findTokenPerson(db, authorization);
  return person && { role: person.role, person };
}

/** Runs a route handler's `work` if the viewer has the `needed` role. */
export async function authoriseRoute(
  request: NextRequest,
  needed: Role,
  work: (visit: AuthorisedContext) => Promise<Response>,
): Promise<Response> {
  const dashboard = servedDashboard();
  const authorization = request.headers.get("authorization") ?? "";
  try {
    const viewer = await identifyViewer(authorization);
    if (!viewer) {
      const cause = authorization ? "This token is unknown, or was revoked." : "Sign in, or send a token.";
      return errorResponse(401, `${cause} Tokens are made on the dashboard's Account page.`);
    }
    if (!hasRole(viewer, needed)) return errorResponse(403, describeShortfall(viewer, needed));
    const response = await work({ ...dashboard, viewer });
    response.headers.set("cache-control", "private, no-store");
    return response;
  } catch (error) {
    if (isInputError(error)) return errorResponse(STATUSES[error.kind], error.message, error.faults);
    dashboard.reportError(error);
    return errorResponse(500, "Equipoise could not do this. Its log gives the cause.");
  }
}

/** The origin that the client used, for links in exported files. `request.url` has the address that we listen on. */
export function readOrigin({ headers }: NextRequest): string {
  return headers.get(ORIGIN_HEADER) ?? "";
}
