import type { ReactNode } from "react";
import { LaunchPanel, SizeFigure, TooFewNotice } from "@/components/launch/study-form";
import type { Launcher } from "@/components/launch/use-launch";
import { FaultText } from "@/components/ui/fields";
import { distinct, itemAt } from "@/lib/base/collections";
import { capitalise, formatCount, formatList, pluralise } from "@/lib/base/wording";
import { sum } from "@/lib/stats/moments";
import { countDebates, estimateCalls, type Design } from "@/lib/studies/triage/protocol/estimate-calls";
import { countArms, FACTORS, MOST_ARMS, nameFactor, type Factor } from "@/lib/studies/triage/protocol/factors";
import { countOpeners } from "@/lib/studies/triage/protocol/plan-debates";
import { PILOT_COHORTS } from "@/lib/studies/triage/protocol/spec";
import { nameOfField, withCohorts } from "./form-values";

type Levels = Partial<Record<Factor, string[]>>;

function describeCrossing(levels: Levels): string {
  return capitalise(
    FACTORS.flatMap((factor) => (levels[factor] ? `${nameFactor(factor)} (${levels[factor].length})` : [])).join(" × "),
  );
}

function countAll(designs: Design[]): string {
  return pluralise(sum(designs.map(countDebates)), "debate");
}

function Size({ designs, levels }: { designs: Design[]; levels: Levels }): ReactNode {
  const design = itemAt(designs, 0);
  const { fewest, usual, most } = estimateCalls(designs);
  const listCounts = (count: (one: Design) => number): number[] => distinct(designs.map(count)).sort((a, b) => a - b);
  const [pairings, openers] = [
    listCounts((one) => one.pairings),
    listCounts((one) => countOpeners(one.opener, one.seats)),
  ];
  const factors = [
    pluralise(design.cohorts, "cohort"),
    `${formatList(pairings.map(formatCount), "or")} ${designs.some(({ seats }) => seats > 2) ? "line-up" : "pairing"}${pairings.at(-1) === 1 ? "" : "s"}`,
    designs.length > 1 && pluralise(designs.length, "arm"),
    openers.at(-1) !== 1 && `${formatList(openers.map(String), "or")} openers`,
    design.audit.length > 0
      ? `(${pluralise(design.repeats, "repeat")} + up to ${pluralise(design.audit.length, "twin")})`
      : design.repeats !== 1 && pluralise(design.repeats, "repeat"),
  ];
  return (
    <>
      {designs.length > 1 && (
        <SizeFigure figure={pluralise(designs.length, "arm")}>{describeCrossing(levels)}</SizeFigure>
      )}
      <SizeFigure figure={`${design.twins > 0 ? "Up to " : ""}${countAll(designs)}`}>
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
  designs,
  levels,
  launcher,
  onPilot,
  children,
}: {
  designs: Design[] | null;
  levels: Levels;
  launcher: Launcher;
  onPilot: (() => void) | null;
  children: ReactNode;
}): ReactNode {
  const pilot = designs && itemAt(designs, 0).cohorts > PILOT_COHORTS && withCohorts(designs, PILOT_COHORTS);
  const arms = countArms(levels);
  const tooMany = arms > MOST_ARMS && (
    <FaultText>{`${describeCrossing(levels)} makes ${formatCount(arms)} arms, and a batch has at most ${MOST_ARMS}.`}</FaultText>
  );
  return (
    <LaunchPanel
      size={tooMany || (designs && <Size designs={designs} levels={levels} />)}
      launcher={launcher}
      nameOfField={nameOfField}
      after={
        pilot &&
        onPilot && (
          <div className="space-y-1.5">
            <button type="button" className="button w-full" disabled={!launcher.isReady} onClick={onPilot}>
              Pilot on two cohorts first
            </button>
            <p className="text-center text-[0.8125rem] text-muted">
              {countAll(pilot)}, {pluralise(estimateCalls(pilot).usual, "model call")}
            </p>
          </div>
        )
      }
    >
      {children}
    </LaunchPanel>
  );
}
