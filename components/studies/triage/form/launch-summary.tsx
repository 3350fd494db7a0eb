import type { ReactNode } from "react";
import { LaunchPanel, SizeFigure, TooFewNotice } from "@/components/launch/study-form";
import type { Launcher } from "@/components/launch/use-launch";
import { formatCount, pluralise } from "@/lib/base/wording";
import { countDebates, estimateCalls, type Design } from "@/lib/studies/triage/protocol/estimate-calls";
import { PILOT_COHORTS } from "@/lib/studies/triage/protocol/spec";
import { nameOfField } from "./form-values";

function Size({ design }: { design: Design }): ReactNode {
  const { fewest, usual, most } = estimateCalls(design);
  const factors = [
    pluralise(design.cohorts, "cohort"),
    pluralise(design.pairings, "pairing"),
    design.opener === "both" && "2 openers",
    design.audit.length > 0
      ? `(${pluralise(design.repeats, "repeat")} + up to ${pluralise(design.audit.length, "twin")})`
      : design.repeats !== 1 && pluralise(design.repeats, "repeat"),
  ];
  return (
    <>
      <SizeFigure figure={`${design.twins > 0 ? "Up to " : ""}${pluralise(countDebates(design), "debate")}`}>
        {factors.filter(Boolean).join(" × ")}
      </SizeFigure>
      <TooFewNotice count={design.cohorts} units="cohorts" />
      <SizeFigure figure={pluralise(usual, "model call")}>
        {most === 0 && "Rule-based agents call no model, and cost nothing."}
        {fewest < usual && `As few as ${formatCount(fewest)} if the finals always agree. `}
        {most > usual && `At most ${formatCount(most)} if every reply needs every repair.`}
      </SizeFigure>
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
    <LaunchPanel
      size={design && <Size design={design} />}
      launcher={launcher}
      nameOfField={nameOfField}
      after={
        pilot && (
          <div className="space-y-1.5">
            <button type="button" className="button w-full" disabled={!launcher.isReady} onClick={onPilot}>
              Pilot on two cohorts first
            </button>
            <p className="text-center text-[0.8125rem] text-muted">
              {pluralise(countDebates(pilot), "debate")}, {pluralise(estimateCalls(pilot).usual, "model call")}
            </p>
          </div>
        )
      }
    >
      {children}
    </LaunchPanel>
  );
}
