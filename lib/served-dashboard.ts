// The command starts the dashboard, and Next's bundle finds it here: one database and one worker for the process.
import type { Dashboard } from "./runtime";

const processWide = globalThis as { equipoiseDashboard?: Dashboard };

export function shareDashboard(dashboard: Dashboard): void {
  processWide.equipoiseDashboard = dashboard;
}

/** Only `serve` knows the address that decides on sign-in, so Next by itself serves nothing. */
export function servedDashboard(): Dashboard {
  if (!processWide.equipoiseDashboard) throw new Error("Start Equipoise with `npm start` or `equipoise serve`.");
  return processWide.equipoiseDashboard;
}
