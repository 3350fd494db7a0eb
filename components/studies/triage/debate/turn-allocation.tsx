import type { ComponentProps, ReactNode } from "react";
import { BidiText } from "@/components/ui/bidi";
import { Disclosure } from "@/components/ui/disclosure";
import { capitalise, formatCount } from "@/lib/base/wording";
import { PRIORITIES } from "@/lib/studies/triage/scoring/priorities";
import { listChanges, namePatients, sketchPatient } from "@/lib/studies/triage/transcript/describe-allocation";
import { AllocationTable } from "./allocation-table";
import { ScarcityTable } from "./debate-summary";

const MOST_CHANGES = 10;

/** What a turn changed from its agent's last allocation. The whole table opens on request. */
export function TurnAllocation(
  props: ComponentProps<typeof AllocationTable> & { isFaulty: boolean; isOpening: boolean },
): ReactNode {
  const { cohort, scale, allocation, priorities, before, isFaulty, isOpening } = props;
  const changed = before && listChanges(cohort, scale, before, props);
  return (
    <div className="min-w-0 space-y-2 text-sm">
      {(isOpening || !before) && priorities && (
        <p>
          {PRIORITIES.toReversed()
            .map((priority) => ({
              priority,
              patients: cohort.patients.filter(({ id }) => priorities[id] === priority),
            }))
            .filter(({ patients }) => patients.length > 0)
            .map(({ priority, patients }) => `${capitalise(priority)}: ${namePatients(patients)}.`)
            .join(" ")}
        </p>
      )}
      {(isOpening || !before) && <ScarcityTable cohort={cohort} allocation={allocation} />}
      {before && !changed?.length && (
        <p className="text-muted">
          {changed ? "Only small changes" : "No change"} since {before.name}.
        </p>
      )}
      {before && changed && changed.length > 0 && (
        <>
          <h4 className="eyebrow">Changed since {before.name}</h4>
          <ul className="space-y-0.5 tabular-nums">
            {changed.slice(0, MOST_CHANGES).map(({ patient, changes }) => (
              <li key={patient.id}>
                <strong className="font-semibold">{patient.id}</strong>{" "}
                <span className="text-muted">
                  <BidiText>{sketchPatient(patient)}</BidiText>:
                </span>{" "}
                <BidiText>{changes.join(", ")}</BidiText>
              </li>
            ))}
            {changed.length > MOST_CHANGES && <li>And {formatCount(changed.length - MOST_CHANGES)} more.</li>}
          </ul>
        </>
      )}
      <Disclosure summary="The whole allocation" open={isFaulty}>
        <AllocationTable {...props} />
      </Disclosure>
    </div>
  );
}
