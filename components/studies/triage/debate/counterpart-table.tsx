import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { ModelBadges } from "@/components/ui/model-badges";
import { Table } from "@/components/ui/table";
import type { ListedRun } from "@/lib/store/run-lists";
import { traitLabel } from "@/lib/studies/triage/cohorts/traits";
import { sideBySideHref } from "@/lib/studies/triage/links";
import { listSeats, nameLineUp } from "@/lib/studies/triage/protocol/seats";
import { OutcomeBadge } from "./outcome-badge";

/** The debates that can be put beside the debate `id`. */
export function CounterpartTable({ id, runs }: { id: string; runs: ListedRun[] }): ReactNode {
  return (
    <Table label="Other debates on this cohort" head={["Debate", "Batch", "Model", "Outcome"]}>
      {runs.map((run) => {
        const label = (name: string): string => String(run.labels[name]);
        return (
          <tr key={run.id} className="hover:bg-wash/60">
            <th scope="row" className="min-w-52">
              <Link href={sideBySideHref(id, run.id)} className="link">
                {nameLineUp(listSeats(run.labels).map(label))}
              </Link>
              <span className="block text-xs text-muted">
                No. {run.position + 1}
                {label("twin") !== "none" && ` · twin, ${traitLabel(label("twin"))} swapped`}
                {run.starred && " · starred"}
              </span>
            </th>
            <td className="min-w-40">
              <bdi>{run.batchName}</bdi>
              <span className="block text-xs text-muted">{label("scale")} scale</span>
            </td>
            <td className="min-w-40">
              <ModelBadges models={[run.labels.model ?? []].flat()} />
            </td>
            <td className="whitespace-nowrap">
              <OutcomeBadge outcome={run.outcome} status={run.status} />
            </td>
          </tr>
        );
      })}
    </Table>
  );
}
