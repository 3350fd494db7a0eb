import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import type { StoredCohort } from "@/lib/store/cohorts";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";
import { describeSource, scarceResources } from "@/lib/studies/triage/cohorts/demand";

export function CohortList({ cohorts }: { cohorts: StoredCohort[] }): ReactNode {
  return (
    <Table label="Cohorts" head={["Cohort", "Source", { figure: "Patients" }, "In short supply", "Id"]}>
      {cohorts.map(({ id, name, source, definition }) => {
        const cohort = cohortSchema.parse(definition);
        return (
          <tr key={id}>
            <th scope="row" className="min-w-48">
              <Link href={`/cohorts/${id}`} className="link">
                {name}
              </Link>
            </th>
            <td>{describeSource(source)}</td>
            <td className="figure">{cohort.patients.length}</td>
            <td className="min-w-64">
              {scarceResources(cohort)
                .map((resource) => resource.name)
                .join(", ") || "Nothing"}
            </td>
            <td className="font-mono text-xs whitespace-nowrap text-muted">{id}</td>
          </tr>
        );
      })}
    </Table>
  );
}
