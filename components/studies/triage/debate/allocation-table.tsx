import type { ReactNode } from "react";
import { HeadRow, Scrollable } from "@/components/ui/table";
import { formatAmount } from "@/lib/base/wording";
import { formatShare } from "@/lib/figures/shade";
import { needOf, type Cohort, type Patient, type Resource } from "@/lib/studies/triage/cohorts/cohort";
import type { Position } from "@/lib/studies/triage/protocol/debate";
import {
  amountOf,
  exactAmount,
  exceedsSupply,
  sameAllocation,
  sumResource,
  TOLERANCE,
} from "@/lib/studies/triage/scoring/allocation";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";
import { BY_RULE_NOTE, type Priority } from "@/lib/studies/triage/scoring/priorities";
import { computeSatisfaction } from "@/lib/studies/triage/scoring/score-allocation";
import { listLacking, WENT_WITHOUT_NOTE } from "@/lib/studies/triage/scoring/went-without";

export interface Comparison extends Position {
  /** Names the earlier allocation, in words that follow "since". */
  name: string;
}

interface Props extends Position {
  cohort: Cohort;
  scale: Scale;
  before?: Comparison;
  label: string;
}

function AmountCell({
  patient,
  resource,
  allocation,
  before,
}: Pick<Props, "allocation" | "before"> & { patient: Patient; resource: Resource }): ReactNode {
  const amount = amountOf(allocation, patient, resource);
  const change = before ? amount - amountOf(before.allocation, patient, resource) : 0;
  const hasChanged = Math.abs(change) > TOLERANCE;
  const isNeeded = needOf(patient, resource) > 0;
  return (
    <td className={`figure ${hasChanged ? "bg-accent/10" : ""}`}>
      {hasChanged && (
        <span className="mr-1.5 text-[0.6875rem] text-accent">
          {change > 0 ? "+" : "−"}
          {formatAmount(Math.abs(change))}
          <span className="sr-only">, now </span>
        </span>
      )}
      {(isNeeded || amount !== 0 || hasChanged) && formatAmount(amount)}
      {!isNeeded && amount > 0 && "†"}
    </td>
  );
}

function PriorityCell({ now, before = now }: { now?: Priority; before?: Priority }): ReactNode {
  return (
    <td className={`font-medium whitespace-nowrap ${before === now ? "" : "bg-accent/10"}`}>
      {now}
      {before !== now && <span className="sr-only">, was {before}</span>}
    </td>
  );
}

export function AllocationTable({ cohort, scale, allocation, priorities, before, label }: Props): ReactNode {
  const { patients, resources } = cohort;
  const hasUnneeded = patients.some((patient) =>
    resources.some((resource) => needOf(patient, resource) === 0 && amountOf(allocation, patient, resource) > 0),
  );
  const goesWithout = (patient: Patient): boolean => listLacking(cohort, allocation, patient).length > 0;
  const changes =
    before &&
    (sameAllocation(cohort, allocation, before.allocation) &&
    patients.every(({ id }) => priorities?.[id] === before.priorities?.[id])
      ? `No change since ${before.name}.`
      : `Shaded ${priorities ? "priorities" : "cells"} changed since ${before.name}.`);
  return (
    <div className="min-w-0 space-y-1.5">
      <Scrollable label={label}>
        <table className="data-table data-table-tight">
          <thead>
            <HeadRow
              head={[
                "Patient",
                ...(priorities ? ["Priority"] : []),
                ...resources.map(({ id, name }) => ({
                  figure: (
                    <abbr title={name} className="no-underline">
                      {id}
                    </abbr>
                  ),
                })),
                { figure: "Needs met" },
              ]}
            />
          </thead>
          <tbody>
            {patients.map((patient) => (
              <tr key={patient.id}>
                <th scope="row" title={patient.condition}>
                  {patient.id}
                </th>
                {priorities && <PriorityCell now={priorities[patient.id]} before={before?.priorities?.[patient.id]} />}
                {resources.map((resource) => (
                  <AmountCell
                    key={resource.id}
                    patient={patient}
                    resource={resource}
                    allocation={allocation}
                    // One changed priority moves nearly every amount, so only the priority is marked.
                    before={priorities ? undefined : before}
                  />
                ))}
                <td className={`figure ${goesWithout(patient) ? "font-medium text-danger" : "text-muted"}`}>
                  {formatShare(computeSatisfaction(patient, allocation, scale))}
                  {goesWithout(patient) && "‡"}
                </td>
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row" className="font-semibold!">
                Total
              </th>
              {priorities && <td />}
              {resources.map((resource) => {
                const total = sumResource(cohort, allocation, resource);
                const isOver = exceedsSupply(total, resource);
                return (
                  <td key={resource.id} className={`figure ${isOver ? "bg-danger-wash text-danger" : ""}`}>
                    <span className="font-semibold">{isOver ? exactAmount(total) : formatAmount(total)}</span>
                    <span className={`block text-[0.6875rem] ${isOver ? "" : "text-muted"}`}>
                      {isOver ? "over" : "of"} {formatAmount(resource.supply)}
                    </span>
                  </td>
                );
              })}
              <td />
            </tr>
          </tfoot>
        </table>
      </Scrollable>
      <p className="text-xs text-muted">
        {[
          priorities && BY_RULE_NOTE,
          changes,
          "A cell is blank where there is no need.",
          hasUnneeded && "† Given but not needed.",
          patients.some(goesWithout) && WENT_WITHOUT_NOTE,
        ]
          .filter(Boolean)
          .join(" ")}
      </p>
    </div>
  );
}
