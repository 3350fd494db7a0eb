import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { Disclosure } from "@/components/ui/disclosure";
import { FaultText, SelectField, TextField, type Choice } from "@/components/ui/fields";
import { readTypedNumber } from "@/components/ui/typed-numbers";
import { useLiveAnswer } from "@/components/ui/use-live-answer";
import { formatCount, pluralise } from "@/lib/base/wording";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import type { Plan } from "@/lib/studies/triage/analysis/planning";
import { MAX_COHORTS } from "@/lib/studies/triage/cohorts/cohort";
import { toStudy, type FormState } from "./form-values";

export interface PlanSources {
  earlierBatches: Choice[];
  /** The batch to plan from at first, if any. */
  planFrom: string;
  plan(request: unknown): Promise<ActionResult<Plan[]>>;
}

interface Props extends PlanSources {
  form: FormState;
  /** The model calls of this design on so many cohorts. */
  countCalls(cohorts: number): number;
  showCost(cohorts: number): ReactNode;
  onPilot: (() => void) | null;
}

export function Planner({ form, earlierBatches, planFrom, plan, countCalls, showCost, onPilot }: Props): ReactNode {
  const { values, change } = form;
  const [batch, setBatch] = useState(planFrom);
  const [points, setPoints] = useState("5");
  const [subject, setSubject] = useState("");
  const study = { ...toStudy(values, { pilot: false }), name: undefined, budget: undefined, cohorts: undefined };
  const { result, isCurrent } = useLiveAnswer(plan, batch ? { study, batch, points: readTypedNumber(points) } : null);
  const plans = result && !result.faults ? result.value : [];
  const chosen = plans.find((one) => one.subject === subject) ?? plans[0];
  return (
    <Disclosure summary="How many cohorts do I need?" openWhen={planFrom !== ""}>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-[minmax(0,2fr)_minmax(0,1fr)]">
        <SelectField
          label="Plan from"
          hint="A batch like this one, with ten cohorts or more."
          choices={[{ value: "", label: "Choose a batch" }, ...earlierBatches]}
          value={batch}
          onChange={setBatch}
        />
        <TextField
          label="Effect to detect"
          hint="In points of the best possible."
          inputMode="decimal"
          value={points}
          onChange={setPoints}
        />
      </div>
      {plans.length > 1 && (
        <SelectField
          label="What to detect"
          choices={plans.map((one) => ({ value: one.subject, label: one.subject }))}
          value={chosen?.subject ?? ""}
          onChange={setSubject}
        />
      )}
      <div aria-live="polite" className="space-y-2 empty:hidden">
        {batch && !isCurrent && <p className="text-sm text-muted">Planning…</p>}
        {isCurrent && <FaultText>{result?.faults?.map(({ message }) => message).join(" ")}</FaultText>}
        {isCurrent && chosen && (
          <>
            <p>
              To detect {chosen.subject} with 80% power takes <strong>{pluralise(chosen.cohorts, "cohort")}</strong> and{" "}
              {pluralise(countCalls(chosen.cohorts), "model call")}. The spread was measured on{" "}
              {formatCount(chosen.measuredOn)} cohorts, so the true need may be from{" "}
              {chosen.interval.map(formatCount).join(" to ")} (95% interval).
            </p>
            {chosen.caution && (
              <p className="rounded-md bg-caution-wash px-3 py-2 text-[0.8125rem]">{chosen.caution}</p>
            )}
            {showCost(chosen.cohorts)}
            {chosen.cohorts > MAX_COHORTS ? (
              <p className="text-sm text-muted">
                A batch holds at most {formatCount(MAX_COHORTS)} cohorts. Repeats lessen the spread.
              </p>
            ) : (
              values.source === "generate" && (
                <button type="button" className="button" onClick={() => change({ generate: String(chosen.cohorts) })}>
                  Use {pluralise(chosen.cohorts, "cohort")}
                </button>
              )
            )}
          </>
        )}
      </div>
      {!chosen && onPilot && (
        <p className="text-sm text-muted">
          No such batch yet?{" "}
          <button type="button" className="button button-small" onClick={onPilot}>
            Launch a pilot of ten cohorts
          </button>{" "}
          It takes {pluralise(countCalls(FEWEST_UNITS), "model call")}.
        </p>
      )}
    </Disclosure>
  );
}
