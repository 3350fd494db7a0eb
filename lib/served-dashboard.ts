// The CLI starts the dashboard, and Next's bundle finds it here, so the process has one database and one worker.
import type { Dashboard } from "./runtime";

const processWide = globalThis as { equipoiseDashboard?: Dashboard };

export function shareDashboard(dashboard: Dashboard): void {
  processWide.equipoiseDashboard = dashboard;
}

/** Throws if Next was started by itself: only `serve` knows the bound address, which decides if sign-in is needed. */
export function servedDashboard(): Dashboard {
  if (!processWide.equipoiseDashboard) throw new Error("Start Equipoise with `npm start` or `equipoise serve`.");
  return processWide.equipoiseDashboard;
}
