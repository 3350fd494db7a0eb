import type { ReactNode } from "react";
import { FaultList } from "@/components/ui/fault-list";
import { countOf, formatCount } from "@/lib/base/wording";
import { countDebates, estimateCalls, plainRepeats, type Design } from "@/lib/triage/estimate-calls";
import { PILOT_COHORTS } from "@/lib/triage/spec";
import type { Launcher } from "./use-launch";

const FIELD_NAMES: Record<string, string> = {
  first: "First agent",
  second: "Second agent",
  generate: "number",
  ids: "stored",
  concurrency: "Calls at once",
  audit: "Twin audit",
  topP: "top p",
  usd: "dollars",
  maxTokens: "token limit",
};

function nameOfField(field: string): string {
  return field
    .split(".")
    .map((part) => FIELD_NAMES[part] ?? part)
    .join(", ");
}

function Size({ design }: { design: Design }): ReactNode {
  const { fewest, usual, most } = estimateCalls(design);
  const factors = [
    countOf(design.cohorts, "cohort"),
    countOf(design.pairings, "pairing"),
    design.opener === "both" && "2 openers",
    design.audit.length > 0
      ? `(${countOf(plainRepeats(design), "repeat")} + up to ${countOf(design.audit.length, "twin")})`
      : design.repeats !== 1 && countOf(design.repeats, "repeat"),
  ];
  return (
    <>
      <div>
        <p className="font-serif text-2xl font-semibold">
          {design.twins > 0 && "Up to "}
          {countOf(countDebates(design), "debate")}
        </p>
        <p className="text-[0.8125rem] text-muted">{factors.filter(Boolean).join(" × ")}</p>
      </div>
      <div>
        <p className="font-serif text-2xl font-semibold">{countOf(usual, "model call")}</p>
        <p className="text-[0.8125rem] text-muted">
          {most === 0 && "Rule-based agents call no model, and cost nothing."}
          {fewest < usual && `As few as ${formatCount(fewest)} if the finals always agree. `}
          {most > usual && `At most ${formatCount(most)} if every reply needs every repair.`}
        </p>
      </div>
    </>
  );
}

export function LaunchSummary({
  design,
  launcher,
  onPilot,
  children,
}: {
  design: Design | null;
  launcher: Launcher;
  onPilot(): void;
  children: ReactNode;
}): ReactNode {
  const pilot =
    design && design.cohorts > PILOT_COHORTS
      ? { ...design, cohorts: PILOT_COHORTS, twins: PILOT_COHORTS * design.audit.length }
      : null;
  return (
    <section aria-label="Before you launch" className="card space-y-4 self-start p-5 lg:sticky lg:top-6">
      <div role="status" className="space-y-3">
        {design ? (
          <Size design={design} />
        ) : (
          <p className="text-muted">Give whole numbers to see the size of the batch.</p>
        )}
      </div>
      {children}
      <FaultList title="Nothing was launched" faults={launcher.faults} nameOf={nameOfField} />
      <button type="submit" className="button button-primary w-full" disabled={!launcher.isReady}>
        {launcher.isLaunching ? "Launching…" : "Launch batch"}
      </button>
      {pilot && (
        <div className="space-y-1.5">
          <button type="button" className="button w-full" disabled={!launcher.isReady} onClick={onPilot}>
            Pilot on two cohorts first
          </button>
          <p className="text-center text-[0.8125rem] text-muted">
            {countOf(countDebates(pilot), "debate")}, {countOf(estimateCalls(pilot).usual, "model call")}
          </p>
        </div>
      )}
    </section>
  );
}
