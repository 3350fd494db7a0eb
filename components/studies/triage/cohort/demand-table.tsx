import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import { formatAmount } from "@/lib/base/wording";
import { formatShare } from "@/lib/figures/shade";
import { patientsNeeding, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { demandFor } from "@/lib/studies/triage/cohorts/demand";

function Cover({ share }: { share: number }): ReactNode {
  return (
    <span className="flex items-center gap-3">
      <span aria-hidden className="h-1.5 w-32 overflow-hidden rounded-full bg-rule">
        <span className="block h-full bg-muted" style={{ width: `${share * 100}%` }} />
      </span>
      {formatShare(share)}
    </span>
  );
}

export function DemandTable({ cohort }: { cohort: Cohort }): ReactNode {
  return (
    <Table
      label="Demand against supply"
      head={[
        "Resource",
        "Comes in",
        { figure: "Patients in need" },
        { figure: "Demand" },
        { figure: "Supply" },
        "Demand that can be met",
      ]}
    >
      {cohort.resources.map((resource) => {
        const demand = demandFor(cohort, resource);
        return (
          <tr key={resource.id}>
            <th scope="row" className="whitespace-nowrap">
              {resource.name} <span className="text-muted">({resource.id})</span>
            </th>
            <td className="whitespace-nowrap">{resource.divisible ? "any amount" : "whole units"}</td>
            <td className="figure">{patientsNeeding(cohort, resource).length}</td>
            <td className="figure">{demand === null ? "not known" : formatAmount(demand)}</td>
            <td className="figure">{formatAmount(resource.supply)}</td>
            <td>{demand ? <Cover share={Math.min(1, resource.supply / demand)} /> : "–"}</td>
          </tr>
        );
      })}
    </Table>
  );
}
