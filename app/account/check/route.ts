import type { NextRequest } from "next/server";
import { authoriseRoute } from "@/app/_access/route-guards";

/** Tells a page that refreshes itself whether its viewer is still signed in. */
export function GET(request: NextRequest): Promise<Response> {
  return authoriseRoute(request, "reader", () => Promise.resolve(new Response()));
}
